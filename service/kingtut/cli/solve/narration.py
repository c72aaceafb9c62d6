"""A solution in words, for a person who follows it with real cards."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from textwrap import wrap

from kingtut import DRAW, Drawn, Event, Move, Position, Removed, Rules, play
from kingtut.cli.solve.reading.words import GAP
from kingtut.rules.play import settle
from kingtut.rules.sentences import rule_sentences
from kingtut.solver import Goal, Solution, Verdict


def narrate(title: str, table: Position, expected: Rules, goal: Goal, solution: Solution) -> str:
    """The verdict, the table that it is about, and the numbered steps.

    Rules other than the `expected` ones are told in full, and of those only a challenge's goal.
    """
    rules = table.rules
    events: list[Event] = []
    position = settle(table, events)
    summary = "already won." if position.is_won else _summary(goal, solution)
    lines = [f"{title}: {summary}", ""]
    if rules != expected or rules.challenge:
        sentences = rule_sentences(rules)
        told = sentences[0] if rules == expected else " ".join(sentences)
        lines += [*wrap(told, 80, initial_indent="  ", subsequent_indent="  "), ""]
    lines += [*picture(table), ""]
    if solution.moves:
        lines += (f"{'':>7}  At the start.{kings}" for kings in [_kings(rules, events)] if kings)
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


def picture(table: Position) -> Iterator[str]:
    """The table, in a form that `kingtut solve` reads back."""
    layout, cards = table.rules.level.layout, table.pyramid
    digits = len(str(len(layout.rows)))
    previous_y = layout.slots[layout.rows[0][0]].y
    for number, row in enumerate(layout.rows, 1):
        line = ""
        for slot in row:
            # A card and the space after it take four columns, so half a card takes two.
            line = line.ljust(2 * layout.slots[slot].x) + f"{_written(cards[slot]) or GAP:>3}"
        y = layout.slots[row[0]].y
        if y > previous_y + 1:
            yield ""
        previous_y = y
        yield f"  Row {number:>{digits}}: {line}"
    level = table.rules.level
    is_in_progress = table.discard_count or table.waste or table.pass_number > 1 or table.move_count
    if level.stock_size:
        yield f"  Stock: {_written(' '.join(table.stock))}".rstrip()
    if level.stock_size and is_in_progress:
        yield f"  Waste: {_written(' '.join(table.waste))}".rstrip()
        yield f"  Pass: {table.pass_number}"
    if level.move_limit and is_in_progress:
        yield f"  Moves: {table.move_count}"


def _steps(position: Position, moves: Sequence[Move]) -> Iterator[str]:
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
    slots = [rules.level.layout.slots[slot] for slot in removed.slots]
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
