"""A solution in words, for a person who follows it with real cards."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from kingtut import DRAW, Drawn, Event, Move, Position, Removed, Rules, play
from kingtut.rules.cards import names
from kingtut.rules.deals import lay_out
from kingtut.rules.layout import layout
from kingtut.solver import Goal, Solution, Verdict


def narrate(title: str, rules: Rules, deck: bytes, goal: Goal, solution: Solution) -> str:
    """The verdict; then, if there are moves, the layout and the numbered steps."""
    lines = [f"{title}: {_summary(goal, solution)}"]
    if solution.moves:
        events: list[Event] = []
        position = lay_out(rules, deck, events)
        lines += ["", *_picture(rules, deck), ""]
        lines += (f"{'':>7}  At the deal.{kings}" for kings in [_kings(rules, events)] if kings)
        lines += [*_steps(position, solution.moves), ""]
    return "\n".join(lines)


def _summary(goal: Goal, solution: Solution) -> str:
    count = len(solution.moves)
    moves = f"{count} move{'s' * (count != 1)}"
    score = f"{solution.score:,} points"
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


def _picture(rules: Rules, deck: bytes) -> Iterator[str]:
    cards = iter(map(_written, names(deck)))
    for row in range(1, rules.rows + 1):
        indent = "  " * (rules.rows - row)
        yield f"  Row {row}: {indent}{' '.join(f'{next(cards):>3}' for _ in range(row))}"
    yield f"  Stock: {' '.join(cards)}"


def _steps(position: Position, moves: Sequence[Move]) -> Iterator[str]:
    made = 0
    for move, run in groupby(moves):
        # Only draws are told as one step, and only while no king leaves between them.
        count = len(list(run))
        merged = move == DRAW and not position.rules.auto_kings
        for repeats in [count] if merged else [1] * count:
            events: list[Event] = []
            for _ in range(repeats):
                position = play(position, move, events)
            label = f"{made + 1}-{made + repeats}" if repeats > 1 else f"{made + 1}"
            made += repeats
            step = _step(position.rules, move, events)
            yield f"{label:>7}. {step}{_kings(position.rules, events)}"


def _step(rules: Rules, move: Move, events: list[Event]) -> str:
    if isinstance(events[0], Removed):
        return f"Remove {_cards(rules, events[0])}."
    if move != DRAW:
        return "Turn the waste over."
    draws = [event for event in events if isinstance(event, Drawn)]
    times = {1: "", 2: " twice"}.get(len(draws), f" {len(draws)} times")
    return f"Draw{times}: {_written(draws[-1].cards[-1])} tops the waste."


def _kings(rules: Rules, events: list[Event]) -> str:
    return "".join(
        f" {_cards(rules, event)} leaves by itself."
        for event in events
        if isinstance(event, Removed) and event.automatic
    )


def _cards(rules: Rules, removed: Removed) -> str:
    slots = [layout(rules.rows)[slot] for slot in removed.slots]
    # With two decks, a row may hold the same card twice.
    places = [
        f"row {slot.row + 1}" + f", place {slot.column + 1}" * (rules.decks > 1) for slot in slots
    ]
    places += ["waste"] * removed.waste + ["stock"] * removed.stock
    return " and ".join(
        f"{_written(card)} ({place})" for card, place in zip(removed.cards, places, strict=True)
    )


def _written(card: str) -> str:
    return card.replace("T", "10")
