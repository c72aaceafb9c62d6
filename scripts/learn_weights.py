"""Learns the careful player's weights from its own games, and writes them to the package.

python -m scripts.learn_weights [FAMILY ...]

Every run gives the same weights. All the families take about a quarter of an hour of CPU time.
"""

import argparse
import json
import math
import re
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

from kingtut import Challenge, Rules, find_variant
from kingtut.rules.deals import dealt, numbered_deck
from kingtut.rules.partly_known import knowledge_of
from kingtut.solver.careful import traits, weights
from kingtut.solver.careful.player import CarefulPlayer

SHUFFLES_A_STEP = 100
FIRST_STEP_SIZE = 12
SQUARES_DECAY = 0.02
EAGERNESS = 250
"""Before it has learned anything, the player thinks this much of every move but a draw."""


class Course(NamedTuple):
    steps: int
    games: list[Rules]
    """The rules that the steps take in turn."""


def variant(name: str, **house_rules: object) -> Rules:
    return find_variant(name).rules.with_house_rules(**house_rules)


def four_aces(name: str, move_limit: int) -> Rules:
    return variant(name, challenge=Challenge(rank=1, count=4, move_limit=move_limit))


COURSES = {
    "neighbors": Course(8000, [*[variant("cheops")] * 7, variant("cheops", passes=3)]),
    "target": Course(3000, [four_aces("king-tut", 35), four_aces("relaxed-pyramid", 30)]),
    "packets": Course(3000, [variant("king-tut"), variant("king-tut", passes=3)]),
    "all cards": Course(
        8000, [*[variant("double-pyramid")] * 3, variant("pyramid"), variant("apophis")]
    ),
    "face down": Course(24000, [variant("dark-pyramid")]),
    "layout": Course(
        6000,
        [variant("relaxed-pyramid"), variant("pyramid-seven"), variant("pyramid-seven", cells=1)],
    ),
}


def learn(course: Course) -> list[int]:
    """Climb the slopes by RMSprop, in steps that shrink to nothing."""
    learned = [0.0] * traits.WEIGHTS
    for stage in range(traits.STAGES):
        for trait in range(traits.PAIR, traits.STORE + 1):
            learned[traits.COUNT * stage + trait] = EAGERNESS
    squares = [0.0] * traits.WEIGHTS
    for step, rules in zip(range(course.steps), cycle(course.games)):
        known = knowledge_of(dealt(rules, numbered_deck(step + 1, rules.decks)))
        player = CarefulPlayer(known, list(map(round, learned)), fallibility=1)
        size = FIRST_STEP_SIZE * (1 - step / course.steps)
        decay = max(SQUARES_DECAY, 1 / (step + 1))
        for index, slope in enumerate(player.slopes(SHUFFLES_A_STEP)):
            squares[index] += decay * (slope * slope - squares[index])
            learned[index] += size * slope / (math.sqrt(squares[index]) + 1)
    return list(map(round, learned))


def by_trait(learned: list[int]) -> dict[str, list[list[int]]]:
    stages = range(0, traits.WEIGHTS, traits.COUNT)
    return {
        trait: [[learned[stage + case] for case in cases] for stage in stages]
        for trait, cases in traits.CASES.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("families", nargs="*", default=COURSES, help=", ".join(COURSES))
    families = parser.parse_args().families
    if unknown := set(families) - set(COURSES):
        parser.error(f"no family is named {min(unknown)!r}")
    path = Path(str(weights.FILE))
    for family in families:
        learned = by_trait(learn(COURSES[family]))
        text = json.dumps(json.loads(path.read_bytes()) | {family: learned}, indent=1)
        # Each trait gets one line.
        path.write_text(re.sub(r"\n {3,}|\n {2}(?=\])", "", text) + "\n", "utf-8")
        print(f"Learned {family}.")


if __name__ == "__main__":
    main()
