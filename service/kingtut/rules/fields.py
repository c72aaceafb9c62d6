"""How a rule is declared: once, as a dataclass field that carries its range and its help.

The flags, the sealed state, the daily seed and the JSON shapes are all derived from these
declarations, so none of them can forget a rule.
"""

import re
from collections.abc import Mapping
from dataclasses import field, fields, is_dataclass
from enum import Enum
from functools import cache
from typing import Any, NamedTuple, TypeVar, get_args, get_origin

from kingtut.rules.errors import InvalidError, Reason, quoted

MAX_LIST_LENGTH = 16

_Parts = TypeVar("_Parts")


class RuleField(NamedTuple):
    name: str
    kind: type
    """`int`, `bool`, `str`, a `tuple` of ints, an `IntEnum`, or a dataclass of such fields."""
    default: Any
    help: str
    range: tuple[int, int] | None
    """The lowest and the highest value of an `int`, or of each in a `tuple`."""
    version: int
    """The first version of the stored formats to hold it. A later rule is unused at its default."""


def rule(default: Any, help: str, range: tuple[int, int] | None = None, *, version: int) -> Any:
    """Declare a field of a dataclass of rules."""
    return field(default=default, metadata={"help": help, "range": range, "version": version})


@cache
def declared(rules_class: type) -> tuple[RuleField, ...]:
    """The fields of a dataclass of rules, in the order of their declaration."""
    return tuple(
        RuleField(each.name, _kind(each.type), each.default, **each.metadata)
        for each in fields(rules_class)
    )


def parts_in_use(rule: Any) -> dict[str, Any]:
    """A rule that has parts, such as a challenge, less those that are at their default.

    Sealed states and daily seeds are made from this, so what it gives must never change.
    """
    values = {part: getattr(rule, part.name) for part in declared(rule.__class__)}
    return {part.name: value for part, value in values.items() if value != part.default}


def terms_in_use(rules: Any) -> frozenset[str]:
    """A term for each rule that is not at its default.

    That is its name. An enum's value follows it after a dot, and so does each part in use.
    """
    terms: set[str] = set()
    for name, value in parts_in_use(rules).items():
        terms.add(f"{name}.{value.name}" if isinstance(value, Enum) else name)
        if is_dataclass(value):
            terms.update(f"{name}.{part}" for part in terms_in_use(value))
    return frozenset(terms)


def all_terms(rules_class: type) -> frozenset[str]:
    """Every term that `terms_in_use` can give."""
    terms: set[str] = set()
    for name, kind, default, *_ in declared(rules_class):
        if issubclass(kind, Enum):
            terms.update(f"{name}.{value.name}" for value in kind if value != default)
        else:
            terms.add(name)
        if is_dataclass(kind):
            terms.update(f"{name}.{part}" for part in all_terms(kind))
    return frozenset(terms)


def _kind(annotation: Any) -> type:
    """The `X` of an annotation that is `X`, `X | None` or `X[int, ...]`."""
    if get_origin(annotation) is tuple:
        return tuple
    kind: type = (get_args(annotation) or [annotation])[0]
    return kind


@cache
def json_name(name: str) -> str:
    first, *others = name.split("_")
    return first + "".join(map(str.title, others))


def from_parts(kind: type[_Parts], name: str, parts: Mapping[str, Any]) -> _Parts:
    """The rule called `name`, such as a challenge, from a mapping of its parts."""
    known = [part.name for part in declared(kind)]  # type: ignore[arg-type]
    for given in parts:
        if given not in known:
            raise invalid_rules(
                f"{quoted(str(given))} is no part of a {name}. The parts are {', '.join(known)}.",
                field=name,
            )
    return kind(**parts)


def check_parts(rule: Any, name: str) -> None:
    """Check the type and the range of each part of the rule called `name`."""
    for part in declared(rule.__class__):
        check_type(part, getattr(rule, part.name), part_of=name)
        check_range(part, getattr(rule, part.name), part_of=name)


def check_type(rule: RuleField, value: Any, part_of: str = "") -> None:
    field = json_name(part_of or rule.name)
    if rule.kind is tuple:
        if type(value) is not tuple or any(type(each) is not int for each in value):
            raise invalid_rules(f"{rule.name} takes a list of whole numbers.", field=field)
    elif type(value) is not rule.kind and value is not rule.default:
        raise invalid_rules(
            f"{rule.name} takes a value of type {rule.kind.__name__}, not {value!r}.", field=field
        )


def check_range(rule: RuleField, value: Any, part_of: str = "") -> None:
    if not rule.range:
        return
    low, high = rule.range
    numbers = value if rule.kind is tuple else (value,)
    if len(numbers) > MAX_LIST_LENGTH:
        fault = f"{rule.name} takes up to {MAX_LIST_LENGTH} values, not {len(numbers):,}."
    elif wrong := [number for number in numbers if not low <= number <= high]:
        fault = f"{rule.name} must be from {low} to {high}, not {wrong[0]}."
    else:
        return
    if part_of:
        raise invalid_rules(f"A {part_of}'s {fault}", field=json_name(part_of))
    raise invalid_rules(fault, field=json_name(rule.name), min=str(low), max=str(high))


def invalid_rules(message: str, player_message: str = "", **metadata: str) -> InvalidError:
    """Players choose house rules too, so by default they get the message with names as words."""
    in_words = player_message or re.sub(r"(?<=[a-z])_(?=[a-z])", " ", message)
    return InvalidError(
        Reason.INVALID_RULES,
        message,
        metadata=metadata,
        player_message=in_words[0].upper() + in_words[1:],
    )
