"""The best guess at a move, where unseen cards or the size of the search rule out a proof.

Two judges rate each plan on shuffles of the unseen cards. The careful player does not peek, but
misses wins that take planning. The solver misses none, but sees every card, so to it most moves
look alike. A plan's merit is the first one's wins, less the losses that the second proves.
"""

from itertools import islice

from kingtut.rules.cards import rank_of
from kingtut.rules.moves import Move
from kingtut.rules.partly_known import PartlyKnown
from kingtut.rules.play import play
from kingtut.rules.position import Position
from kingtut.solver.advice.laps import Plan, stop_at
from kingtut.solver.advice.trials import try_out
from kingtut.solver.budget import Budget
from kingtut.solver.outcome import Goal, Verdict
from kingtut.solver.solving import solve

_TRIAL_NODES = 100_000
_SOLVING_NODES = 150_000
_SAMPLES = 24
_NODES_A_SAMPLE = 2_000
_LOSS_WEIGHT = 1.0
# The order in which kinds of move are preferred. Once the stock is seen, a draw shows nothing new.
_KINDS_WHILE_LOOKING = ("remove", "draw", "store")
_KINDS = ("remove", "store", "draw", "redeal")


def guess(known: PartlyKnown, plans: list[Plan], budget: Budget) -> Plan:
    """The plan of most merit. The tips break ties."""
    plans = sorted(plans, key=lambda plan: by_tips(known.position, plan))
    # Only under a challenge can it be wrong to take a king from a slot at once.
    is_obvious = _is_king_in_slot(plans[0].move) and not known.position.rules.challenge
    if len(plans) == 1 or is_obvious:
        return plans[0]
    merits = try_out(known, plans, budget.share(nodes=_TRIAL_NODES))
    return _best_after_losses(known, dict(zip(plans, merits, strict=True)), budget)


def _best_after_losses(known: PartlyKnown, merits: dict[Plan, float], budget: Budget) -> Plan:
    """A merit can only fall, so only the leading plan needs solving, until one has had each sample."""
    samples = list(islice(known.possibilities(), 1 if known.is_complete else _SAMPLES))
    unsolved = {plan: samples[:] for plan in merits}
    solving, merits_left = budget.share(nodes=_SOLVING_NODES), dict(merits)
    nodes = _NODES_A_SAMPLE * _SAMPLES // len(samples)
    while unsolved[leader := max(merits, key=merits_left.__getitem__)]:
        if solving.is_spent:
            return max(merits, key=merits.__getitem__)
        after = play(stop_at(unsolved[leader].pop(), leader.cursor), leader.move)
        if solve(after, Goal.WIN, solving.share(nodes=nodes)).verdict is Verdict.UNWINNABLE:
            merits_left[leader] -= _LOSS_WEIGHT / len(samples)
    return leader


def by_tips(position: Position, plan: Plan) -> tuple[int, bool, bool, int]:
    """Sorts by kind; then a target's cards first, kings in slots, and most cards of the layout."""
    move, layout_size = plan.move, len(position.rules.level.layout.slots)
    kind = (_KINDS if position.has_seen_stock else _KINDS_WHILE_LOOKING).index(move.kind)
    from_layout = sum(slot < layout_size for slot in move.slots)
    return kind, not _takes_target(position, plan), not _is_king_in_slot(move), -from_layout


def _is_king_in_slot(move: Move) -> bool:
    return move.kind == "remove" and len(move.slots) == move.card_count == 1


def _takes_target(position: Position, plan: Plan) -> bool:
    level, (cursor, move) = position.rules.level, plan
    if not level.target_count or position.discards_of(level.target_rank) >= level.target_count:
        return False
    cards = map(stop_at(position, cursor).card_at, move.places)
    return move.kind == "remove" and level.target_rank in map(rank_of, cards)
