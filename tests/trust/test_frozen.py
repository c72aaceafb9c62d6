"""What users have stored must open in every release. Add samples; never change or remove one."""

import json
from pathlib import Path

import pytest

from kingtut.trust.keys import Keyring, parse_key, parse_public_half
from kingtut.trust.receipts import jwks
from kingtut.trust.sealing import unseal
from tests.api.direct import call, configure, verify

FROZEN = json.loads((Path(__file__).parents[1] / "frozen/formats-1.json").read_text())
ROTATED = Keyring([b"n" * 32, parse_key(FROZEN["key"])])


@pytest.mark.parametrize("sample", FROZEN["games"], ids=lambda sample: sample["game"]["variant"])
def test_a_stored_state_opens_whole(sample):
    then = sample["game"]
    now = call("GetGame", {"state": then["state"]}, configure(keyring=ROTATED))["game"]
    assert {name: now[name] for name in then} == then | {"state": now["state"]}
    if "sealed" not in then["state"]:
        assert now["state"] == then["state"]
        return
    ticket, position = unseal(ROTATED, then["state"]["sealed"])
    assert sample["unseen"] == {
        "pyramid": " ".join(card or "-" for card in position.pyramid),
        "stock": " ".join(position.stock),
        "tenant": ticket.tenant,
        "dealtAt": ticket.dealt_at,
    }


def test_a_stored_receipt_verifies_by_its_key_and_by_the_public_half_alone():
    retired = Keyring([b"n" * 32], [parse_public_half(FROZEN["publicHalf"])])
    for keyring in (ROTATED, retired):
        assert verify(FROZEN["receipt"], keyring) == FROZEN["claims"]
        assert FROZEN["jwks"]["keys"][0] in jwks(keyring)["keys"]


def test_a_new_receipt_keeps_every_claim():
    game = call("GetGame", {"state": FROZEN["wonState"]}, configure(keyring=ROTATED))["game"]
    assert FROZEN["claims"].items() <= verify(game["receipt"], ROTATED).items()
