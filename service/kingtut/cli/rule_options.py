"""The flags that choose a variant and house rules, made from the rules' own declarations."""

import argparse
import re
from collections.abc import Iterator
from dataclasses import is_dataclass
from enum import Enum
from functools import partial
from typing import Any, NamedTuple

from kingtut.rules.errors import InvalidError, quoted
from kingtut.rules.fields import RuleField, declared, invalid_rules, json_name
from kingtut.rules.rule_set import RULE_FIELDS, RULE_NAMES, Rules
from kingtut.rules.variants import VARIANTS_BY_ID, find_variant

_COMMA_OUTSIDE_BRACKETS = re.compile(r",(?![^\[\]]*\])")
_PART = re.compile(r"\s*(?P<name>[\w-]+)\s*[=:](?P<value>.*)", re.DOTALL)
_NUMBER = re.compile(r"\s*-?\d{1,9}\s*")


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
    choice = RuleChoice(
        arguments.variant, {name: value for name, value in given.items() if value is not None}
    )
    if (fault := _fault(choice)) and (flags := " ".join(_flags_to_add(choice))):
        raise invalid_rules(f"{fault.message} Add {flags}.")
    return choice


def chosen_rules(arguments: argparse.Namespace) -> Rules:
    return rule_choice(arguments).rules


def _fault(choice: RuleChoice) -> InvalidError | None:
    try:
        _ = choice.rules
    except InvalidError as error:
        return error
    return None


def _flags_to_add(choice: RuleChoice) -> Iterator[str]:
    """A flag for each number of the variant that does not go with the flags that were given."""
    while (fault := _fault(choice)) and "min" in fault.metadata:
        name = next(name for name in RULE_NAMES if json_name(name) == fault.metadata["field"])
        if name in choice.house_rules:
            return
        low, high = fault.metadata["min"], fault.metadata["max"]
        yield f"--{_dashed(name)} {low if low == high else 'N'}"
        choice = RuleChoice(choice.variant, choice.house_rules | {name: int(low)})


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
        if any(part.kind is tuple for part in declared(rule.kind)):
            help += ". A list is written 50/35/20, and no part at all is written none"
        return {"type": partial(_read_parts, rule.kind), "metavar": "PART=N,...", "help": help}
    return {"metavar": "TEXT", "help": rule.help}


def _one_of(values: dict[str, Enum], text: str) -> Enum:
    if text not in values:
        raise argparse.ArgumentTypeError(f"choose {' or '.join(values)}, not {quoted(text)}.")
    return values[text]


def _read_parts(kind: type, text: str) -> Any:
    """Read `layout-card=1,win=50/35/20`, or the API's `{"layoutCard": 1, "win": [50, 35, 20]}`."""
    parts = {part.name.replace("_", ""): part for part in declared(kind)}
    entries = text.strip().strip("{}").replace('"', "").strip()
    values = {}
    has_no_parts = text.replace(" ", "") in ("{}", "none")
    for entry in [] if has_no_parts else _COMMA_OUTSIDE_BRACKETS.split(entries):
        match = _PART.fullmatch(entry)
        part = match and parts.get(re.sub("[-_]", "", match["name"].lower()))
        if not match or not part or part.name in values:
            names = ", ".join(_dashed(part.name) for part in parts.values())
            lists = [part.name for part in parts.values() if part.kind is tuple]
            raise argparse.ArgumentTypeError(
                f"cannot use {quoted(entry)}. Write PART=NUMBER, once for each part "
                f"that is wanted of {names}."
                + (f" Write a list as {lists[-1]}=50/35/20." if lists else "")
            )
        values[part.name] = _read_value(part, match["value"].strip())
    try:
        return kind(**values)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _read_value(part: RuleField, text: str) -> int | tuple[int, ...]:
    if part.kind is int:
        words, wanted = [text], "a whole number"
    else:
        listed = text.removeprefix("[").removesuffix("]").strip()
        words, wanted = re.split("[/,]", listed) if listed else [], "a list such as 50/35/20"
    if not all(map(_NUMBER.fullmatch, words)):
        raise argparse.ArgumentTypeError(
            f"{_dashed(part.name)} takes {wanted}, not {quoted(text)}."
        )
    return int(text) if part.kind is int else tuple(map(int, words))


def _dashed(name: str) -> str:
    return name.lower().replace("_", "-")
