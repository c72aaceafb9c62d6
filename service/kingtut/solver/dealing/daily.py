"""Daily deals. Everything that goes into choosing one is frozen, and pinned by test vectors.

The seed is an HMAC of the date, the rules and the tenant, and it decides every random choice. The
deal is the first shuffle that `frozen_search` wins, or else one from `building`, which alone knows
challenges. Neither uses the exact solver, so tuning that cannot change a daily deal.
"""

import datetime
import hmac
import json
import threading
from collections import OrderedDict
from dataclasses import dataclass

from kingtut.rules.cards import FULL_DECK
from kingtut.rules.deals import dealt
from kingtut.rules.errors import KingTutError, Reason
from kingtut.rules.fields import parts_in_use
from kingtut.rules.rule_set import RULE_FIELDS, Rules, format_version, values_in_use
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
    """How far the choice of one day's deck has come, so that an interrupted one can go on."""

    shuffles_failed: int = 0
    builds_failed: int = 0
    deck: bytes | None = None


_cache: OrderedDict[bytes, _Progress] = OrderedDict()
_cache_lock = threading.Lock()


def daily_deck(
    secret: bytes, tenant: str, date: datetime.date, rules: Rules, budget: Budget | None = None
) -> bytes:
    """The winnable deck of a day, the same on every machine and in every release.

    Raises NO_WINNABLE_DEAL if these rules have none that day, and SOLVER_BUSY if `budget`, by
    default unlimited, is spent first. The next call then goes on from where this one stopped.
    """
    rules, budget = _plain(rules), budget or Budget(None)
    seed = _seed(secret, tenant, date, rules)
    progress = _progress_of(seed)
    if progress.deck is None and not rules.challenge:
        _search_shuffles(seed, rules, progress, budget)
    if progress.deck is None:
        _build(seed, rules, progress, budget)
    if progress.deck is None:
        raise KingTutError(
            Reason.NO_WINNABLE_DEAL,
            f"These rules have no daily deal for {date.isoformat()}: no way to win them was found. "
            "Try easier house rules, such as more passes or more moves.",
        )
    return progress.deck


def cached_daily_deck(
    secret: bytes, tenant: str, date: datetime.date, rules: Rules
) -> bytes | None:
    """What `daily_deck` would return, if this process knows it without a search."""
    seed = _seed(secret, tenant, date, _plain(rules))
    with _cache_lock:
        if seed not in _cache:
            return None
        _cache.move_to_end(seed)
        return _cache[seed].deck


def _progress_of(seed: bytes) -> _Progress:
    with _cache_lock:
        progress = _cache.setdefault(seed, _Progress())
        _cache.move_to_end(seed)
        if len(_cache) > _CACHE_SIZE:
            _cache.popitem(last=False)
        return progress


def _plain(rules: Rules) -> Rules:
    """The same game, with `rows` in place of the picture of a plain pyramid."""
    if rules.layout and rules.level.layout.is_pyramid and rules.rows <= _MOST_PLAIN_ROWS:
        return rules.with_house_rules(rows=rules.rows)
    return rules


def _seed(secret: bytes, tenant: str, date: datetime.date, rules: Rules) -> bytes:
    """A rule that is not in use is left out, so one added later changes no existing deal."""
    values = values_in_use(rules)
    if format_version(rules) == 1:
        switches_last = sorted(RULE_FIELDS, key=lambda field: field.kind is bool)
        numbers = [int(values[field.name]) for field in switches_last if field.name in values]
        text = "1:" + ",".join(map(str, [date.year, date.month, date.day, *numbers]))
    else:
        text = f"2:{date.isoformat()}:{json.dumps(values, sort_keys=True, default=parts_in_use)}"
    return hmac.digest(secret, f"kingtut daily {text}:{tenant}".encode(), "sha256")


# Threads may share a `_Progress` with no lock: each writes only what is true for all of them.


def _search_shuffles(seed: bytes, rules: Rules, progress: _Progress, budget: Budget) -> None:
    shuffles = _LAYOUT_SHUFFLES if rules.layout else _PYRAMID_SHUFFLES
    for counter in range(progress.shuffles_failed, shuffles):
        deck = bytes(building.shuffled(FULL_DECK * rules.decks, seed, counter))
        search = frozen_search.FrozenSearch(Table(dealt(rules, deck)))
        for steps, starts in frozen_search.ATTEMPTS:
            _require_time(budget)
            if search.attempt(steps, starts):
                progress.deck = building.verified(rules, deck, search.winning_moves())
                return
        progress.shuffles_failed = counter + 1


def _build(seed: bytes, rules: Rules, progress: _Progress, budget: Budget) -> None:
    builder = building.Builder(rules)
    for number in range(progress.builds_failed, building.ATTEMPTS):
        _require_time(budget)
        if deck := builder.attempt(seed, number):
            progress.deck = deck
            return
        progress.builds_failed = number + 1


def _require_time(budget: Budget) -> None:
    if budget.is_spent:
        raise KingTutError(Reason.SOLVER_BUSY, "The daily deal was not found in time.")
