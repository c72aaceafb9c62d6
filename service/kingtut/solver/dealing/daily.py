"""Daily deals: the key of each, from its date, its rules and its tenant. It never changes."""

import datetime
import hmac
import json

from kingtut.rules.fields import parts_in_use
from kingtut.rules.rule_set import RULE_FIELDS, Rules, format_version, values_in_use
from kingtut.solver.budget import Budget
from kingtut.solver.dealing.pinned import PinnedDeal, plain


def daily_deck(
    secret: bytes, tenant: str, date: datetime.date, rules: Rules, budget: Budget | None = None
) -> bytes:
    """The winnable deck of a day, the same on every machine and in every release.

    Raises NO_WINNABLE_DEAL if these rules have none that day, and SOLVER_BUSY if `budget`, by
    default unlimited, is spent first. The next call then goes on from where this one stopped.
    """
    return daily_deal(secret, tenant, date, rules).pick(budget)


def cached_daily_deck(
    secret: bytes, tenant: str, date: datetime.date, rules: Rules
) -> bytes | None:
    """What `daily_deck` would return, if this process knows it without a search."""
    return daily_deal(secret, tenant, date, rules).cached()


def daily_deal(secret: bytes, tenant: str, date: datetime.date, rules: Rules) -> PinnedDeal:
    rules = plain(rules)
    return PinnedDeal(_key(secret, tenant, date, rules), rules, f"daily deal for {date}")


def _key(secret: bytes, tenant: str, date: datetime.date, rules: Rules) -> bytes:
    """A rule that is not in use is left out, so one added later changes no existing deal."""
    values = values_in_use(rules)
    if format_version(rules) == 1:
        switches_last = sorted(RULE_FIELDS, key=lambda field: field.kind is bool)
        numbers = [int(values[field.name]) for field in switches_last if field.name in values]
        text = "1:" + ",".join(map(str, [date.year, date.month, date.day, *numbers]))
    else:
        text = f"2:{date.isoformat()}:{json.dumps(values, sort_keys=True, default=parts_in_use)}"
    return hmac.digest(secret, f"kingtut daily {text}:{tenant}".encode(), "sha256")
