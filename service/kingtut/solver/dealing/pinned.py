"""The picker of daily and seeded deals. All that goes into it is frozen, and pinned by samples.

A deal's key decides every random choice. The deal is the first shuffle that `frozen_search` wins,
or else one from `building`, which alone knows challenges. Neither uses the exact solver, so tuning
that cannot change a deal.
"""

import threading
from collections import OrderedDict
from dataclasses import dataclass, field

from kingtut.rules.cards import FULL_DECK
from kingtut.rules.deals import dealt
from kingtut.rules.errors import KingTutError, Reason
from kingtut.rules.rule_set import Rules
from kingtut.solver.budget import Budget
from kingtut.solver.dealing import building, frozen_search
from kingtut.solver.table.table import Table

# The shuffles that are searched before a deal is built instead.
_PYRAMID_SHUFFLES = 2000
_LAYOUT_SHUFFLES = 200
_MOST_PLAIN_ROWS = 9
_CACHE_SIZE = 4096


@dataclass(slots=True)
class _Progress:
    """How far the choice of one deck has come, so that an interrupted one can go on."""

    shuffles_failed: int = 0
    builds_failed: int = 0
    deck: bytes | None = None


_cache: OrderedDict[bytes, _Progress] = OrderedDict()
_cache_lock = threading.Lock()


@dataclass(frozen=True, slots=True)
class PinnedDeal:
    key: bytes = field(repr=False)
    """An HMAC of all that names the deal, its rules included."""
    rules: Rules
    name: str
    """What a refusal calls it, as in "daily deal for 2026-01-31"."""

    def pick(self, budget: Budget | None = None) -> bytes:
        """The deck, the same on every machine and in every release."""
        budget, progress = budget or Budget(None), _progress_of(self.key)
        if progress.deck is None and not self.rules.challenge:
            _search_shuffles(self.key, self.rules, progress, budget)
        if progress.deck is None:
            _build(self.key, self.rules, progress, budget)
        if progress.deck is None:
            raise KingTutError(
                Reason.NO_WINNABLE_DEAL,
                f"These rules have no {self.name}: no way to win them was found. "
                "Try easier house rules, such as more passes or more moves.",
            )
        return progress.deck

    def cached(self) -> bytes | None:
        """What `pick` would return, if this process knows it without a search."""
        with _cache_lock:
            if self.key not in _cache:
                return None
            _cache.move_to_end(self.key)
            return _cache[self.key].deck


def plain(rules: Rules) -> Rules:
    """The same game, with `rows` in place of the picture of a plain pyramid."""
    if rules.layout and rules.level.layout.is_pyramid and rules.rows <= _MOST_PLAIN_ROWS:
        return rules.with_house_rules(rows=rules.rows)
    return rules


def _progress_of(key: bytes) -> _Progress:
    with _cache_lock:
        progress = _cache.setdefault(key, _Progress())
        _cache.move_to_end(key)
        if len(_cache) > _CACHE_SIZE:
            _cache.popitem(last=False)
        return progress


# Threads may share a `_Progress` with no lock: each writes only what is true for all of them.


def _search_shuffles(key: bytes, rules: Rules, progress: _Progress, budget: Budget) -> None:
    shuffles = _LAYOUT_SHUFFLES if rules.layout else _PYRAMID_SHUFFLES
    for counter in range(progress.shuffles_failed, shuffles):
        deck = bytes(building.shuffled(FULL_DECK * rules.decks, key, counter))
        search = frozen_search.FrozenSearch(Table(dealt(rules, deck)))
        for steps, starts in frozen_search.ATTEMPTS:
            _require_time(budget)
            if search.attempt(steps, starts):
                progress.deck = building.verified(rules, deck, search.winning_moves())
                return
        progress.shuffles_failed = counter + 1


def _build(key: bytes, rules: Rules, progress: _Progress, budget: Budget) -> None:
    builder = building.Builder(rules)
    for number in range(progress.builds_failed, building.ATTEMPTS):
        _require_time(budget)
        if deck := builder.attempt(key, number):
            progress.deck = deck
            return
        progress.builds_failed = number + 1


def _require_time(budget: Budget) -> None:
    if budget.is_spent:
        raise KingTutError(Reason.SOLVER_BUSY, "The deal was not found in time.")
