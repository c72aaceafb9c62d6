"""`Rules`: the values that shape a game, and the house rules that change them."""

# `rule` returns a dataclass field, which the linter takes for a shared default.
# ruff: noqa: RUF009

from collections.abc import Mapping
from dataclasses import dataclass, is_dataclass, replace
from functools import cached_property
from typing import Any

from kingtut.rules.cards import MAX_DECKS
from kingtut.rules.challenge import Challenge
from kingtut.rules.errors import quoted
from kingtut.rules.fields import check_range, check_type, declared, from_parts, invalid_rules, rule
from kingtut.rules.layout import MAX_SLOTS, read_layout
from kingtut.rules.level import Level, Pairing, Win, compile_level
from kingtut.rules.places import MAX_CELLS, MAX_PILES, MAX_RESERVE
from kingtut.rules.scoring import USUAL_SCORING, Scoring

_MAX_PASSES, _MAX_PASSES_WITH_PILES = 100, 10


class _Default(int):
    """A number that the caller did not give."""


_DEFAULT_ROWS = _Default(7)


@dataclass(frozen=True, kw_only=True)
class Rules:
    """Every value that shapes a game. The defaults are King Tut's.

    With a `layout`, `rows` is its count of rows and can be left out. A `challenge` or a `scoring`
    may be given as a mapping of its parts. Stored formats follow the order of the fields, so new
    ones go last.
    """

    rows: int = rule(_DEFAULT_ROWS, "rows in the pyramid", (1, 9), version=1)
    decks: int = rule(1, "decks of 52 cards", (1, MAX_DECKS), version=1)
    draw_count: int = rule(3, "cards turned by a draw", (1, 5), version=1)
    passes: int = rule(
        0, "passes through the stock, with 0 for no limit", (0, _MAX_PASSES), version=1
    )
    pairing: Pairing = rule(Pairing.SUM_13, "which cards go together", version=1)
    stock_playable: bool = rule(False, "the stock's top card is face up and playable", version=1)
    face_down: bool = rule(False, "pyramid cards are hidden until exposed", version=1)
    win: Win = rule(Win.PYRAMID, "what must be cleared", version=1)
    auto_kings: bool = rule(False, "playable kings leave by themselves", version=1)
    cover_pairs: bool = rule(False, "a card may pair with the one card that covers it", version=1)
    layout: str | None = rule(None, "a picture of where the cards lie, as in .a/a.a", version=2)
    challenge: Challenge | None = rule(None, "targets to meet, and a limit on moves", version=2)
    reserve: int = rule(0, "cards dealt face up beside the layout", (0, MAX_RESERVE), version=2)
    cells: int = rule(0, "empty slots that hold a stored card each", (0, MAX_CELLS), version=2)
    waste_piles: int = rule(1, "piles that a draw deals onto", (1, MAX_PILES), version=2)
    scoring: Scoring | None = rule(None, "what earns and costs points", version=2)

    def __post_init__(self) -> None:
        for field in RULE_FIELDS:
            if is_dataclass(field.kind) and isinstance(parts := getattr(self, field.name), Mapping):
                object.__setattr__(self, field.name, from_parts(field.kind, field.name, parts))
            check_type(field, getattr(self, field.name))
        for field in RULE_FIELDS:
            if field.name != "rows" or self.layout is None:
                check_range(field, getattr(self, field.name))
        if self.cover_pairs and self.face_down:
            raise invalid_rules(
                "cover_pairs and face_down exclude each other.",
                "A card cannot pair with the one that covers it while it lies face down.",
                field="coverPairs",
                excludes="faceDown",
            )
        if self.scoring and self.scoring.simplified() == USUAL_SCORING:
            object.__setattr__(self, "scoring", None)
        self._settle_layout()
        _check_piles(self)
        _check_slots(self)
        _check_challenge(self.level)

    def _settle_layout(self) -> None:
        """Give the layout its one spelling, and `rows` its value."""
        rows = int(self.rows)
        if self.layout is not None:
            layout = read_layout(self.layout)
            rows = len(layout.rows)
            if self.rows is not _DEFAULT_ROWS and self.rows != rows:
                raise invalid_rules(
                    f"rows is {self.rows}, but the layout has {rows}. Make them agree.",
                    field="rows",
                )
            object.__setattr__(self, "layout", layout.picture)
        object.__setattr__(self, "rows", rows)

    def __repr__(self) -> str:
        values = (f"{name}={value!r}" for name, value in values_in_use(self).items())
        return f"{type(self).__name__}({', '.join(values)})"

    def __getstate__(self) -> list[Any]:
        """A pickle holds the values alone, and its reader compiles the level again."""
        return [getattr(self, name) for name in RULE_NAMES]

    def __setstate__(self, values: list[Any]) -> None:
        """An older pickle lacks the later rules, which keep their defaults."""
        vars(self).update(zip(RULE_NAMES, values, strict=False))

    # Every reply looks its rules up in several caches, so these two are kept quick.

    def __eq__(self, other: object) -> bool:
        return self._values == other._values if type(other) is type(self) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._values)

    @cached_property
    def _values(self) -> tuple[Any, ...]:
        return tuple(self.__getstate__())

    @cached_property
    def level(self) -> Level:
        return compile_level(self)

    @property
    def slot_count(self) -> int:
        return self.level.cells.stop

    def with_house_rules(self, **house_rules: Any) -> "Rules":
        """These rules with some values overridden. `rows` and `layout` each replace the other."""
        for name in house_rules:
            if name not in RULE_NAMES:
                raise invalid_rules(
                    f"{quoted(name)} is not a house rule. "
                    f"The house rules are {', '.join(RULE_NAMES)}."
                )
        if "rows" in house_rules or house_rules.get("layout") is not None:
            house_rules = {"rows": _DEFAULT_ROWS, "layout": None, **house_rules}
        return replace(self, **house_rules) if house_rules else self


RULE_FIELDS = declared(Rules)
RULE_NAMES = tuple(field.name for field in RULE_FIELDS)


def most_passes(rules: Rules) -> int:
    return _MAX_PASSES if rules.waste_piles == 1 else _MAX_PASSES_WITH_PILES


def _check_piles(rules: Rules) -> None:
    piles = rules.waste_piles
    if piles > 1 and rules.draw_count != piles:
        raise invalid_rules(
            f"With {piles} waste_piles, draw_count must be {piles}, not {rules.draw_count}.",
            field="drawCount",
            min=str(piles),
            max=str(piles),
        )
    if piles > 1 and not 1 <= rules.passes <= _MAX_PASSES_WITH_PILES:
        raise invalid_rules(
            f"With {piles} waste_piles, passes must be from 1 to {_MAX_PASSES_WITH_PILES}, "
            f"not {rules.passes}.",
            field="passes",
            min="1",
            max=str(_MAX_PASSES_WITH_PILES),
        )


def _check_slots(rules: Rules) -> None:
    """Refuse more slots than the decks can fill, or than a table can have."""
    level = rules.level
    layout_size = len(level.layout.slots)
    if layout_size > level.card_count:
        lines = sorted(slot.y + 1 for slot in level.layout.slots)
        raise invalid_rules(
            f"The layout has {len(lines)} cards, but one deck holds {level.card_count}: "
            f"line {lines[level.card_count]} goes over. Set decks to 2.",
            f"This layout has {len(lines)} cards, so it needs two decks.",
            field="decks",
            min="2",
            max="2",
        )
    if level.stock_size < 0:
        left = level.card_count - layout_size
        raise invalid_rules(
            f"The layout leaves {left} of the {level.card_count} cards, "
            f"too few for a reserve of {rules.reserve}.",
            field="reserve",
            min="0",
            max=str(left),
        )
    if rules.slot_count > MAX_SLOTS:
        room = MAX_SLOTS - layout_size
        field, most = ("reserve", room) if rules.reserve > room else ("cells", room - rules.reserve)
        raise invalid_rules(
            f"The layout, the reserve and the cells make {rules.slot_count} slots, "
            f"and the most is {MAX_SLOTS}.",
            field=field,
            min="0",
            max=str(most),
        )


def _check_challenge(level: Level) -> None:
    """Refuse a challenge that asks for more than the other rules give."""
    if level.target_count > level.copies_of_rank:
        raise invalid_rules(
            f"A challenge's count is at most {level.copies_of_rank} with one deck, "
            f"not {level.target_count}.",
            field="challenge",
        )
    if not 0 <= level.target_score <= level.max_score:
        raise invalid_rules(
            f"A challenge's score must be from 0 to {level.max_score} under these rules, "
            f"not {level.target_score}.",
            field="challenge",
        )


def values_in_use(rules: Rules) -> dict[str, Any]:
    """The values that a reply states: all of version 1, and each later one that is used."""
    return {
        field.name: getattr(rules, field.name)
        for field in RULE_FIELDS
        if field.version == 1 or getattr(rules, field.name) != field.default
    }


def format_version(rules: Rules) -> int:
    """The oldest version of the stored formats that can hold these rules."""
    in_use = values_in_use(rules)
    return max(field.version for field in RULE_FIELDS if field.name in in_use)


def house_rules_between(usual: Rules, rules: Rules) -> dict[str, Any]:
    """The house rules that turn `usual` into `rules`."""
    values = {name: getattr(rules, name) for name in RULE_NAMES}
    changed = {
        name: value for name, value in values.items() if value not in (None, getattr(usual, name))
    }
    if rules.layout is None and usual.layout is not None:
        changed["rows"] = rules.rows
    return changed
