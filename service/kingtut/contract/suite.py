"""The cases, read from the YAML files in cases/.

    cases:
      - name: a refusal in deal 1
        steps:
          - NewGame: {number: "1"}
            expect: {game: {score: 0}}
          - ApplyMoves: {state: $game.state, moves: !moves $moves}
            refused: {reason: $reason, moveIndex: "0"}
        each:
          covered king: {moves: "17", reason: CARD_COVERED}
          total of 7: {moves: 23+24, reason: NOT_A_PAIR}

- `each` has rows of variables, and each row is a case.
- `over` lists the protocols that a case applies to, and `needs` its set-ups.
- `since` is the version of the API that a file, a case or one step needs.
- `expect` is a pattern for the reply, and `refused` a reason or a pattern for the refusal. A field
  that is left out may hold anything, and `null` means absent.
- `keep` names the answer, and `key` is the API key to send: `own`, `other`, `wrong` or `none`.
- `$game` is the latest reply's game, and `$NAME.field.0` a part of a variable or a kept answer.
- `steps.py` has the steps other than one call, and `values.py` the tags, such as `!moves`.
"""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

import yaml

from kingtut.contract.values import Tagged
from kingtut.remote import GRPC_WEB, PROTOCOLS

VERSIONS: tuple[str, ...] = ("1.0", "1.1", "1.2")
"""The versions of the API, oldest first. Each has all that the one before it has."""
FIRST_VERSION, LATEST_VERSION = VERSIONS[0], VERSIONS[-1]
PROTOCOL_SINCE = dict.fromkeys(PROTOCOLS, FIRST_VERSION) | dict.fromkeys(GRPC_WEB, "1.1")
"""The version that brought each protocol."""


@dataclass(frozen=True)
class Case:
    name: str
    """The file's stem, the case's name and the label of its row, as in "deals: by number [1]"."""
    steps: list[dict[str, Any]]
    variables: dict[str, Any]
    over: tuple[str, ...]
    needs: tuple[str, ...]
    since: str
    """The version of the API that first had what the case checks."""


class _Loader(yaml.SafeLoader):
    pass


def _tagged(loader: _Loader, tag: str, node: yaml.Node) -> Tagged:
    if isinstance(node, yaml.SequenceNode):
        return Tagged(tag, loader.construct_sequence(node, deep=True))
    return Tagged(tag, node.value)


_Loader.add_multi_constructor("!", _tagged)


@cache
def all_cases() -> tuple[Case, ...]:
    cases = []
    for file in sorted((files("kingtut.contract") / "cases").iterdir(), key=str):
        if file.name.endswith(".yaml"):
            content = yaml.load(file.read_bytes(), _Loader)
            defaults = {"since": content.get("since", FIRST_VERSION)}
            for entry in content["cases"]:
                cases += _rows(file.name.removesuffix(".yaml"), **defaults | entry)
    return tuple(cases)


def _rows(
    topic: str,
    name: str,
    steps: list[dict[str, Any]],
    since: str,
    each: dict[str, dict[str, Any]] | None = None,
    over: tuple[str, ...] = PROTOCOLS,
    needs: tuple[str, ...] = (),
) -> list[Case]:
    rows = {f" [{label}]": row for label, row in each.items()} if each else {"": {}}
    return [
        Case(f"{topic}: {name}{label}", steps, row, tuple(over), tuple(needs), since)
        for label, row in rows.items()
    ]
