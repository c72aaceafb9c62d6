"""Who holds the rules for the terminal game: the built-in engine, or a server."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Self

from kingtut.cli.play.view import View
from kingtut.generated import game_pb2
from kingtut.remote.base import Adapter, BadReplyError, RefusalError, UnreachableError
from kingtut.rules.deals import deal
from kingtut.rules.errors import KingTutError
from kingtut.rules.moves import Move
from kingtut.rules.play import play
from kingtut.rules.position import Position
from kingtut.rules.rule_set import house_rules_between, values_in_use
from kingtut.rules.variants import VARIANTS_BY_ID, find_variant
from kingtut.shapes import enum_json, game_json, house_rules_json, move_from_json, move_json
from kingtut.solver import Difficulty, fair_deck, hint, winnable_deck

_UNKNOWN_RULE = re.compile(r"No house rule has field number (\d+)\.")
"""How a released server refuses a later rule over gRPC, where fields have no names."""


@dataclass(frozen=True)
class Order:
    """What to deal."""

    variant: str
    house_rules: dict[str, Any] = field(default_factory=dict)
    number: int | None = None
    daily: str | None = None
    """A date, or "" for today."""
    winnable: bool = False
    difficulty: Difficulty | None = None
    fair: bool = False

    @classmethod
    def like(cls, view: View) -> Self:
        """Another game under the same rules, though its variant may be a later server's."""
        if variant := VARIANTS_BY_ID.get(view.variant):
            return cls(
                variant.id, house_rules_between(variant.rules, view.rules), fair=view.is_fair
            )
        return cls(view.variant, values_in_use(view.rules), fair=view.is_fair)


class Engine:
    def deal(self, order: Order) -> View:
        variant = find_variant(order.variant)
        rules = variant.rules.with_house_rules(**order.house_rules)
        deck = None
        if order.fair or order.winnable or order.difficulty:
            deck = (fair_deck if order.fair else winnable_deck)(rules, order.difficulty)
        return self._view(variant.id, deal(rules, number=order.number, deck=deck), order.fair)

    def play(self, view: View, move: Move) -> View:
        return self._view(view.variant, play(view.state, move), view.is_fair)

    def hint(self, view: View) -> tuple[Move | None, str]:
        advice = hint(view.state)
        return advice.move, advice.reason.name

    def _view(self, variant: str, position: Position, is_fair: bool) -> View:
        game = {"state": position, "variant": variant, "deal": {"fair": is_fair}}
        return View.of(game_json(position) | game)


class Server:
    """Every failure is a `KingTutError`, as the engine's are."""

    def __init__(self, adapter: Adapter, api_key: str | None) -> None:
        self._adapter = adapter
        self._api_key = api_key

    def deal(self, order: Order) -> View:
        request = {
            "variant": order.variant,
            "houseRules": house_rules_json(order.house_rules),
            "number": order.number and str(order.number),
            "daily": None if order.daily is None else {"date": order.daily},
            "winnable": order.winnable,
            "difficulty": order.difficulty and enum_json(order.difficulty),
            "fair": order.fair,
        }
        view = self._game("NewGame", {name: value for name, value in request.items() if value})
        _check_dealt_as_asked(order, view)
        return view

    def resume(self, token: str) -> View:
        return self._game("GetGame", {"state": {"sealed": token}})

    def play(self, view: View, move: Move) -> View:
        return self._game("ApplyMoves", {"state": view.state, "moves": [move_json(move)]})

    def hint(self, view: View) -> tuple[Move | None, str]:
        with _failures_as_refusals():
            reply = self._adapter.call("Hint", {"state": view.state}, self._api_key)
        move = move_from_json(reply["move"]) if "move" in reply else None
        return move, str(reply["reason"]).removeprefix("HINT_REASON_")

    def _game(self, method: str, request: dict[str, Any]) -> View:
        with _failures_as_refusals():
            return View.of(self._adapter.call(method, request, self._api_key)["game"])


def _check_dealt_as_asked(order: Order, dealt: View) -> None:
    """A server, or a proxy in front of it, may drop the fields that it does not know."""
    if order.fair and not dealt.is_fair:
        raise _not_known("fair")
    asked = dealt.rules.with_house_rules(**order.house_rules)
    for name in order.house_rules:
        if getattr(dealt.rules, name) != getattr(asked, name):
            raise _not_known(name)


def _not_known(name: str) -> KingTutError:
    flag = name.replace("_", "-")
    return KingTutError("INVALID_RULES", f"The server does not know --{flag}. It needs an update.")


@contextmanager
def _failures_as_refusals() -> Iterator[None]:
    try:
        yield
    except RefusalError as error:
        if error.reason == "API_KEY_REQUIRED":
            raise KingTutError(error.reason, "The server wants a valid --api-key.") from None
        number = _UNKNOWN_RULE.fullmatch(error.message)
        if number and (rule := game_pb2.Rules.DESCRIPTOR.fields_by_number.get(int(number[1]))):
            raise _not_known(rule.name) from None
        raise KingTutError(error.reason, _one_line(error.message or error.code.name)) from None
    except UnreachableError as error:
        raise KingTutError("UNAVAILABLE", _one_line(str(error))) from None
    except (BadReplyError, KeyError) as error:
        message = f"The answer is not that of a King Tut service: {error}"
        raise KingTutError("UNAVAILABLE", _one_line(message)) from None


def _one_line(text: str) -> str:
    return "".join(c if c.isprintable() else " " for c in text)
