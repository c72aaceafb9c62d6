"""Expected results, computed by an independent implementation of the rules."""

import json
import re
from pathlib import Path

from kingtut import Pairing, Win, find_variant, setup

_ENUMS = {
    f"{kind.__name__.upper()}_{value.name}": value for kind in (Pairing, Win) for value in kind
}


def load(*names):
    texts = [(Path(__file__).parent / f"{name}.json").read_text() for name in names]
    return [vector for text in texts for vector in json.loads(text)]


def _in_python(value):
    if not isinstance(value, dict):
        return _ENUMS[value] if isinstance(value, str) and value in _ENUMS else value
    return {
        re.sub("[A-Z]", lambda letter: "_" + letter[0].lower(), name): _in_python(part)
        for name, part in value.items()
    }


def rules_of(vector):
    house_rules = _in_python(vector["houseRules"])
    return find_variant(vector["variant"]).rules.with_house_rules(**house_rules)


def position_of(vector):
    given = vector["position"]
    return setup(rules_of(given), pyramid=given["pyramid"], stock=given["stock"])


def label(vector):
    return "-".join([vector["variant"], *vector["houseRules"], vector.get("number", "all")])
