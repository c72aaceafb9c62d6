"""What to keep of a search that the pool interrupts, and that starts afresh when its turn comes."""

from collections.abc import Callable
from dataclasses import replace
from typing import Generic, NamedTuple, TypeVar

from kingtut.solver import CountedRating, DealRating, Goal, Hint, Rating, Review, Solution, Verdict

_Found = TypeVar("_Found")


class Partial(NamedTuple, Generic[_Found]):
    """For a search that answers with what it has when it is cut short."""

    best_of: Callable[[_Found, _Found], _Found]
    """The best answer from an earlier run and a later one."""
    has_win: Callable[[_Found], bool]
    """Whether an answer is worth more than SOLVER_BUSY, should the search get no other turn."""


def solutions(goal: Goal) -> Partial[Solution]:
    def merit(found: Solution) -> tuple[bool, bool, int]:
        for_goal = found.score if goal is Goal.BEST_SCORE else -len(found.moves)
        return found.optimal, found.verdict is not Verdict.UNKNOWN, for_goal

    return Partial(
        best_of=lambda earlier, later: max(later, earlier, key=merit),
        has_win=lambda found: found.verdict is Verdict.WINNABLE,
    )


def _every_verdict(earlier: list[Rating], later: list[Rating]) -> list[Rating]:
    pairs = zip(earlier, later, strict=True)
    return [old if new.verdict is Verdict.UNKNOWN else new for old, new in pairs]


def _most_arrangements(
    earlier: list[CountedRating], later: list[CountedRating]
) -> list[CountedRating]:
    """The counts of the run that tried more, since two runs' counts do not add up."""
    return [
        replace(max(new, old, key=lambda each: each.arrangements), verdict=_proved(old, new))
        for old, new in zip(earlier, later, strict=True)
    ]


def _proved(earlier: Rating | DealRating, later: Rating | DealRating) -> Verdict:
    return earlier.verdict if later.verdict is Verdict.UNKNOWN else later.verdict


def _how_far(review: Review) -> tuple[bool, bool, int]:
    return review.complete, review.verdict is Verdict.WINNABLE, review.winnable_after or 0


def _every_figure(earlier: DealRating, later: DealRating) -> DealRating:
    """Each figure is the same in every run that settles it."""
    return DealRating(
        verdict=_proved(earlier, later),
        fewest_moves=earlier.fewest_moves if later.fewest_moves is None else later.fewest_moves,
        fair_moves=earlier.fair_moves if later.fair_moves is None else later.fair_moves,
        ease=earlier.ease if later.ease is None else later.ease,
        complete=earlier.complete or later.complete,
    )


DEAL_RATINGS = Partial[DealRating](
    best_of=_every_figure,
    has_win=lambda found: found.verdict is Verdict.WINNABLE,
)
RATINGS = Partial[list[Rating]](
    best_of=_every_verdict,
    has_win=lambda found: any(rating.verdict is Verdict.WINNABLE for rating in found),
)
COUNTED_RATINGS = Partial[list[CountedRating]](
    best_of=_most_arrangements,
    has_win=lambda found: any(rating.winnable_in for rating in found),
)
REVIEWS = Partial[Review](
    best_of=lambda earlier, later: max(later, earlier, key=_how_far),
    has_win=lambda found: found.verdict is Verdict.WINNABLE,
)
# A position always gets the same hint, so nothing is kept of one that was cut short.
HINTS = Partial[Hint](best_of=lambda _, later: later, has_win=lambda _: False)
