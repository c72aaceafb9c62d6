"""`kingtut check` fails a server that is wrong, and passes one that is only different."""

import base64
import re

import pytest

from kingtut.cli import main
from kingtut.generated.game_service_pb2 import ApplyMovesResponse, NewGameRequest
from tests.contract.proxies import editing, grpc_proxy, http_proxy, replacing


def dropping(name):
    return {"reply": editing(lambda value: value.pop(name, None))}


def changing(name, change):
    def edit(value):
        if name in value:
            value[name] = change(value[name])

    return {"reply": editing(edit)}


def allowing_cover_pairs():
    """The server plays by a house rule that nobody asked for, and denies it."""
    request = replacing(b'"houseRules": {}', b'"houseRules": {"coverPairs": true}')
    return {"request": request, **changing("coverPairs", lambda _: False)}


def lying_reason(value):
    info = base64.b64decode(value + "==").replace(b"CARD_COVERED", b"CARD_BLOCKED")
    return base64.b64encode(info).decode()


def spoiled_keys(keys):
    return [key | {"x": key["x"][::-1]} for key in keys]


FAULTS = {
    "allows cover pairs": (
        "rest",
        allowing_cover_pairs(),
        "king-tut 1, stuck",
        "legalMoves",
    ),
    "gives a pass too many": (
        "rest",
        {"request": replacing(b'"passes": 2', b'"passes": 3')},
        "[last pass]",
        'expected: {"reason": "NO_PASSES_LEFT"',
    ),
    "scores a point more": (
        "connect-json",
        changing("score", lambda n: n + 1),
        "reply to deal 1",
        "score",
    ),
    "is never stuck": (
        "rest",
        {"reply": replacing(b"STATUS_STUCK", b"STATUS_PLAYING")},
        "stuck waits",
        'expected: "STATUS_STUCK"\n actual: "STATUS_PLAYING"',
    ),
    "accepts any pair": (
        "rest",
        {"request": replacing(b"[23, 24]", b"[23, 26]")},
        "total of 7",
        "actual: a reply",
    ),
    "shows face-down cards": ("rest", {"reply": replacing(b'"??"', b'"KS"')}, "unseen", '"??"'),
    "drops a field at its default": (
        "rest",
        dropping("stockTop"),
        "reply to deal 1",
        "game.table.stockTop",
    ),
    "drops a message": ("connect-json", dropping("deal"), "reply to deal 1", "actual: (absent)"),
    "drops the game": ("rest", dropping("game"), "undo", "no dealt.game.state"),
    "drops the move index": ("rest", dropping("moveIndex"), "ninth draw", 'expected: "8"'),
    "drops the details": ("rest", dropping("details"), "ninth draw", 'expected: "STOCK_EMPTY"'),
    "writes numbers as text": (
        "rest",
        changing("score", str),
        "reply to deal 1",
        "not of type int",
    ),
    "changes a reason": (
        "rest",
        {"reply": replacing(b"CARD_COVERED", b"NOT_A_PAIR")},
        "covered king",
        'expected: "CARD_COVERED"\n actual: "NOT_A_PAIR"',
    ),
    "changes a reason in Connect": (
        "connect-json",
        changing("value", lying_reason),
        "covered king",
        "CARD_BLOCKED",
    ),
    "changes a code": (
        "connect",
        {"reply": replacing(b"failed_precondition", b"invalid_argument")},
        "covered king",
        'actual: "INVALID_ARGUMENT"',
    ),
    "publishes another key": ("rest", changing("keys", spoiled_keys), "signed", "No key"),
    "lists stores first": (
        "rest",
        changing("legalMoves", lambda moves: sorted(moves, key=lambda move: "store" not in move)),
        "a cell, won",
        "legalMoves",
    ),
    "spells out piles that a game lacks": (
        "rest",
        changing("table", lambda table: {"piles": []} | table),
        "has none of their fields",
        "game.table.piles",
    ),
    "hints in circles": (
        "rest",
        changing("move", lambda _: {"redeal": {}}),
        "wins an open game",
        "one-of",
    ),
}


def check(capsys, *arguments):
    status = main(["check", *arguments])
    return status, re.sub(" +", " ", capsys.readouterr().out)


@pytest.mark.parametrize("fault", FAULTS)
def test_a_server_fails_that(server, capsys, fault):
    protocol, changes, case, told = FAULTS[fault]
    with http_proxy(server, **changes) as url:
        status, output = check(capsys, url, "--protocol", protocol, "--match", case)
    assert status == 1
    assert told in output


def drawing_two(body):
    request = NewGameRequest(house_rules={"draw_count": 2}, number="1").SerializeToString()
    return request if body == NewGameRequest(number="1").SerializeToString() else body


def without_events(body):
    if b"4H" not in body or b"4D" not in body:
        return body
    return ApplyMovesResponse(game=ApplyMovesResponse.FromString(body).game).SerializeToString()


@pytest.mark.parametrize(
    ("changes", "case", "told"),
    [
        ({"request": drawing_two}, "a draw turns three", 'actual: ["4H", "AC"]'),
        ({"reply": without_events}, "a draw turns three", "actual: []"),
        ({"reply": replacing(b"CARD_COVERED", b"CARD_BLOCKED")}, "covered king", "CARD_BLOCKED"),
    ],
    ids=["breaks a rule", "drops a field", "changes a reason"],
)
def test_a_grpc_server_fails_that(server, capsys, changes, case, told):
    with grpc_proxy(server) as url:
        assert check(capsys, url, "--match", case)[0] == 0
    with grpc_proxy(server, **changes) as url:
        status, output = check(capsys, url, "--match", case)
    assert status == 1
    assert told in output


def turn_of(move):
    return ["remove", "store", "draw", "redeal"].index(*move)


def differently(value):
    """Other words, tokens and orders, and a field from the future."""
    if "sealed" in value:
        value["sealed"] = "v2." + value["sealed"]
    if "message" in value:
        value["message"] = f"Sorry! {value['message'].swapcase()} {value['message']}"
    if "legalMoves" in value:
        value["legalMoves"].reverse()
        value["legalMoves"].sort(key=turn_of)
        value["mood"] = {"sunny": True}
    if "ratings" in value:
        value["ratings"].reverse()
        value["ratings"].sort(key=lambda rating: turn_of(rating["move"]))
    if "remove" in value:
        value["remove"]["slots"].reverse()
        value["remove"].get("piles", []).reverse()
    if str(value.get("kind")).startswith("SLOT_KIND"):
        value["x"], value["y"] = 2 * value["x"], value["y"] + 1


@pytest.mark.parametrize("cases", ["solver:", pytest.param("", marks=pytest.mark.system)])
def test_a_different_but_correct_server_passes(server, capsys, cases):
    with http_proxy(server, request=replacing(b'"v2.', b'"'), reply=editing(differently)) as url:
        status, output = check(capsys, url, "--protocol", "rest", "--match", cases)
    assert status == 0, output
