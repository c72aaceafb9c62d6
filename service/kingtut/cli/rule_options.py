"""The flags that choose a variant and house rules, made from the rules' own declarations."""

import argparse
import re
from collections.abc import Callable
from dataclasses import is_dataclass
from enum import Enum
from functools import partial
from typing import Any, NamedTuple

from kingtut.rules.errors import quoted
from kingtut.rules.fields import RuleField, declared, invalid_rules
from kingtut.rules.rule_set import RULE_FIELDS, RULE_NAMES, Rules
from kingtut.rules.variants import VARIANTS_BY_ID, find_variant


class RuleChoice(NamedTuple):
    """What the flags said."""

    variant: str
    """Blank if none was named."""
    house_rules: dict[str, Any]

    @property
    def rules(self) -> Rules:
        return find_variant(self.variant).rules.with_house_rules(**self.house_rules)

    def joined_with(self, variant: str, house_rules: dict[str, Any]) -> Rules:
        """The rules of a game that states some of its own. The flags must not contradict it."""
        if variant and self.variant and find_variant(variant) != find_variant(self.variant):
            raise invalid_rules(f"The game's variant is {quoted(variant)}, against --variant.")
        variant = variant or self.variant
        rules = RuleChoice(variant, self.house_rules | house_rules).rules
        by_flags = RuleChoice(variant, house_rules | self.house_rules).rules
        for name in RULE_NAMES:
            if getattr(rules, name) != getattr(by_flags, name):
                raise invalid_rules(f"The game's house rules are against --{_dashed(name)}.")
        return rules


def add_rule_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--variant", default="", help=f"{', '.join(VARIANTS_BY_ID)} (default: {find_variant().id})"
    )
    group = parser.add_argument_group("house rules", "each overrides the variant's value")
    for rule in RULE_FIELDS:
        group.add_argument(f"--{_dashed(rule.name)}", **_option(rule))


def rule_choice(arguments: argparse.Namespace) -> RuleChoice:
    given = {name: getattr(arguments, name) for name in RULE_NAMES}
    return RuleChoice(
        arguments.variant, {name: value for name, value in given.items() if value is not None}
    )


def chosen_rules(arguments: argparse.Namespace) -> Rules:
    return rule_choice(arguments).rules


def _option(rule: RuleField) -> dict[str, Any]:
    """The settings of a rule's flag, for `add_argument`."""
    if rule.kind is bool:
        return {"action": argparse.BooleanOptionalAction, "help": rule.help}
    if rule.kind is int:
        limits = " ({} to {})".format(*rule.range) if rule.range else ""
        return {"type": int, "metavar": "N", "help": rule.help + limits}
    if issubclass(rule.kind, Enum):
        values = {_dashed(value.name): value for value in rule.kind}
        metavar = f"{{{','.join(values)}}}"
        return {"type": partial(_one_of, values), "metavar": metavar, "help": rule.help}
    if is_dataclass(rule.kind):
        parts = "; ".join(f"{_dashed(part.name)}: {part.help}" for part in declared(rule.kind))
        help = f"{rule.help}. The parts are {parts}"
        return {"type": _reader_of_parts(rule.kind), "metavar": "PART=N,...", "help": help}
    return {"metavar": "TEXT", "help": rule.help}


def _one_of(values: dict[str, Enum], text: str) -> Enum:
    if text not in values:
        raise argparse.ArgumentTypeError(f"choose {' or '.join(values)}, not {quoted(text)}.")
    return values[text]


def _reader_of_parts(kind: type) -> Callable[[str], Any]:
    """Reads `rank=1,count=4,move-limit=20`, with names in any of the API's spellings too."""
    names = {part.name.replace("_", ""): part.name for part in declared(kind)}

    def read(text: str) -> Any:
        values = {}
        for entry in text.strip("{} ").replace('"', "").split(","):
            match = re.fullmatch(r"\s*([\w-]+)\s*[=:]\s*(\d{1,9})\s*", entry)
            name = match and names.get(re.sub("[-_]", "", match[1].lower()))
            if not match or not name or name in values:
                raise argparse.ArgumentTypeError(
                    f"cannot use {quoted(entry)}. Write PART=NUMBER, once for each part "
                    f"that is wanted of {', '.join(map(_dashed, names.values()))}."
                )
            values[name] = int(match[2])
        try:
            return kind(**values)
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return read


def _dashed(name: str) -> str:
    return name.lower().replace("_", "-")
