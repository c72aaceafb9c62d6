"""The OpenAPI document is valid, and true of a real server."""

from urllib.parse import urljoin

import httpx
import pytest
from jsonschema import Draft202012Validator
from openapi_spec_validator import OpenAPIV31SpecValidator

from kingtut.generated import errors_pb2, game_service_pb2, solver_service_pb2
from kingtut.transport.reference.openapi import document
from kingtut.transport.reference.refusals import REFUSAL_EXAMPLE
from kingtut.transport.reference.schema import reference
from tests.api.direct import as_json
from tests.sandbox.support import TENANT
from tests.vectors import load

SPEC = document()
SCHEMAS = SPEC["components"]["schemas"]
POSTS = {path: item["post"] for path, item in SPEC["paths"].items() if "post" in item}
JSON = "application/json"
EXAMPLES = [
    pytest.param(path, example, id=f"{operation['operationId']}-{name}")
    for path, operation in POSTS.items()
    for name, example in operation["requestBody"]["content"][JSON]["examples"].items()
]


def faults(schema, value):
    validator = Draft202012Validator(schema | {"components": SPEC["components"]})
    return [error.message for error in validator.iter_errors(value)]


def assert_documented(response):
    request = response.request
    responses = SPEC["paths"][request.url.path][request.method.lower()]["responses"]
    documented = responses[str(response.status_code)]
    assert not faults(documented["content"][JSON]["schema"], response.json())
    if response.is_error:
        assert response.json()["error"]["details"][0]["reason"] in documented["x-reasons"]


def test_the_document_is_valid_openapi():
    assert not list(OpenAPIV31SpecValidator(SPEC).iter_errors())


def test_the_server_serves_it(server):
    assert httpx.get(server.url + "/openapi.json", trust_env=False).json() == SPEC


def test_every_call_and_reason_is_there():
    operations = [operation for item in SPEC["paths"].values() for operation in item.values()]
    assert [operation["operationId"] for operation in operations] == [
        method.name
        for module in (game_service_pb2, solver_service_pb2)
        for service in module.DESCRIPTOR.services_by_name.values()
        for method in service.methods
    ]
    reasons = [name.removeprefix("ERROR_REASON_") for name in errors_pb2.ErrorReason.keys()[1:]]
    assert SCHEMAS["ErrorReason"]["enum"] == reasons
    listed = {
        reason
        for operation in operations
        for response in operation["responses"].values()
        for reason in response.get("x-reasons", [])
    }
    assert set(reasons) - listed == {"NOT_FOUND", "METHOD_NOT_ALLOWED", "INTERNAL", "UNAVAILABLE"}
    assert {example.values[0] for example in EXAMPLES} == set(POSTS)


def test_comments_name_fields_as_json_does():
    assert "Excludes `coverPairs`." in SCHEMAS["Rules"]["properties"]["faceDown"]["description"]


def test_replies_require_what_they_always_have():
    game = SCHEMAS["Game"]
    assert set(game["properties"]) - set(game["required"]) == {
        "progress",
        "loss",
        "clock",
        "extended",
    }
    assert SCHEMAS["Clock"]["required"] == ["dealtAt", "expiresAt", "remaining"]
    for name in ("Table", "Removed"):
        assert set(SCHEMAS[name]["properties"]) - set(SCHEMAS[name]["required"]) == {"piles"}
    assert SCHEMAS["HintResponse"]["required"] == ["reason"]
    assert SCHEMAS["ReviewGameResponse"]["required"] == ["verdict", "complete"]
    assert SCHEMAS["ApplyMovesRequest"]["required"] == ["state"]


def test_a_map_is_an_object_of_strings():
    assert not faults(SCHEMAS["RulePhrase"], {"id": "rule.draw", "args": {"cards": "3"}})
    assert faults(SCHEMAS["RulePhrase"], {"id": "rule.draw", "args": {"cards": 3}})


def test_requests_require_only_a_state():
    requests = [name for name in SCHEMAS if reference().in_requests(name)]
    assert {field for name in requests for field in SCHEMAS[name].get("required", [])} == {"state"}


def test_the_server_url_keeps_a_path_prefix():
    (server,) = SPEC["servers"]
    assert urljoin("https://host/cards/openapi.json", server["url"]) == "https://host/cards/"


def test_every_enum_in_a_reply_is_open():
    api = reference()
    schemas = [SCHEMAS["ErrorInfo"]["properties"]["reason"]] + [
        SCHEMAS[name]["properties"][field.name]
        for name, message in api.messages.items()
        for field in message.fields
        if api.in_replies(name) and field.type in api.enums
    ]
    assert len(schemas) > 10
    assert not [fault for schema in schemas for fault in faults(schema, "ADDED_LATER")]


@pytest.mark.parametrize(
    ("name", "value", "valid"),
    [
        ("NewGameRequest", {}, True),
        ("NewGameRequest", {"number": "1", "daily": {}}, False),
        ("NewGameRequest", {"colour": "red"}, False),
        ("NewGameRequest", {"assistance": "ASSISTANCE_MISSPELT"}, False),
        ("Move", {"remove": {"slots": [0]}}, True),
        ("Move", {}, False),
        ("Move", {"draw": {}, "redeal": {}}, False),
        ("Event", {"moveIndex": 0, "kindAddedLater": {}}, True),
    ],
)
def test_oneofs_and_unknown_fields(name, value, valid):
    assert (not faults(SCHEMAS[name], value)) is valid


@pytest.mark.parametrize(("path", "example"), EXAMPLES)
def test_every_example_works(server, sandbox, path, example):
    body, needs_sandbox = example["value"], "kingtut sandbox" in example.get("description", "")
    assert not faults(POSTS[path]["requestBody"]["content"][JSON]["schema"], body)
    response = (
        sandbox.post(path, body, headers=TENANT) if needs_sandbox else server.post(path, body)
    )
    assert response.status_code == 200, response.text
    assert_documented(response)


def test_the_example_refusal_is_real(server):
    state = server.post("/v1/games", {"number": "1"}).json()["game"]["state"]
    moves = [{"remove": {"slots": [2]}}]
    response = server.post("/v1/games:applyMoves", {"state": state, "moves": moves})
    assert response.json() == REFUSAL_EXAMPLE
    assert_documented(response)


def test_the_variants_match_the_document(server):
    assert_documented(httpx.get(server.url + "/v1/variants", trust_env=False))
    query = {"all": True, "rulesKnown": ["waste_piles", "reserve"]}
    parameters = SPEC["paths"]["/v1/variants"]["get"]["parameters"]
    assert [each["name"] for each in parameters] == list(query)
    assert not any(faults(each["schema"], query[each["name"]]) for each in parameters)
    every = httpx.get(server.url + "/v1/variants", params=query, trust_env=False)
    assert {"giza", "apophis", "pyramid-seven"} < {each["id"] for each in every.json()["variants"]}
    assert_documented(every)


@pytest.mark.parametrize("is_open", [False, True])
def test_a_game_with_every_later_rule_matches_the_document(server, is_open):
    rules = {"reserve": 1, "cells": 1, "scoring": {"moveCost": 1}}
    deal = {"variant": "apophis", "houseRules": rules, "number": "1", "open": is_open}
    dealt = server.post("/v1/games", deal)
    state = dealt.json()["game"]["state"]
    played, refused = (
        server.post("/v1/games:applyMoves", {"state": state, "moves": as_json(moves.split())})
        for moves in ("draw store+pile0 draw pile0+pile1", "store+21 store+22")
    )
    assert (played.status_code, refused.status_code) == (200, 400)
    for response in (dealt, played, refused):
        assert_documented(response)


def test_a_timed_challenge_matches_the_document(server):
    deal = {"number": "1", "timeAllowed": "600s", "houseRules": {"challenge": {"moveLimit": 1}}}
    dealt = server.post("/v1/games", deal)
    draw = {"state": dealt.json()["game"]["state"], "moves": [{"draw": {}}]}
    lost = server.post("/v1/games:applyMoves", draw)
    assert {"clock", "progress", "loss"} <= set(lost.json()["game"])
    assert_documented(dealt)
    assert_documented(lost)


@pytest.mark.parametrize("winnable", [True, False])
def test_a_whole_game_matches_the_document(server, winnable):
    lengths = load("solutions")[0]["fewestMoves"]
    number = [length is not None for length in lengths].index(winnable) + 1
    deal = {"number": str(number), "assistance": "ASSISTANCE_FULL"}
    start = {"state": server.post("/v1/games", deal).json()["game"]["state"]}
    solved = server.post("/v1/games:solve", start | {"timeLimit": "30s"})
    played = start | {"moves": solved.json()["moves"]}
    end = server.post("/v1/games:applyMoves", played)
    assert (end.json()["game"]["status"] == "STATUS_WON") is winnable
    assert_documented(solved)
    assert_documented(end)
    assert_documented(server.post("/v1/games:hint", start))
    assert_documented(server.post("/v1/games:review", played))
