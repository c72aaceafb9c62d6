"""Weighing a move, trait by trait."""

from kingtut.solver import native
from kingtut.solver.careful import traits


class Scales:
    """While `sign` is not zero, each trait is also added to `counts` with that sign, to learn."""

    def __init__(self, weights: list[int]) -> None:
        self._weights = weights
        self.stage = self.worth = self.sign = 0
        if not native.COMPILED:
            self.counts = native.array(traits.WEIGHTS)

    def add(self, trait: int, amount: int) -> None:
        index = traits.COUNT * self.stage + trait
        self.worth += self._weights[index] * amount
        if self.sign:
            self.counts[index] += self.sign * amount
