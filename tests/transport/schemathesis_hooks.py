"""Loaded by schemathesis in test_openapi_fuzz.py."""

import functools

import httpx
import schemathesis

SMALL_POSITION = {"houseRules": {"rows": 2}, "pyramid": ["KS", "6H", "7C"], "stock": ["AS", "QD"]}


@functools.cache
def sealed_state(url):
    deal = {"number": "1", "assistance": "ASSISTANCE_FULL"}
    response = httpx.post(url.rstrip("/") + "/v1/games", json=deal, trust_env=False)
    return response.json()["game"]["state"]


@schemathesis.hook
def map_body(context, body):
    """Random states never open, so swap two in three for real ones, to reach the other fields."""
    if not isinstance(body, dict) or not isinstance(body.get("state"), dict):
        return body
    real = sealed_state(context.operation.schema.get_base_url())
    states = [body["state"], real, {"position": SMALL_POSITION}]
    return body | {"state": states[len(repr(body)) % 3]}


@schemathesis.check
def reason_is_listed(context, response, case):
    listed = case.operation.definition.raw["responses"].get(str(response.status_code), {})
    if response.status_code >= 400 and response.status_code != 405:
        reason = response.json()["error"]["details"][0]["reason"]
        assert reason in listed.get("x-reasons", ()), f"{reason} is not documented for this call"
