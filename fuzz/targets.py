"""Each target feeds bytes to one parser. The result must be right, or a clean refusal."""

import argparse
import json
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple
from unicodedata import normalize

from google.protobuf.json_format import ParseDict

from kingtut import ALL_VARIANTS, KingTutError, Move, Rules, deal, play
from kingtut.api.calls import CALLS
from kingtut.api.config import Config
from kingtut.api.search import Search
from kingtut.cli.rule_options import RuleChoice, add_rule_options, rule_choice
from kingtut.cli.solve.narration import picture
from kingtut.cli.solve.reading.files import read_games
from kingtut.cli.solve.reading.games import WrittenGame
from kingtut.generated.game_service_pb2 import ApplyMovesRequest, ApplyMovesResponse
from kingtut.remote.schema import from_binary
from kingtut.rules.cards import FULL_DECK, names
from kingtut.rules.deals import MAX_DEAL_NUMBER, parse_deal_number, parse_deck
from kingtut.rules.layout import MAX_COVERS, MAX_LINE_WIDTH, MAX_LINES, MAX_SLOTS
from kingtut.shapes import rules_json
from kingtut.transport.protojson.reader import read_json
from kingtut.transport.protojson.writer import write_binary, write_json
from kingtut.transport.statuses import grpc_details, status_of
from kingtut.trust.keys import Keyring
from kingtut.trust.sealing import seal, unseal
from kingtut.trust.tickets import Clock, Ticket

_CONFIG = Config(Keyring([bytes(32)]), daily_secret=bytes(32), allow_as_tenant=True)
_CALLS = {call.name: call for call in CALLS}
_FIRST = deal(number=1)
_TOKEN = seal(_CONFIG.keyring, Ticket("king-tut", 3, 1, game_id=bytes(16)), _FIRST)
_LIMITED_TOKEN = seal(
    _CONFIG.keyring,
    Ticket("king-tut", 3, 1, game_id=bytes(16), tenant="nile", clock=Clock(0, 60_000)),
    deal(_FIRST.rules.with_house_rules(passes=1, challenge={"move_limit": 9}), number=1),
)
_DECK = " ".join(_FIRST.pyramid + _FIRST.stock)
_TABLE_RULES = {"rows": 2, "reserve": 2, "cells": 2, "waste_piles": 3, "passes": 2}
_TABLE = play(deal(RuleChoice("", _TABLE_RULES).rules, number=1), "draw")
_SCORING = {"start": 9, "layoutCard": 1, "rows": [40, 0], "moveCost": 1, "win": [50, 35]}
_POSITIONS = [
    {"pyramid": _FIRST.pyramid, "stock": _FIRST.stock, "passNumber": 2, "moveCount": 9},
    {"houseRules": {"rows": 2, "autoKings": True}, "pyramid": ["KS", "6H", ""], "waste": ["7c"]},
    {"variant": "cheops", "houseRules": {"rows": 1}, "pyramid": ["10♠"], "stock": ["9H"]},
    {
        "houseRules": {"layout": "b/a.a", "challenge": {"rank": 13, "count": 4, "moveLimit": 2}},
        "pyramid": ["6H", "7C", "KS"],
        "stock": ["KD"],
    },
    {
        "houseRules": _TABLE_RULES | {"scoring": _SCORING},
        "pyramid": ["KS", "6H", "2C", "", "JD", "", "KH"],
        "stock": ["7C", "9S"],
        "piles": [{"cards": ["KD", "4H"]}, {}, {"cards": ["KC"]}],
    },
]
_PARTLY_KNOWN = {
    "houseRules": {"autoKings": True},
    "pyramid": ["??", *_FIRST.pyramid[1:]],
    "stock": [card for card in _FIRST.stock[:-2] if card not in ("4H", "9C")] + ["??", "??"],
    "removed": ["4H", "9C"],
}
_MOVES = [{"draw": {}}, {"remove": {"slots": [0], "waste": True}}, {"redeal": {}}]
_TABLE_MOVES = [{"store": {"slots": [1]}}, {"draw": {}}, {"remove": {"slots": [5], "piles": [0]}}]
_RULE_FLAGS = argparse.ArgumentParser(exit_on_error=False)
add_rule_options(_RULE_FLAGS)


def deck(data: bytes) -> None:
    cards = parse_deck(data.decode(errors="replace"), 1)
    assert Counter(cards) == Counter(FULL_DECK)
    assert parse_deck("".join(names(cards)), 1) == cards


def deck_file(data: bytes) -> None:
    """Under the rules of the first release."""
    _games(data, RuleChoice("", {"rows": 2}))


def table_file(data: bytes) -> None:
    """With piles, a reserve and cells. The picture of a game that was read reads as the same."""
    choice = RuleChoice("", _TABLE_RULES)
    for game in _games(data, choice):
        if game.table.rules == choice.rules:
            (again,) = _games("\n".join(picture(game.table)).encode(), choice)
            assert again.table == game.table._replace(move_count=0)


def _games(data: bytes, choice: RuleChoice) -> list[WrittenGame]:
    """A file gives the same games, whether it arrives whole or a few characters at a time."""
    text = normalize("NFKC", data.decode(errors="replace"))
    pieces = (text[start : start + 7] for start in range(0, len(text), 7))
    games = list(read_games([text], choice))
    assert games == list(read_games(pieces, choice))
    return [game for game in games if isinstance(game, WrittenGame)]


def scoring(data: bytes) -> None:
    """The flag's text. An accepted scoring reads as the same from the API's JSON of it."""
    try:
        rules = _rules_with_scoring(data.decode(errors="replace"))
    except argparse.ArgumentError:
        return
    if written := rules_json(rules).get("scoring"):
        assert _rules_with_scoring(json.dumps(written, indent=1)) == rules


def _rules_with_scoring(text: str) -> Rules:
    return rule_choice(_RULE_FLAGS.parse_args([f"--scoring={text}"])).rules


def move(data: bytes) -> None:
    """A move in short notation reads back as itself, and is played or refused."""
    parsed = Move.parse(data.decode(errors="replace"))
    assert Move.parse(str(parsed)) == parsed
    play(_TABLE, parsed, [])


def layout(data: bytes) -> None:
    """An accepted picture is within the capacities, reads back as itself, and can be played."""
    text = data.decode(errors="replace")
    rules = Rules(decks=2, cover_pairs=True, layout=text)
    slots = rules.level.layout.slots
    assert len(slots) == sum(map(str.isalpha, text)) <= MAX_SLOTS
    for slot in slots:
        assert slot.x < MAX_LINE_WIDTH and slot.y < MAX_LINES and len(slot.covered_by) <= MAX_COVERS
    again = Rules(decks=2, cover_pairs=True, layout=rules.layout)
    assert (again, again.level.layout.slots) == (rules, slots)
    start = deal(rules, number=1)
    try:
        for legal in start.legal_moves[:3]:
            play(start, legal, [])
    except KingTutError as error:
        raise AssertionError("a legal move was refused") from error


def deal_number(data: bytes) -> None:
    text = data.decode(errors="replace")
    assert (
        1 <= parse_deal_number(text) == int("".join(filter(str.isdigit, text))) <= MAX_DEAL_NUMBER
    )


def token(data: bytes) -> None:
    text = data.decode(errors="replace")
    unseal(_CONFIG.keyring, text)
    assert text == _TOKEN, "a forged token opened"


def position(data: bytes) -> None:
    """Binary ApplyMoves. A state that the server gives out must be one that it takes back."""
    call = _CALLS["ApplyMoves"]
    reply = call.handle(_CONFIG, call.parse(data), "")
    assert not isinstance(reply, Search)
    state = ApplyMovesResponse.FromString(write_binary(reply, call.method.output_type)).game.state
    try:
        again = call.handle(_CONFIG, ApplyMovesRequest(state=state), "")
    except KingTutError as error:
        raise AssertionError("the server refused its own state") from error
    assert not isinstance(again, Search)
    assert again["game"] == reply["game"]


def rest(data: bytes) -> None:
    """A byte that picks the call, then its JSON body. The reply must say the same in binary."""
    call = CALLS[sum(data[:1]) % len(CALLS)]
    reply = call.handle(_CONFIG, read_json(data[1:], call.request_type), "nile")
    if not isinstance(reply, Search):
        binary = write_binary(reply, call.method.output_type)
        assert json.loads(write_json(reply)) == from_binary(call.name, binary)


def _body(name: str, **fields: object) -> bytes:
    return bytes([CALLS.index(_CALLS[name])]) + json.dumps(fields).encode()


class Target(NamedTuple):
    parse: Callable[[bytes], None]
    seeds: list[bytes]

    def run(self, data: bytes) -> None:
        try:
            self.parse(data)
        except KingTutError as error:
            # The refusal must fit in a gRPC trailer, and on one line.
            assert error.message.isprintable()
            assert len(grpc_details(status_of(error))) < 2000


_STATES = [{"sealed": _TOKEN}, *({"position": each} for each in _POSITIONS)]
_SYMBOLS = str.maketrans({"T": "10", "H": "♥\ufe0f", " ": ",\r\n"})

TARGETS = {
    "deck": Target(deck, [_DECK.encode(), _DECK.translate(_SYMBOLS).lower().encode()]),
    "deck-file": Target(
        deck_file,
        [
            b"Game #1\r\n 6\r\n7 --  # note\r\nStock: K 10\r\nWaste:\r\n3\r\nPass 2",
            f"id,deck\n1,{_DECK}\n".encode(),
            json.dumps([{"state": {"position": _POSITIONS[1]}}], indent=1).encode(),
        ],
    ),
    "table-file": Target(
        table_file,
        [
            b"KS\n6H 2C\nReserve: -- JD\nCells: -- KH\nStock: 7C 9S\n"
            b"Pile 1: KD 4H\nPile 2:\nPile 3: KC",
            b"Pyramid: K 6 -- 7 -- K --\nStock: 2\nWaste 1: J\nWaste 2: none\nWaste 3: K\nPass 2",
            f"pyramid,reserve,stock\n{_DECK}\n".encode(),
            json.dumps(_POSITIONS[-1]).encode(),
        ],
    ),
    "scoring": Target(scoring, [b"layout-card=1,win=50/35/20", json.dumps(_SCORING).encode()]),
    "move": Target(move, [b"store+pile2", b"3+pile1", b"Waste + Stock", b"redeal"]),
    "layout": Target(
        layout,
        [
            b" b \r\na a\n\na",
            *(each.rules.level.layout.picture.encode() for each in ALL_VARIANTS.values()),
        ],
    ),
    "deal-number": Target(deal_number, [b"#ms12,345", b"37500 08804 09348 91520"]),
    "token": Target(token, [_TOKEN.encode()]),
    "position": Target(
        position,
        [
            ParseDict({"state": state, "moves": moves}, ApplyMovesRequest()).SerializeToString()
            for state in _STATES
            for moves in ([], _MOVES[:1], _MOVES, _TABLE_MOVES)
        ],
    ),
    "rest": Target(
        rest,
        [
            _body("NewGame", number=1, houseRules={"win": "WIN_PYRAMID"}, playerId="é", open=True),
            _body("NewGame", deck=_DECK, variant="Dark Pyramid", assistance=3),
            _body("NewGame", daily={"date": "2026-01-01"}, winnable=True),
            _body("NewGame", variant="apophis", houseRules={"cells": 1, "scoring": _SCORING}),
            _body("ListVariants", rulesKnown=["layout", "waste_piles", "reserve"]),
            _body("ApplyMoves", state=_STATES[-1], moves=_TABLE_MOVES),
            _body("NewGame", fair=True, difficulty="DIFFICULTY_EASY"),
            _body("NewGame", seed="level-17", houseRules={"rows": 2}),
            _body(
                "ExtendGame",
                state={"sealed": _LIMITED_TOKEN},
                expiresAt="1970-01-31T12:00:00.5+01:00",
                moveLimit=14,
                passes=4,
            ),
            _body("RateDeal", state=_STATES[0], timeLimit="0.5s", asTenant=False),
            *(
                _body(name, state={"position": _PARTLY_KNOWN})
                for name in ("Hint", "RateMoves", "GetGame")
            ),
            _body("Solve", state=_STATES[0], goal="GOAL_WIN", timeLimit="0.5s"),
            *(_body("ApplyMoves", state=state, moves=_MOVES[:1]) for state in _STATES),
            *(_body("ReviewGame", state=state, moves=_MOVES) for state in _STATES),
        ],
    ),
}
