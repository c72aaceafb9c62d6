"""How a game is scored."""

from dataclasses import dataclass, replace

from kingtut.rules.fields import check_parts, rule

_POINTS = (0, 10_000)
_COST = (0, 1000)


@dataclass(frozen=True, slots=True, kw_only=True)
class Scoring:
    """What earns and costs points. A list's last value repeats, and an empty one gives nothing."""

    start: int = rule(0, "points at the deal", _POINTS, version=2)
    removal: int = rule(0, "points for each removal", _POINTS, version=2)
    card: int = rule(0, "points for each card that has left the table", _POINTS, version=2)
    layout_card: int = rule(0, "points for each empty slot of the layout", _POINTS, version=2)
    rows: tuple[int, ...] = rule((), "points for cleared rows, from the top", _POINTS, version=2)
    move_cost: int = rule(0, "points off for each move", _COST, version=2)
    redeal_cost: int = rule(0, "more points off for each redeal", _COST, version=2)
    win: tuple[int, ...] = rule((), "points for a win, by its pass", _POINTS, version=2)
    stock_card: int = rule(0, "points for each card in the stock at a win", _POINTS, version=2)

    def __post_init__(self) -> None:
        for name in ("rows", "win"):
            if isinstance(values := getattr(self, name), list):
                object.__setattr__(self, name, tuple(values))
        check_parts(self, "scoring")

    @property
    def has_costs(self) -> bool:
        return bool(self.move_cost or self.redeal_cost)

    @property
    def has_win_bonus(self) -> bool:
        return bool(self.stock_card) or any(self.win)

    def for_cards(self, removals: int, cards: int, layout_cards: int) -> int:
        """The points for removals that took these cards, and for emptying slots of the layout."""
        return self.removal * removals + self.card * cards + self.layout_card * layout_cards

    def for_row(self, row: int) -> int:
        return _at(self.rows, row)

    def for_win(self, pass_number: int, stock_count: int) -> int:
        return _at(self.win, pass_number - 1) + self.stock_card * stock_count

    def cost(self, moves: int, redeals: int = 0) -> int:
        return self.move_cost * moves + self.redeal_cost * redeals

    def simplified(self) -> "Scoring":
        """The same scoring with its lists at their shortest."""
        return replace(self, rows=_shortest(self.rows), win=_shortest(self.win))


def _at(values: tuple[int, ...], index: int) -> int:
    return values[min(index, len(values) - 1)] if values else 0


def _shortest(values: tuple[int, ...]) -> tuple[int, ...]:
    while values and values[-1] == _at(values[:-1], len(values)):
        values = values[:-1]
    return values


USUAL_SCORING = Scoring(removal=5, rows=(500, 250, 150, 100, 75, 50, 25))
