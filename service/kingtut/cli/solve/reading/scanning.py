"""Cutting the text of a file into lines and JSON objects, a block at a time."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from kingtut.cli.rule_options import RuleChoice
from kingtut.cli.solve.reading.games import BadGame, Span, WrittenGame
from kingtut.cli.solve.reading.json_games import DECODER, read_object
from kingtut.cli.solve.reading.lines import Line, Part, has_comment, read_line
from kingtut.cli.solve.reading.words import LONG_LINE, LONGEST_LINE
from kingtut.text import BLOCK_SIZE

_LINE_END = re.compile("(?<!\r)\r++\n|[\r\x85\u2028\u2029]")
"""Unlike universal newlines, it takes the "\\r\\r\\n" of many a CSV file for one line end."""
_END_OF_TEXT = re.compile("[\n{#]")
_END_OF_LINE = re.compile("\n")
_END_OF_INDENT = re.compile("[^ \t]")
_OBJECT = re.compile(r'\{\s*"\w')
_PILE = re.compile(r'\{\s*"cards"')
_PERHAPS_AN_OBJECT = re.compile(r'\{\s*"?\Z')
_LONGEST_TOKEN = len(r"\ud83c\udca1")


class _Unread:
    """The rest of a file, of which only the front is in memory."""

    def __init__(self, blocks: Iterable[str]) -> None:
        self._blocks = filter(None, _normalized(blocks))
        self.text, self.start = "", 0
        self.line = self.column = 1

    def read_more(self) -> bool:
        """A long front is doubled, so that trying it again each time takes linear time in all."""
        front = self.text[self.start :]
        more = "".join(islice(self._blocks, 1 + len(front) // BLOCK_SIZE))
        self.text, self.start = front + more, 0
        return bool(more)

    def peek(self) -> str:
        """The next character, or "" at the end."""
        if self.start == len(self.text):
            self.read_more()
        return self.text[self.start : self.start + 1]

    def place_of(self, index: int) -> tuple[int, int]:
        if ends := self.text.count("\n", self.start, index):
            return self.line + ends, index - self.text.rindex("\n", self.start, index)
        return self.line, self.column + index - self.start

    def take(self, length: int) -> str:
        end = self.start + length
        self.line, self.column = self.place_of(end)
        taken, self.start = self.text[self.start : end], end
        return taken

    def take_until(self, stop: re.Pattern[str]) -> str:
        """Up to such a character, or as much as is in memory."""
        found = stop.search(self.text, self.start)
        return self.take((found.start() if found else len(self.text)) - self.start)

    def skip_until(self, stop: re.Pattern[str]) -> None:
        while self.peek() and self.take_until(stop):
            pass


def _normalized(blocks: Iterable[str]) -> Iterator[str]:
    """With plain forms of characters, and "\\n" for every line end."""
    held = ""
    for block in blocks:
        text = held + unicodedata.normalize("NFKC", block)
        # Carriage returns at the end of a block may belong to a line feed in the next.
        end = max(len(text.rstrip("\r")), len(text) - BLOCK_SIZE)
        yield _LINE_END.sub("\n", text[:end])
        held = text[end:]
    yield held.replace("\r", "\n")


def scan(blocks: Iterable[str], choice: RuleChoice) -> Iterator[Line]:
    """The lines of a file. A game in JSON is a `Line` of its own, and leaves its lines blank."""
    unread, rules = _Unread(blocks), choice.rules
    written, has_hash = "", False
    while True:
        number, character = unread.line, unread.peek()
        if character in ("\n", ""):
            yield read_line(number, written, rules)
            if not character:
                return
            unread.take(1)
            written, has_hash = "", False
        elif character == "{" and not has_hash and (game := _take_game(unread, choice)):
            yield Line(number, game=game)
            if unread.line > number:
                yield read_line(number, written, rules)
                written = ""
            if unread.line > number + 1:
                yield Line(number + 1, is_blank=True)
        elif len(written) <= LONGEST_LINE:
            has_hash |= character == "#"
            written += unread.take(1)
            written += unread.take_until(_END_OF_LINE if has_hash else _END_OF_TEXT)
        elif has_comment(written):
            unread.skip_until(_END_OF_LINE)
        else:
            # A long title, or the commas of a long array, may come in pieces. Cards may not.
            line, written = read_line(number, written, rules), ""
            if line.parts:
                line = Line(number, parts=[Part(number, "", cards=[LONG_LINE])])
                unread.skip_until(_END_OF_LINE)
            yield line


def _take_game(unread: _Unread, choice: RuleChoice) -> WrittenGame | BadGame | None:
    """The JSON object that comes next. One with no key of the API is left to be read as text."""
    first = unread.line
    while _PERHAPS_AN_OBJECT.match(unread.text, unread.start) and unread.read_more():
        pass
    if not _OBJECT.match(unread.text, unread.start):
        return None
    try:
        value, end = _decode(unread)
    except json.JSONDecodeError as error:
        cause = "{}: line {} column {}".format(error.msg, *unread.place_of(error.pos))
    except ValueError as error:
        cause = str(error)
    except RecursionError:
        cause = "it is nested too deeply"
    else:
        game = read_object(value, Span(first, unread.place_of(end)[0]), choice)
        if game:
            unread.take(end - unread.start)
        return game
    return BadGame(Span(first, _skip_broken(unread)), f"The JSON is not valid: {cause}.")


def _decode(unread: _Unread) -> tuple[dict[str, Any], int]:
    while True:
        try:
            return DECODER.raw_decode(unread.text, unread.start)
        except json.JSONDecodeError as error:
            # Only a fault in the last token may be for want of more. No token spans two lines.
            start, rest = unread.start, unread.text[error.pos : error.pos + _LONGEST_TOKEN + 1]
            is_last = len(rest) <= _LONGEST_TOKEN and "\n" not in rest
            if not ((is_last or error.msg.startswith("Unterminated")) and unread.read_more()):
                error.pos -= start - unread.start
                raise


def _skip_broken(unread: _Unread) -> int:
    """Skip to the next line that starts an object, piles aside. Gives the last line skipped."""
    last = unread.line
    while True:
        unread.skip_until(_END_OF_LINE)
        if not unread.peek():
            return last
        unread.take(1)
        unread.skip_until(_END_OF_INDENT)
        if unread.peek() == "{" and not _PILE.match(unread.text, unread.start):
            return unread.line - 1
        if unread.peek().strip():
            last = unread.line
