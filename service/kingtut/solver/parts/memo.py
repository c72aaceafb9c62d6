"""A cache of answers, which are numbers from 0 up. A new one replaces any other with its hash."""

from kingtut.solver import capacity, native
from kingtut.solver.bits import hashes
from kingtut.solver.parts.memory import zeros


class Memo:
    """Write the question into the first `width` words of `key`, then `recall` or `store`."""

    def __init__(self, width: int, bits: int) -> None:
        self.key, self.width = native.array(capacity.KEY_WORDS), width
        self.resize(bits)

    def resize(self, bits: int) -> None:
        """Go on with room for `2**bits` answers, and none known."""
        self._block = zeros(8 * (self.width + 1) << bits)
        self._words, self._bits = native.as_u64(self._block), bits

    def recall(self) -> int:
        """The answer, or -1 if it is not known."""
        start = self._start()
        for word in range(self.width):
            if self._words[start + word] != self.key[word]:
                return -1
        return self._words[start + self.width] - 1

    def store(self, answer: int) -> None:
        start = self._start()
        for word in range(self.width):
            self._words[start + word] = self.key[word]
        self._words[start + self.width] = answer + 1

    def _start(self) -> int:
        mixed = hashes.START
        for word in range(self.width):
            mixed = hashes.mix(mixed ^ self.key[word])
        return hashes.top_bits(mixed, self._bits) * (self.width + 1)
