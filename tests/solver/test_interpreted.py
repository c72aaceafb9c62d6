"""With no compiler, the same source gives the same answers, move for move and node for node."""

import json
import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import kingtut
from kingtut import deal
from kingtut.rules.partly_known import knowledge_of
from kingtut.rules.variants import VARIANTS_BY_ID
from kingtut.solver import COMPILED, Budget, Goal, solve
from kingtut.solver.careful.player import CarefulPlayer
from kingtut.solver.careful.weights import weights_for
from tests.solver.reference import CHALLENGES, endgame, level_endgame, table_endgame
from tests.strategies import random_rules


def answers():
    cases = [(endgame(seed, 16), goal, 1000) for seed in range(60) for goal in Goal]
    cases += [
        (level_endgame(seed, CHALLENGES[seed % len(CHALLENGES)], 16), goal, 1000)
        for seed in range(40)
        for goal in Goal
    ]
    cases += [
        (table_endgame(seed, "", CHALLENGES[seed % len(CHALLENGES)], 14), goal, 500)
        for seed in range(40)
        for goal in Goal
    ]
    cases += [(deal(variant, number=2), goal, 1000) for variant in VARIANTS_BY_ID for goal in Goal]
    cases += [
        (deal(random_rules(random.Random(seed)), number=seed), Goal(1 + seed % 3), 500)
        for seed in range(1, 25)
    ]
    cases.append((deal(number=41), Goal.BEST_SCORE, 20_000))  # Its tables grow.
    found = []
    for position, goal, nodes in cases:
        budget = Budget(None, nodes=nodes)
        solution = solve(position, goal, budget)
        found.append([repr(solution), budget.nodes_left])
    for variant in VARIANTS_BY_ID:
        start = deal(variant, number=2)
        player = CarefulPlayer(knowledge_of(start), weights_for(start.rules), fallibility=2)
        games = player.try_out(start.legal_moves[0], 2), player.count_wins(1, 1)
        found.append([*games, player.steps])
    return found


@pytest.mark.skipif(not COMPILED, reason="there is no compiled solver to compare with")
def test_interpreted_answers_equal_compiled_ones(tmp_path):
    shutil.copytree(
        Path(kingtut.__file__).parent,
        tmp_path / "kingtut",
        ignore=shutil.ignore_patterns("*.so", "*.pyd", "web", "generated"),
    )
    script = (
        "import json, sys; sys.modules['cython'] = None; "
        "from tests.solver.test_interpreted import COMPILED, answers; "
        "print(json.dumps([COMPILED, answers()]))"
    )
    output = subprocess.check_output(
        [sys.executable, "-c", script],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
    )
    assert json.loads(output) == [False, answers()]
