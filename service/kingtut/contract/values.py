"""The values that cases are written in: variables, shorthands, and patterns for replies."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from kingtut.rules.moves import Move
from kingtut.shapes import move_json


class MismatchError(Exception):
    """The server's answer is not what the case expects."""


@dataclass(frozen=True)
class Tagged:
    """A YAML value with a tag, as in `!moves draw 21+27`."""

    tag: str
    value: Any


def _altered(token: str) -> str:
    middle = len(token) // 2
    return (
        token[:middle] + ("B" if token[middle : middle + 1] == "A" else "A") + token[middle + 1 :]
    )


def _later(time: str, seconds: float) -> str:
    return (datetime.fromisoformat(time) + timedelta(seconds=seconds)).isoformat()


SHORTHANDS: dict[str, Callable[[Any], Any]] = {
    "cards": lambda text: [card.strip("-") for card in text.split()],
    "moves": lambda text: [move_json(Move.parse(move)) for move in text.split()],
    "move": lambda text: move_json(Move.parse(text)),
    "times": lambda pair: pair[0] * pair[1],
    "join": "".join,
    "text": lambda parts: "".join(parts).encode(),
    "hex": bytes.fromhex,
    "altered": _altered,
    "later": lambda pair: _later(*pair),
    "halved": lambda token: token[: len(token) // 2],
    "anonymous": lambda game: {name: game[name] for name in game if name not in ("id", "state")},
}


def _includes(expected: list[Any], actual: Any) -> bool:
    if not isinstance(actual, list):
        return False
    left = list(actual)
    for wanted in expected:
        index = next((i for i, item in enumerate(left) if fits(wanted, item)), None)
        if index is None:
            return False
        del left[index]
    return True


PATTERNS: dict[str, Callable[[Any, Any], bool]] = {
    "includes": _includes,
    "any-order": lambda items, actual: _includes(items, actual) and len(items) == len(actual),
    "starts": lambda items, actual: isinstance(actual, list) and fits(items, actual[: len(items)]),
    "length": lambda count, actual: isinstance(actual, list) and len(actual) == int(count),
    "between": lambda ends, actual: type(actual) is int and ends[0] <= actual <= ends[1],
    "matches": lambda regex, actual: isinstance(actual, str) and bool(re.search(regex, actual)),
    "all-of": lambda patterns, actual: all(fits(pattern, actual) for pattern in patterns),
    "one-of": lambda choices, actual: any(fits(choice, actual) for choice in choices),
    "none-of": lambda choices, actual: (
        actual is not None and not any(fits(choice, actual) for choice in choices)
    ),
}


def resolve(value: Any, variables: Mapping[str, Any]) -> Any:
    """`value` with its variables looked up and its shorthands written out."""
    if isinstance(value, dict):
        return {resolve(name, variables): resolve(item, variables) for name, item in value.items()}
    if isinstance(value, list):
        return [resolve(item, variables) for item in value]
    if isinstance(value, Tagged):
        inner = resolve(value.value, variables)
        return SHORTHANDS[value.tag](inner) if value.tag in SHORTHANDS else Tagged(value.tag, inner)
    if isinstance(value, str) and value.startswith("$"):
        found: Any = variables
        for name in value[1:].split("."):
            try:
                found = found[int(name) if name.isdigit() else name]
            except (LookupError, TypeError):
                raise MismatchError(f"An earlier reply has no {value[1:]}.") from None
        return found
    return value


def differences(expected: Any, actual: Any, path: str = "") -> Iterator[tuple[str, Any, Any]]:
    """Where `actual` does not fit. A field left out of `expected` is free; None is absent."""
    if isinstance(expected, Tagged):
        if not PATTERNS[expected.tag](expected.value, actual):
            yield path, expected, actual
    elif isinstance(expected, dict) and isinstance(actual, dict):
        for name, item in expected.items():
            yield from differences(item, actual.get(name), f"{path}.{name}".lstrip("."))
    elif isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        for index, item in enumerate(expected):
            yield from differences(item, actual[index], f"{path}[{index}]")
    elif type(expected) is not type(actual) or expected != actual:
        yield path, expected, actual


def fits(expected: Any, actual: Any) -> bool:
    return not any(differences(expected, actual))


def require(expected: Any, actual: Any) -> None:
    found = list(differences(expected, actual))
    if found:
        lines = [
            f"{path or 'reply'}\n  expected: {shown(wanted)}\n  actual:   {shown(got)}"
            for path, wanted, got in found[:5]
        ]
        more = [f"and {len(found) - 5} more differences"] if len(found) > 5 else []
        raise MismatchError("\n".join(lines + more))


def shown(value: Any, limit: int = 600) -> str:
    """A value on one line, with control characters escaped."""
    if value is None:
        return "(absent)"
    if isinstance(value, Tagged):
        return f"({value.tag}) {shown(value.value, limit)}"
    text = repr(value) if isinstance(value, bytes) else json.dumps(value, default=shown)
    return text if len(text) <= limit else f"{text[:limit]}…"
