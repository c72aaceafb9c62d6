"""The rules of a game in a few plain sentences, so that no frontend has to write them."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from kingtut.rules.cards import RANKS, rank_word
from kingtut.rules.level import Level, Pairing
from kingtut.rules.rule_set import Rules
from kingtut.rules.scoring import Scoring


class Phrase(NamedTuple):
    """A sentence in English, and the id and arguments that find it in a catalogue of messages."""

    sentence: str
    id: str
    args: Mapping[str, str]


def _phrase(sentence: str, id: str, **args: int | str) -> Phrase:
    return Phrase(sentence, id, {name: str(value) for name, value in args.items()})


_PAIRINGS = {
    Pairing.SUM_13: _phrase(
        "Remove pairs of cards that total 13: an ace is 1, a jack 11 and a queen 12.",
        "rule.pairs.sum13",
    ),
    Pairing.NEIGHBORS: _phrase(
        "Remove pairs of equal or neighbouring rank, but not a king with an ace.",
        "rule.pairs.neighbors",
    ),
}


def rule_sentences(rules: Rules) -> tuple[str, ...]:
    return tuple(phrase.sentence for phrase in rule_phrases(rules))


@lru_cache(maxsize=256)
def rule_phrases(rules: Rules) -> tuple[Phrase, ...]:
    """The goal first, then how cards are removed, the stock, and the score."""
    level = rules.level
    shape = "pyramid" if level.layout.is_pyramid else "layout"
    scores = [*_gains(level, shape), *_costs(rules), *_win_bonus(rules)]
    return (
        *_goal(level, shape),
        *_removing(rules, shape),
        *_drawing(rules),
        *(scores or [_phrase("No points are scored.", "rule.score.none")]),
    )


def _goal(level: Level, shape: str) -> Iterator[Phrase]:
    clear = "all" if level.must_clear_all else shape
    clearing = "remove every card" if level.must_clear_all else f"clear the {shape}"
    count, score, moves = level.target_count, level.target_score, level.move_limit

    def to_win(task: str, id: str, **args: int | str) -> Phrase:
        within = f" within {_counted(moves, 'move')}" if moves else ""
        return _phrase(f"To win, {task}{within}.", id, **args, moves=moves)

    scoring = f"score at least {score:,}"
    if count:
        removing = f"remove {_counted(count, rank_word(level.target_rank))}"
        rank = RANKS[level.target_rank - 1]
        if score:
            both = f"{removing} and {scoring}"
            yield to_win(both, "rule.goal.cardsAndScore", count=count, rank=rank, score=score)
        else:
            yield to_win(removing, "rule.goal.cards", count=count, rank=rank)
    elif score:
        yield to_win(scoring, "rule.goal.score", score=score)
    else:
        yield to_win(clearing, "rule.goal.clear", clear=clear)
    if moves or level.scoring.move_cost:
        if level.cells:
            yield _phrase(
                "Each removal, store, draw and redeal that you make is a move.",
                "rule.whatIsAMove.cells",
            )
        elif level.stock_size:
            yield _phrase(
                "Each removal, draw and redeal that you make is a move.", "rule.whatIsAMove"
            )
    if count or score:
        yield _phrase(
            f"You lose if you {clearing} and still fall short.", "rule.fallShort", clear=clear
        )


def _removing(rules: Rules, shape: str) -> Iterator[Phrase]:
    level = rules.level
    decks = "one deck" if rules.decks == 1 else "two decks"
    cards = len(level.layout.slots)
    deal = f"The {shape} starts with {_counted(cards, 'card')}, dealt from {decks}."
    yield _phrase(deal, "rule.deal", shape=shape, cards=cards, decks=rules.decks)
    yield _PAIRINGS[rules.pairing]
    if level.loners and level.auto_kings:
        yield _phrase("A king leaves by itself once it is free.", "rule.king.automatic")
    elif level.loners:
        yield _phrase("A king goes alone.", "rule.king.alone")
    yield _usable(rules)
    if rules.reserve:
        reserve = f"You may also use the {_counted(rules.reserve, 'card')} of the reserve."
        yield _phrase(reserve, "rule.reserve", cards=rules.reserve)
    if rules.cells:
        where = "the cell if it is empty" if rules.cells == 1 else "an empty cell"
        cells = f"You may store a usable card in {where}, and use it from there later."
        yield _phrase(cells, "rule.cells", cells=rules.cells)
    if rules.cover_pairs:
        yield _phrase(
            "A card may also pair with the only card that covers it, if that one is free.",
            "rule.coverPairs",
        )
    if level.hides_covered_cards:
        yield _phrase("A card lies face down until nothing covers it.", "rule.faceDown")


def _usable(rules: Rules) -> Phrase:
    free = "You may use any card that nothing covers"
    if not rules.level.stock_size:
        return _phrase(f"{free}.", "rule.usable.layout")
    if rules.waste_piles > 1 and rules.stock_playable:
        return _phrase(
            f"{free}, and the top cards of the waste piles and the stock.",
            "rule.usable.pilesAndStock",
        )
    if rules.waste_piles > 1:
        return _phrase(f"{free}, and the top card of each waste pile.", "rule.usable.piles")
    if rules.stock_playable:
        return _phrase(
            f"{free}, and the top cards of the waste and the stock.", "rule.usable.wasteAndStock"
        )
    return _phrase(f"{free}, and the top card of the waste.", "rule.usable.waste")


def _drawing(rules: Rules) -> Iterator[Phrase]:
    if not rules.level.stock_size:
        yield _phrase("There is no stock.", "rule.noStock")
        return
    passes = {0: "as often as you like", 1: "only once", 2: "twice"}.get(
        rules.passes, f"{rules.passes} times"
    )
    draw = _counted(rules.draw_count, "card")
    sentence = f"Draw {draw} at a time, and go through the stock {passes}."
    yield _phrase(sentence, "rule.draw", cards=rules.draw_count, passes=rules.passes)
    if rules.waste_piles > 1:
        piles = f"A draw puts one card on each of the {rules.waste_piles} waste piles."
        yield _phrase(piles, "rule.piles.draw", piles=rules.waste_piles)
    if rules.waste_piles > 1 and rules.passes > 1:
        yield _phrase("A redeal gathers the piles from the last to the first.", "rule.piles.redeal")


def _gains(level: Level, shape: str) -> Iterator[Phrase]:
    scoring = level.scoring
    if points := scoring.start:
        yield _phrase(f"Your score starts at {points:,}.", "rule.score.start", points=points)
    yield from _removals_and_rows(level)
    if points := scoring.card:
        yield _phrase(f"Each card removed scores {points:,}.", "rule.score.card", points=points)
    if points := scoring.layout_card:
        sentence = f"Each card that leaves the {shape} scores {points:,}."
        yield _phrase(sentence, "rule.score.layoutCard", shape=shape, points=points)


def _removals_and_rows(level: Level) -> Iterator[Phrase]:
    """One phrase for the two together, as the usual scoring has them, or for the one in use."""
    points = level.scoring.removal
    bonuses = [level.scoring.for_row(row) for row in range(len(level.layout.rows))]
    removal = f"A removal scores {points:,}."
    if not any(bonuses):
        if points:
            yield _phrase(removal, "rule.score.removal", points=points)
        return
    if len(bonuses) == 1:
        rows, id, name = f"Clearing the row scores {bonuses[0]:,}.", "rule.score.oneRow", "bonus"
    else:
        rows = f"Cleared rows score, from the top, {_listed(bonuses)}."
        id, name = "rule.score.rows", "bonuses"
    listed = {name: ", ".join(map(str, bonuses))}
    if points:
        yield _phrase(f"{removal} {rows}", id, removal=points, **listed)
    else:
        yield _phrase(rows, f"{id}Only", **listed)


def _costs(rules: Rules) -> Iterator[Phrase]:
    move, redeal = rules.level.scoring.move_cost, rules.level.scoring.redeal_cost
    if move:
        yield _phrase(f"Each move costs {move:,}.", "rule.score.moveCost", points=move)
    if redeal and _passes(rules) != 1:
        points = move + redeal
        yield _phrase(f"Each redeal costs {points:,}.", "rule.score.redealCost", points=points)


def _win_bonus(rules: Rules) -> Iterator[Phrase]:
    scoring = rules.level.scoring
    bonuses = Scoring(win=scoring.win[: _passes(rules)]).simplified().win
    if len(bonuses) == 1:
        yield _phrase(f"A win scores {bonuses[0]:,}.", "rule.score.win", points=bonuses[0])
    elif bonuses:
        yield _phrase(
            f"A win scores, pass by pass, {_listed(bonuses)}.",
            "rule.score.winByPass",
            bonuses=", ".join(map(str, bonuses)),
        )
    if len(bonuses) > 1 and len(bonuses) != rules.passes:
        later = f"On any later pass it scores {bonuses[-1]:,}."
        yield _phrase(later, "rule.score.winLater", points=bonuses[-1])
    if points := rules.level.stock_size and scoring.stock_card:
        sentence = f"At a win, each card left in the stock scores {points:,}."
        yield _phrase(sentence, "rule.score.stockCard", points=points)
    if scoring.has_win_bonus and rules.level.target_score:
        yield _phrase("Points for winning do not count towards the goal.", "rule.score.notInGoal")


def _passes(rules: Rules) -> int | None:
    """How many passes a game can reach; None for any number."""
    return (rules.passes or None) if rules.level.stock_size else 1


def _listed(numbers: Sequence[int]) -> str:
    """Two or more numbers, as in "500, 250 and 150"."""
    *earlier, last = (f"{number:,}" for number in numbers)
    return f"{', '.join(earlier)} and {last}"


def _counted(count: int, thing: str) -> str:
    """As in "1 ace", "4 aces", and "3 of the 5s" where two numbers would meet."""
    if thing.isdecimal():
        return f"{count} of the {thing}s"
    return f"{count:,} {thing}" + "s" * (count != 1)
