"""A solution in words, for a person who follows it with real cards."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from textwrap import wrap

from kingtut import DRAW, Drawn, Event, Move, Position, Removed, Rules, Stored, play
from kingtut.cli.solve.reading.games import counts_moves
from kingtut.cli.solve.reading.words import GAP, UNKNOWN
from kingtut.cli.wording import counted, slots_by_line, slots_of_kind, top_name
from kingtut.rules.layout import Layout, SlotKind
from kingtut.rules.moves import taking
from kingtut.rules.partly_known import PartlyKnown, written_out
from kingtut.rules.places import PILES, Place
from kingtut.rules.play import settle
from kingtut.rules.sentences import rule_sentences
from kingtut.solver import Goal, Solution, Verdict


def narrate(
    title: str, table: Position, expected: Rules, goal: Goal, solution: Solution, *, has_suits: bool
) -> str:
    """The verdict, the table that it is about, and the numbered steps."""
    events: list[Event] = []
    position = settle(table, events)
    summary = "already won." if position.is_won else _summary(goal, solution)
    lines = [f"{title}: {summary}", "", *rules_told(table.rules, expected)]
    lines += [*picture(table, has_suits), ""]
    if solution.moves:
        teller = Teller(table, has_suits)
        if kings := teller.kings(events):
            lines.append(f"{'':>7}  At the start.{kings}")
        lines += [*teller.steps(position, solution.moves), ""]
    return "\n".join(lines)


def rules_told(rules: Rules, expected: Rules) -> list[str]:
    """Rules other than the `expected` ones in full, and of those only a challenge's goal."""
    if rules == expected and not rules.challenge:
        return []
    sentences = rule_sentences(rules)
    return paragraph(sentences[0] if rules == expected else " ".join(sentences))


def paragraph(text: str) -> list[str]:
    return [*wrap(text, 80, initial_indent="  ", subsequent_indent="  "), ""]


def _summary(goal: Goal, solution: Solution) -> str:
    moves, score = counted(len(solution.moves), "move"), counted(solution.score, "point")
    if goal is Goal.FEWEST_MOVES:
        moves += " (the fewest)" if solution.optimal else " (not proved the fewest)"
    elif goal is Goal.BEST_SCORE:
        score += " (the best)" if solution.optimal else " (not proved the best)"
    if solution.verdict is Verdict.WINNABLE:
        return f"winnable in {moves}, for {score}."
    verdict = (
        "cannot be won."
        if solution.verdict is Verdict.UNWINNABLE
        else "undecided within the limits; try a longer --time-limit."
    )
    return f"{verdict} You can score {score} in {moves}." if goal is Goal.BEST_SCORE else verdict


def is_in_progress(table: Position) -> bool:
    """Whether the cards lie otherwise than they are dealt."""
    has_stored = any(map(table.card_at, table.rules.level.cells))
    has_drawn = bool(table.waste) or any(table.piles) or table.pass_number > 1
    return table.discard_count > 0 or has_stored or has_drawn


def picture(
    table: Position, has_suits: bool = True, unknown: tuple[int, ...] = ()
) -> Iterator[str]:
    """The table, in a form that `kingtut solve` reads back."""
    shown = written_out(PartlyKnown(table, unknown))
    level, cards = table.rules.level, _written(shown["pyramid"], has_suits)
    yield from _rows(level.layout, cards)
    for label, kind in ("Reserve", SlotKind.RESERVE), ("Cells", SlotKind.CELL):
        if slots := slots_of_kind(level, kind):
            yield f"  {label}: {' '.join(cards[slot] or GAP for slot in slots)}"
    has_begun = is_in_progress(table) or table.move_count
    if level.stock_size:
        yield _pile("Stock", _written(shown["stock"], has_suits), "next card first")
    if level.stock_size and has_begun:
        piles = {f"Pile {number}": pile for number, pile in enumerate(table.piles, 1)}
        for label, pile in (piles or {"Waste": table.waste}).items():
            yield _pile(label, _written(pile, has_suits), "top card last")
        yield f"  Pass: {table.pass_number}"
    if counts_moves(table.rules) and has_begun:
        yield f"  Moves: {table.move_count}"
    if unknown and shown["removed"]:
        yield f"  Removed: {' '.join(_written(shown['removed'], has_suits))}"


def _rows(layout: Layout, cards: list[str]) -> Iterator[str]:
    digits = len(str(len(layout.rows)))
    previous_y = layout.slots[layout.rows[0][0]].y
    for number, row in enumerate(layout.rows, 1):
        line = ""
        for slot in row:
            # A card and the space after it take four columns, so half a card takes two.
            line = line.ljust(2 * layout.slots[slot].x) + f"{cards[slot] or GAP:>3}"
        y = layout.slots[row[0]].y
        if y > previous_y + 1:
            yield ""
        previous_y = y
        yield f"  Row {number:>{digits}}: {line}"


def _pile(label: str, cards: list[str], order: str) -> str:
    return f"  {label}: {' '.join(cards)}  # {order}" if cards else f"  {label}:"


class Teller:
    """Tells the moves of a game that starts from `table`."""

    def __init__(self, table: Position, has_suits: bool, unknown: tuple[int, ...] = ()) -> None:
        self._has_suits = has_suits
        self._has_piles = bool(table.piles)
        level, cards = table.rules.level, _written(table.pyramid, has_suits)
        self._slot_names: dict[Place, str] = {}
        for name, slots in slots_by_line(level).items():
            in_line = [cards[slot] for slot in slots if slot not in unknown]
            for place, slot in enumerate(slots, 1):
                # With two decks or without suits, a row may show the same card twice.
                # In the reserve or the cells, either of the two will do.
                may_have_twin = table.rules.decks > 1 or in_line.count(cards[slot]) > 1
                is_unclear = may_have_twin and slot < len(level.layout.slots)
                self._slot_names[slot] = name + f", place {place}" * is_unclear

    def steps(self, position: Position, moves: Sequence[Move]) -> Iterator[str]:
        made = 0
        for move, run in groupby(moves):
            # Only draws are told as one step, and only while no king leaves between them.
            count = len(list(run))
            merged = move == DRAW and not position.rules.level.auto_kings
            for repeats in [count] if merged else [1] * count:
                events: list[Event] = []
                for _ in range(repeats):
                    position = play(position, move, events)
                label = f"{made + 1}-{made + repeats}" if repeats > 1 else f"{made + 1}"
                made += repeats
                yield f"{label:>7}. {self._step(move, events)}{self.kings(events)}"

    def choice(self, position: Position, move: Move) -> str:
        """A move that is not made yet, so a draw tells no card."""
        if move == DRAW:
            return "Draw."
        events: list[Event] = []
        play(position, move, events)
        return self._step(move, events)

    def kings(self, events: list[Event]) -> str:
        return "".join(
            f" {self._removed(event)} leaves by itself."
            for event in events
            if isinstance(event, Removed) and event.automatic
        )

    def _step(self, move: Move, events: list[Event]) -> str:
        match events[0]:
            case Removed() as removed:
                return f"Remove {self._removed(removed)}."
            case Stored(card=card):
                return f"Store {self._cards([card], move)} in a cell."
            case Drawn():
                return self._draws([event for event in events if isinstance(event, Drawn)])
        if self._has_piles:
            return "Stack the piles in order, with pile 1 on top, and turn them over."
        return "Turn the waste over."

    def _draws(self, draws: list[Drawn]) -> str:
        times = {1: "", 2: " twice"}.get(len(draws), f" {len(draws)} times")
        cards = _written(draws[-1].cards, self._has_suits)
        if not self._has_piles:
            return f"Draw{times}: {cards[-1]} tops the waste."
        tops = (f"{card} on {top_name(pile)}" for card, pile in zip(cards, PILES, strict=False))
        return f"Draw{times}: {', '.join(tops)}."

    def _removed(self, event: Removed) -> str:
        move = taking("remove", event.slots, event.waste, event.stock, event.piles)
        return self._cards(event.cards, move)

    def _cards(self, cards: Sequence[str], move: Move) -> str:
        """The cards that a move takes, each with its place."""
        return " and ".join(
            f"{card} ({self._slot_names.get(place) or top_name(place)})"
            for card, place in zip(_written(cards, self._has_suits), move.places, strict=True)
        )


def _written(cards: Sequence[str], has_suits: bool) -> list[str]:
    shown = (card if has_suits or card == UNKNOWN else card[:1] for card in cards)
    return [card.replace("T", "10") for card in shown]
