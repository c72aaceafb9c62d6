"""Seeded deals: the key of each, from its seed, its rules and its tenant. It never changes."""

import hmac
import json

from kingtut.rules.errors import InvalidError, Reason, quoted
from kingtut.rules.fields import parts_in_use
from kingtut.rules.rule_set import Rules, values_in_use
from kingtut.solver.budget import Budget
from kingtut.solver.dealing.pinned import PinnedDeal, plain

MAX_SEED_BYTES = 128


def seeded_deck(
    secret: bytes, tenant: str, seed: str, rules: Rules, budget: Budget | None = None
) -> bytes:
    """The winnable deck that a seed names. It is as lasting as `daily_deck`, and fails likewise."""
    check_seed(seed)
    return seeded_deal(secret, tenant, seed, rules).pick(budget)


def seeded_deal(secret: bytes, tenant: str, seed: str, rules: Rules) -> PinnedDeal:
    rules = plain(rules)
    # A rule that is not in use is left out, so one added later changes no existing deal.
    terms = json.dumps([tenant, seed, values_in_use(rules)], sort_keys=True, default=parts_in_use)
    # A daily deal's text starts otherwise, so no seed can name one.
    key = hmac.digest(secret, f"kingtut seeded 1:{terms}".encode(), "sha256")
    return PinnedDeal(key, rules, f"deal for the seed {quoted(seed)}")


def check_seed(seed: str) -> None:
    size = len(seed.encode(errors="surrogatepass"))
    if not 1 <= size <= MAX_SEED_BYTES:
        raise InvalidError(
            Reason.INVALID_REQUEST,
            f"seed takes 1 to {MAX_SEED_BYTES} bytes, not {size:,}.",
            metadata={"field": "seed"},
            player_message="That name for a deal is empty or too long.",
        )
