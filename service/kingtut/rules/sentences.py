"""The rules of a game in a few plain sentences, so that no frontend has to write them."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from kingtut.rules.cards import RANKS, rank_word
from kingtut.rules.layout import ROW_BONUS
from kingtut.rules.level import REMOVAL_POINTS, Level, Pairing
from kingtut.rules.rule_set import Rules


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
    return (
        *_goal(level, shape),
        *_removing(rules, shape),
        _drawing(rules),
        _scoring(level),
    )


def _goal(level: Level, shape: str) -> Iterator[Phrase]:
    clear = "all" if level.must_clear_talon else shape
    clearing = "remove every card" if level.must_clear_talon else f"clear the {shape}"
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
    if moves and level.stock_size:
        yield _phrase("Each removal, draw and redeal that you make is a move.", "rule.whatIsAMove")
    if count or score:
        yield _phrase(
            f"You lose if you {clearing} and still fall short.", "rule.fallShort", clear=clear
        )


def _removing(rules: Rules, shape: str) -> Iterator[Phrase]:
    level = rules.level
    decks = "one deck" if rules.decks == 1 else "two decks"
    deal = f"The {shape} starts with {_counted(rules.slot_count, 'card')}, dealt from {decks}."
    yield _phrase(deal, "rule.deal", shape=shape, cards=rules.slot_count, decks=rules.decks)
    yield _PAIRINGS[rules.pairing]
    if level.loners and level.auto_kings:
        yield _phrase("A king leaves by itself once it is free.", "rule.king.automatic")
    elif level.loners:
        yield _phrase("A king goes alone.", "rule.king.alone")
    yield _usable(rules)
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
    if rules.stock_playable:
        return _phrase(
            f"{free}, and the top cards of the waste and the stock.", "rule.usable.wasteAndStock"
        )
    return _phrase(f"{free}, and the top card of the waste.", "rule.usable.waste")


def _drawing(rules: Rules) -> Phrase:
    if not rules.level.stock_size:
        return _phrase("There is no stock.", "rule.noStock")
    passes = {0: "as often as you like", 1: "only once", 2: "twice"}.get(
        rules.passes, f"{rules.passes} times"
    )
    draw = _counted(rules.draw_count, "card")
    sentence = f"Draw {draw} at a time, and go through the stock {passes}."
    return _phrase(sentence, "rule.draw", cards=rules.draw_count, passes=rules.passes)


def _scoring(level: Level) -> Phrase:
    *upper, bottom = bonuses = [str(bonus) for bonus in ROW_BONUS[: len(level.layout.rows)]]
    removal = f"A removal scores {REMOVAL_POINTS}."
    if not upper:
        return _phrase(
            f"{removal} Clearing the row scores {bottom}.",
            "rule.score.oneRow",
            removal=REMOVAL_POINTS,
            bonus=bottom,
        )
    return _phrase(
        f"{removal} Cleared rows score, from the top, {', '.join(upper)} and {bottom}.",
        "rule.score.rows",
        removal=REMOVAL_POINTS,
        bonuses=", ".join(bonuses),
    )


def _counted(count: int, thing: str) -> str:
    """As in "1 ace", "4 aces", and "3 of the 5s" where two numbers would meet."""
    if thing.isdecimal():
        return f"{count} of the {thing}s"
    return f"{count:,} {thing}" + "s" * (count != 1)
