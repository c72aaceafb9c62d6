"""Expected results, computed by an independent implementation of the rules."""

import json
import re
from pathlib import Path

from kingtut import Pairing, Win, find_variant

_ENUMS = {
    f"{kind.__name__.upper()}_{value.name}": value for kind in (Pairing, Win) for value in kind
}


def load(name):
    return json.loads((Path(__file__).parent / f"{name}.json").read_text())


def rules_of(vector):
    house_rules = {
        re.sub("[A-Z]", lambda letter: "_" + letter[0].lower(), name): _ENUMS.get(value, value)
        for name, value in vector["houseRules"].items()
    }
    return find_variant(vector["variant"]).rules.with_house_rules(**house_rules)


def label(vector):
    return "-".join([vector["variant"], *vector["houseRules"], vector.get("number", "all")])
