"""A search with no pruning at all, on the rules engine, and positions small enough for it."""

import random
from collections import deque

from kingtut import Challenge, Pairing, play, replay, setup
from kingtut.rules.cards import KING, RANK_OF, RANKS, SUITS
from kingtut.rules.layout import MAX_SLOTS
from kingtut.rules.position import MAX_MOVES
from kingtut.solver import Budget, Goal, Verdict, solve
from kingtut.solver.general import run as general
from kingtut.solver.solving import solve_by
from tests.strategies import random_layout, random_rules, random_table, random_values

CHALLENGES = ["", "moves", "cards", "kings", "score", "cards moves", "score moves", "kings score"]
"""The parts of the challenges that `level_endgame` sets."""


def exhaust(start):
    """The fewest moves that win, or None, and the best score: of a win, if there is one.

    It goes breadth first, and meets the same cards again only on another pass or with a new score.
    """
    fewest, best = None, (start.is_won, start.score)
    fringe, seen = deque([start]), {}
    while fringe:
        position = fringe.popleft()
        best = max(best, (position.is_won, position.score))
        if position.is_won and fewest is None:
            fewest = position.move_count - start.move_count
        for move in position.legal_moves:
            after = play(position, move)
            key, score = _key(after), after.score
            if key not in seen or score > seen[key]:
                seen[key] = score
                fringe.append(after)
    return fewest, best[1]


def _key(position):
    """Laps without end are cut short once they can only cost points."""
    rules, level = position.rules, position.rules.level
    cards = position.slots, position.talon, position.cursor, position[6:]
    if rules.passes or level.move_limit:
        return cards, position.pass_number, position.score
    assert not (level.target_score and level.scoring.has_costs), "This game has no end."
    return cards, min(position.pass_number, len(level.scoring.win))


def check(position):
    """Compare both searches with `exhaust` for every goal. True if the position is winnable."""
    fewest, best = exhaust(position)
    for goal in Goal:
        generally = solve_by(general.improve, position, goal, Budget(None))
        for solution in (solve(position, goal, Budget(None)), generally):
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


def endgame(seed, most_cards=14, moves_left=None, **fixed):
    """A seeded position with few cards left, under random house rules but for those in `fixed`."""
    chance = random.Random(seed)
    return _late_position(chance, random_rules(chance, **fixed), most_cards, moves_left)


def level_endgame(seed, parts, most_cards=14, **fixed):
    """Like `endgame`, mostly on a random layout, and with a challenge that has these `parts`.

    The parts are among "cards", "kings", "score" and "moves". Each is set near the edge of reach.
    """
    chance = random.Random(seed)
    rules = _on_any_layout(chance, random_rules(chance, **fixed))
    return _with_challenge(chance, _late_position(chance, rules, most_cards, None), parts)


def table_endgame(seed, table, parts, most_cards=10, **fixed):
    """Like `level_endgame`, with the words of `table`: "reserve", "cells", "piles", "scoring"."""
    chance = random.Random(seed)
    rules = _on_any_layout(chance, random_rules(chance, **fixed))
    rules = random_table(chance, rules, table.split())
    if rules.passes > 4 or (not rules.passes and "score" in parts and "moves" not in parts):
        rules = rules.with_house_rules(passes=chance.randint(1, 4))
    return _with_challenge(chance, _late_position(chance, rules, most_cards, None), parts)


def _on_any_layout(chance, rules):
    if chance.random() >= 0.8:
        return rules
    slots = chance.choice([6, 10, 20, min(MAX_SLOTS, rules.level.card_count)])
    return rules.with_house_rules(layout=random_layout(chance, slots))


def _with_challenge(chance, position, parts):
    rules = position.rules
    if not parts or ("score" in parts and not rules.level.max_score):
        return position
    challenge, level = {"rank": 0, "count": 0, "score": 0, "move_limit": 0}, rules.level
    if "cards" in parts or "kings" in parts:
        ranks = (position.slots + position.talon).translate(RANK_OF).replace(b"\0", b"")
        rank = KING if "kings" in parts else chance.choice(ranks or [1])
        spare = chance.choice([0, chance.randint(0, max(0, ranks.count(rank) - 1))])
        challenge |= {"rank": rank, "count": level.copies_of_rank - spare}
    if "score" in parts:
        gain = chance.randint(
            1, chance.choice([30, 100, max(1, level.max_score - position.score + 1)])
        )
        challenge["score"] = max(1, min(position.score + gain, level.max_score))
    if "moves" in parts:
        challenge["move_limit"] = chance.randint(1, 16)
    return setup(
        rules.with_house_rules(challenge=random_values(chance, Challenge, **challenge)),
        pyramid=position.pyramid,
        waste=position.waste,
        piles=position.piles,
        stock=position.stock,
        pass_number=position.pass_number,
    )


def _late_position(chance, rules, most_cards, moves_left):
    cards = _cards_left(chance, rules, chance.randint(most_cards // 2, most_cards))
    chance.shuffle(cards)

    slots, pyramid = rules.level.layout.slots, [""] * rules.slot_count
    for _ in range(min(chance.randint(len(cards) // 4, 2 * len(cards) // 3), len(slots))):
        blocked = {c for s, slot in enumerate(slots) if not pyramid[s] for c in slot.covered_by}
        free = [s for s in range(len(slots)) if not pyramid[s] and s not in blocked]
        pyramid[chance.choice(free)] = cards.pop()

    for slot in range(len(slots), rules.slot_count):
        if cards and chance.random() < 0.4:
            pyramid[slot] = cards.pop()

    cursor = chance.choice([0, chance.randint(0, len(cards))])
    drawn = {"waste": cards[:cursor]}
    if rules.waste_piles > 1:
        drawn = {"piles": [[] for _ in range(rules.waste_piles)]}
        for card in cards[:cursor]:
            chance.choice(drawn["piles"]).append(card)
    return setup(
        rules,
        pyramid=pyramid,
        **drawn,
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
