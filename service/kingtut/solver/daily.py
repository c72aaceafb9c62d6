"""Daily deals. Everything that goes into choosing one is frozen, and pinned by test vectors."""

import datetime
import hashlib
import hmac
import threading
from collections import OrderedDict

from kingtut.rules.cards import FULL_DECK
from kingtut.rules.errors import KingTutError
from kingtut.rules.variants import Rules
from kingtut.solver.budget import Budget
from kingtut.solver.frozen_search import ATTEMPTS, FrozenSearch
from kingtut.solver.table import Table

_CANDIDATES = 2000
_CACHE_SIZE = 4096
_NO_DECK = b""

_cache: OrderedDict[bytes, bytes] = OrderedDict()
_cache_lock = threading.Lock()


def daily_deck(
    secret: bytes, tenant: str, date: datetime.date, rules: Rules, budget: Budget | None = None
) -> bytes:
    """The winnable deck of a day, the same on every machine and in every release.

    Raises NO_WINNABLE_DEAL if these rules have none that day, and SOLVER_BUSY if `budget`, by
    default unlimited, is spent first.
    """
    seed = _seed(secret, tenant, date, rules)
    deck = _recall(seed)
    if deck is None:
        deck = _choose(seed, rules, budget or Budget(None))
        with _cache_lock:
            _cache[seed] = deck
            if len(_cache) > _CACHE_SIZE:
                _cache.popitem(last=False)
    if deck == _NO_DECK:
        raise KingTutError(
            "NO_WINNABLE_DEAL",
            f"These rules have no daily deal for {date.isoformat()}: no win was found in "
            f"{_CANDIDATES:,} shuffles. Try easier house rules, such as more passes.",
        )
    return deck


def cached_daily_deck(
    secret: bytes, tenant: str, date: datetime.date, rules: Rules
) -> bytes | None:
    """What `daily_deck` would return, if this process knows it without a search."""
    return _recall(_seed(secret, tenant, date, rules)) or None


def _recall(seed: bytes) -> bytes | None:
    with _cache_lock:
        if seed in _cache:
            _cache.move_to_end(seed)
        return _cache.get(seed)


def _seed(secret: bytes, tenant: str, date: datetime.date, rules: Rules) -> bytes:
    # The rules are spelled out, so that one added later cannot change the deals of these.
    values = (
        *(date.year, date.month, date.day),
        *(rules.rows, rules.decks, rules.draw_count, rules.passes, rules.pairing, rules.win),
        *(rules.stock_playable, rules.face_down, rules.auto_kings, rules.cover_pairs),
    )
    message = f"kingtut daily 1:{','.join(str(int(value)) for value in values)}:{tenant}"
    return hmac.digest(secret, message.encode(), "sha256")


def _choose(seed: bytes, rules: Rules, budget: Budget) -> bytes:
    for counter in range(_CANDIDATES):
        deck = _candidate(seed, counter, rules.decks)
        search = FrozenSearch(Table(rules, deck))
        for steps in ATTEMPTS:
            if budget.is_spent:
                raise KingTutError("SOLVER_BUSY", "The daily deal was not found in time.")
            if search.attempt(steps):
                return deck
            if search.is_exhausted:
                break
    return _NO_DECK


def _candidate(seed: bytes, counter: int, decks: int) -> bytes:
    """A shuffle: the cards sorted by eight pseudorandom bytes each."""
    cards = FULL_DECK * decks
    stream = hashlib.shake_256(seed + counter.to_bytes(4, "big")).digest(8 * len(cards))
    keys = [stream[start : start + 8] for start in range(0, len(stream), 8)]
    return bytes(card for _, card in sorted(zip(keys, cards, strict=True)))
