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
from kingtut.solver.advice.trials import Trial, try_out
from kingtut.solver.budget import Budget
from kingtut.solver.outcome import Goal, Verdict
from kingtut.solver.solving import solve

_TRIAL_NODES = 200_000
_SOLVING_NODES = 150_000
_SAMPLES = 24
_NODES_A_SAMPLE = 2_000
# Once this many samples are undecided, the game is too hard for the solver to say much.
_MOST_UNDECIDED = 3
# What the careful player thinks of a move counts a little too, and steadies a close result.
_WORTH_OF_A_WIN = 200_000
_CAUTION = 3500 / _WORTH_OF_A_WIN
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
    trials = [Trial(known, plan) for plan in plans]
    is_waiting = _can_wait_for_the_solver(known)
    if is_waiting:
        leads = [-_caution(known, plan.move) for plan in plans]
    else:
        # A reserve makes both judges slow, and half as many trials guess as well there.
        nodes = _TRIAL_NODES // 2 if known.position.rules.reserve else _TRIAL_NODES
        leads = try_out(trials, budget.share(nodes=nodes))
    merits = {
        plan: lead + trial.worth / _WORTH_OF_A_WIN
        for plan, lead, trial in zip(plans, leads, trials, strict=True)
    }
    # With one deck, a win that the solver is slow to find is a narrow one, and easy to miss.
    doubt_is_loss = is_waiting and known.position.rules.decks == 1
    return _best_after_losses(known, merits, doubt_is_loss, budget.share(nodes=_SOLVING_NODES))


def _can_wait_for_the_solver(known: PartlyKnown) -> bool:
    """Whether this pass will show every card, and leave two more for the solver to play.

    The solver can then make up for lost time, as the careful player cannot, so trials mislead.
    """
    position = known.position
    if known.knows_stock or min(known.unseen) < len(position.slots):
        return False
    return position.rules.passes - position.pass_number >= 2 and not position.rules.challenge


def _caution(known: PartlyKnown, move: Move) -> float:
    """With two decks the solver seldom proves a pair bad, so only the surest ones are taken."""
    can_harm = move.card_count == 2 or move.kind == "store"
    return _CAUTION if can_harm and known.position.rules.decks > 1 else 0


def _best_after_losses(
    known: PartlyKnown, merits: dict[Plan, float], doubt_is_loss: bool, budget: Budget
) -> Plan:
    """Merits only fall, so only the leading plan is solved, until one has had every sample."""
    samples = list(islice(known.possibilities(), 1 if known.is_complete else _SAMPLES))
    unsolved = {plan: samples.copy() for plan in merits}
    merits_left, undecided = merits.copy(), 0
    while unsolved[leader := _best(merits_left)] and undecided < _MOST_UNDECIDED:
        if budget.is_spent:
            return _best(merits)
        after = play(stop_at(unsolved[leader].pop(), leader.cursor), leader.move)
        verdict = solve(after, Goal.WIN, budget.share(nodes=_NODES_A_SAMPLE)).verdict
        if verdict is Verdict.UNKNOWN and not doubt_is_loss:
            undecided += 1
        elif verdict is not Verdict.WINNABLE:
            merits_left[leader] -= 1 / len(samples)
    return leader


def _best(merits: dict[Plan, float]) -> Plan:
    return max(merits, key=merits.__getitem__)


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
