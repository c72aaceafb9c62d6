"""A search with no pruning at all, on the rules engine, and positions small enough for it."""

import random
from collections import deque

from kingtut import Pairing, Rules, Win, play, replay, setup
from kingtut.rules.cards import KING, RANKS, SUITS
from kingtut.rules.layout import layout
from kingtut.rules.position import MAX_MOVES
from kingtut.solver import Budget, Goal, Verdict, solve


def exhaust(start):
    """The fewest moves that win, or None, and the best score."""
    fewest, best = None, start.score
    fringe, seen = deque([start]), set()
    while fringe:
        position = fringe.popleft()
        best = max(best, position.score)
        if position.is_won and fewest is None:
            fewest = position.move_count - start.move_count
        for move in position.legal_moves:
            after = play(position, move)
            key = after.slots, after.talon, after.cursor, after.rules.passes and after.pass_number
            if key not in seen:
                seen.add(key)
                fringe.append(after)
    return fewest, best


def check(position):
    """Compare the solver with `exhaust` for every goal. True if the position is winnable."""
    fewest, best = exhaust(position)
    for goal in Goal:
        solution = solve(position, goal, Budget(None))
        end = replay(position, solution.moves)
        assert solution.optimal
        assert solution.verdict is (Verdict.UNWINNABLE if fewest is None else Verdict.WINNABLE)
        assert end.is_won == (fewest is not None)
        assert solution.score == end.score
        if goal is Goal.BEST_SCORE:
            assert solution.score == best
        elif goal is Goal.FEWEST_MOVES or fewest is None:
            assert len(solution.moves) == (fewest or 0)
    return fewest is not None


def random_rules(chance, **fixed):
    values = {
        "rows": chance.choice([2, 3, 3, 4, 4, 5, 7, 9]),
        "decks": chance.randint(1, 2),
        "draw_count": chance.choice([1, 1, 2, 3, 3, 4, 5]),
        "passes": chance.choice([0, 0, 1, 2, 3, 100]),
        "pairing": chance.choice([Pairing.SUM_13, Pairing.SUM_13, Pairing.NEIGHBORS]),
        "win": chance.choice(list(Win)),
        "stock_playable": chance.random() < 0.5,
        "auto_kings": chance.random() < 0.3,
        "cover_pairs": chance.random() < 0.3,
    }
    return Rules(**values | fixed)


def endgame(seed, most_cards=14, moves_left=None, **fixed):
    """A seeded position with few cards left, under random house rules but for those in `fixed`."""
    chance = random.Random(seed)
    rules = random_rules(chance, **fixed)
    cards = _cards_left(chance, rules, chance.randint(most_cards // 2, most_cards))
    chance.shuffle(cards)

    slots, pyramid = layout(rules.rows), [""] * rules.slot_count
    for _ in range(min(chance.randint(len(cards) // 4, 2 * len(cards) // 3), len(slots))):
        blocked = {c for s, slot in enumerate(slots) if not pyramid[s] for c in slot.covered_by}
        free = [s for s in range(len(slots)) if not pyramid[s] and s not in blocked]
        pyramid[chance.choice(free)] = cards.pop()

    cursor = chance.choice([0, chance.randint(0, len(cards))])
    return setup(
        rules,
        pyramid=pyramid,
        waste=cards[:cursor],
        stock=cards[cursor:],
        pass_number=max(1, rules.passes - chance.randint(0, 5)),
        move_count=0 if moves_left is None else MAX_MOVES - moves_left,
    )


def _cards_left(chance, rules, count):
    """About `count` cards that removals could leave, mostly of a few ranks so that they compete."""
    packs = [[], *([rank + suit for suit in SUITS] * rules.decks for rank in RANKS)]
    spared = chance.sample(range(1, KING + 1), chance.randint(1, 5)) + [KING] * chance.randint(0, 1)
    for _ in range(3000):
        rank = chance.randint(1, KING)
        if rules.pairing is Pairing.NEIGHBORS:
            removal = [rank, max(1, rank - chance.randint(0, 1))]
        else:
            removal = [rank] if rank == KING else [rank, KING - rank]
        if all(len(packs[r]) >= removal.count(r) for r in removal) and (
            not any(r in spared for r in removal) or chance.random() < 0.15
        ):
            for r in removal:
                packs[r].pop()
            if sum(map(len, packs)) <= count:
                break
    return [card for pack in packs for card in pack]
