"""The learned weights, of which each family of rules has its own."""

import json
from functools import cache
from importlib.resources import files

from kingtut.rules.level import Pairing
from kingtut.rules.rule_set import Rules
from kingtut.solver.careful import traits

FILE = files(__package__) / "weights.json"
"""For each family and trait, a list for each stage of the weights of the trait's cases."""


def weights_for(rules: Rules) -> list[int]:
    return weights_of(family_of(rules))


def family_of(rules: Rules) -> str:
    """The first family that fits. Rules that it was not trained on are played less well."""
    fits = {
        "neighbors": rules.pairing is Pairing.NEIGHBORS,
        "target": rules.level.target_rank,
        "packets": rules.draw_count > rules.waste_piles,
        "all cards": rules.level.must_clear_all,
        "face down": rules.face_down,
    }
    return next((family for family in fits if fits[family]), "layout")


@cache
def weights_of(family: str) -> list[int]:
    """A family's weights, in the order that `Scales` reads them."""
    learned = json.loads(FILE.read_bytes())[family]
    return [
        weight
        for stage in range(traits.STAGES)
        for trait in traits.CASES
        for weight in learned[trait][stage]
    ]
