"""What users have stored must open in every release. Add samples; never change or remove one."""

import json
from pathlib import Path

import pytest

from kingtut.trust.keys import Keyring, parse_key, parse_public_half
from kingtut.trust.receipts import jwks
from kingtut.trust.sealing import seal, unseal
from tests.api.direct import call, configure, verify

FOLDER = Path(__file__).parents[1] / "frozen"
NAMES = (1, 2, "2-tables", "2-marks", "2-campaigns")
FORMATS = {name: json.loads((FOLDER / f"formats-{name}.json").read_text()) for name in NAMES}
KEY = parse_key(FORMATS[1]["key"])
ROTATED = Keyring([b"n" * 32, KEY])

each_format = pytest.mark.parametrize("frozen", FORMATS.values(), ids=FORMATS)


@pytest.mark.parametrize(
    "sample",
    [sample for frozen in FORMATS.values() for sample in frozen["games"]],
    ids=lambda sample: sample["game"]["variant"],
)
def test_a_stored_state_opens_whole(sample):
    then = sample["game"]
    now = call("GetGame", {"state": then["state"]}, configure(keyring=ROTATED))["game"]
    assert {name: now[name] for name in then} == then | {"state": now["state"]}
    if "sealed" not in then["state"]:
        assert now["state"] == then["state"]
        return
    ticket, position = unseal(ROTATED, then["state"]["sealed"])
    # The release that wrote these very bytes can therefore open what is sealed today.
    assert seal(Keyring([KEY]), ticket, position) == then["state"]["sealed"]
    assert sample["unseen"] == {
        "pyramid": " ".join(card or "-" for card in position.pyramid),
        "stock": " ".join(position.stock),
        "tenant": ticket.tenant,
        "dealtAt": ticket.dealt_at,
    }


@each_format
def test_a_stored_receipt_verifies_by_its_key_and_by_the_public_half_alone(frozen):
    retired = Keyring([b"n" * 32], [parse_public_half(FORMATS[1]["publicHalf"])])
    for keyring in (ROTATED, retired):
        assert verify(frozen["receipt"], keyring) == frozen["claims"]
        assert FORMATS[1]["jwks"]["keys"][0] in jwks(keyring)["keys"]


def test_a_won_state_of_release_1_0_gets_its_very_receipt_again():
    frozen = FORMATS[1]
    game = call("GetGame", {"state": frozen["wonState"]}, configure(keyring=Keyring([KEY])))["game"]
    assert game["receipt"] == frozen["receipt"]


@each_format
def test_a_new_receipt_keeps_every_claim(frozen):
    game = call("GetGame", {"state": frozen["wonState"]}, configure(keyring=ROTATED))["game"]
    assert frozen["claims"].items() <= verify(game["receipt"], ROTATED).items()
