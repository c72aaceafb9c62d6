"""The flags that choose a variant and house rules, shared by the commands that deal."""

import argparse
from typing import Any

from kingtut.rules.variants import RULE_NAMES, VARIANTS, Pairing, Rules, Win, find_variant

_NUMBERS = {
    "rows": "rows in the pyramid, 1 to 9",
    "decks": "1 or 2",
    "draw-count": "cards turned by a draw, 1 to 5",
    "passes": "passes through the stock, up to 100; 0 for no limit",
}
_SWITCHES = {
    "stock-playable": "the stock's top card is face up and playable",
    "face-down": "pyramid cards are hidden until exposed",
    "auto-kings": "playable kings leave by themselves",
    "cover-pairs": "a card may pair with the one card that covers it",
}
_CHOICES: dict[str, dict[str, Pairing | Win]] = {
    "pairing": {"sum-13": Pairing.SUM_13, "neighbors": Pairing.NEIGHBORS},
    "win": {"pyramid": Win.PYRAMID, "all-cards": Win.ALL_CARDS},
}


def add_rule_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--variant", default="king-tut", help=", ".join(VARIANTS))
    group = parser.add_argument_group("house rules", "each overrides the variant's value")
    for name, text in _NUMBERS.items():
        group.add_argument(f"--{name}", type=int, metavar="N", help=text)
    for name, choices in _CHOICES.items():
        group.add_argument(f"--{name}", choices=choices)
    for name, text in _SWITCHES.items():
        group.add_argument(f"--{name}", action=argparse.BooleanOptionalAction, help=text)


def chosen_house_rules(arguments: argparse.Namespace) -> dict[str, Any]:
    """The house rules that were given, by the names of `Rules`."""
    return {
        name: _CHOICES[name][value] if name in _CHOICES else value
        for name in RULE_NAMES
        if (value := getattr(arguments, name)) is not None
    }


def chosen_rules(arguments: argparse.Namespace) -> Rules:
    return find_variant(arguments.variant).rules.with_house_rules(**chosen_house_rules(arguments))
