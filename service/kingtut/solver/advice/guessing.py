"""The best guess at a move, where unseen cards or the size of the search rule out a proof."""

from itertools import islice, product

from kingtut.rules.cards import rank_of
from kingtut.rules.moves import Move
from kingtut.rules.partly_known import PartlyKnown
from kingtut.rules.play import play
from kingtut.rules.position import Position
from kingtut.solver.advice.laps import Plan, stop_at
from kingtut.solver.budget import Budget
from kingtut.solver.outcome import Goal, Verdict
from kingtut.solver.solving import solve

_SAMPLES = 24
_GUESS_NODES = 200_000
# A smaller search would be all set-up. So among very many plans, fewer samples are tried.
_FEWEST_NODES = 500
# The order in which kinds of move are preferred. Once the stock is seen, a draw shows nothing new.
_KINDS_WHILE_LOOKING = ("remove", "draw", "store")
_KINDS = ("remove", "store", "draw", "redeal")


def guess(known: PartlyKnown, plans: list[Plan], budget: Budget) -> Plan:
    """The plan that wins in the most shuffles of the unseen cards. The tips break ties."""
    plans = sorted(plans, key=lambda plan: by_tips(known.position, plan))
    # Only under a challenge can it be wrong to take a king from a slot at once.
    is_obvious = _is_king_in_slot(plans[0].move) and not known.position.rules.challenge
    if len(plans) == 1 or is_obvious:
        return plans[0]
    samples = 1 if known.is_complete else _SAMPLES
    nodes = max(_GUESS_NODES // (samples * len(plans)), _FEWEST_NODES)
    guessing = budget.share(nodes=_GUESS_NODES)
    wins = dict.fromkeys(plans, 0)
    for sample, plan in product(islice(known.possibilities(), samples), plans):
        if guessing.is_spent:
            break
        after = play(stop_at(sample, plan.cursor), plan.move)
        verdict = solve(after, Goal.WIN, guessing.share(nodes=nodes)).verdict
        wins[plan] += verdict is Verdict.WINNABLE
    return max(plans, key=lambda plan: wins[plan])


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
