import jwt
import pytest

from kingtut import deal
from kingtut.trust.keys import Key, Keyring
from kingtut.trust.tenants import parse_api_key
from tests.api.direct import CONFIG, as_json, call, configure, new_game, verify

OLD, NEW = b"o" * 32, b"n" * 32
# With one row, deal 1 is the jack of diamonds alone; the first draw turns up a two.
DEAL = {"number": "1", "houseRules": {"rows": 1, "drawCount": 1}}
WIN = as_json(["draw", "0+waste"])


def win(game, config=CONFIG):
    ended = call("ApplyMoves", {"state": game["state"], "moves": WIN}, config)["game"]
    assert ended["status"] == "STATUS_WON"
    return ended


def test_a_receipt_states_the_game():
    config = configure(api_keys=(parse_api_key("nile:0123456789abcdef"),))
    dealt = new_game(config, "0123456789abcdef", **DEAL, playerId="Néfertiti")
    game = win(dealt, configure("2027-01-01T00:00Z"))
    assert dealt["receipt"] == ""
    assert verify(game["receipt"], config.keyring) == {
        "iss": "kingtut",
        "jti": dealt["id"],
        "sub": "Néfertiti",
        "tenant": "nile",
        "variant": "king-tut",
        "rules": dealt["rules"],
        "deal": dealt["deal"] | {"kind": "DEAL_KIND_NUMBERED", "number": "1"},
        "assistance": "ASSISTANCE_HINTS",
        "score": 505,
        "moveCount": 2,
        "dealtAt": config.clock(),
    }
    assert call("GetGame", {"state": game["state"]})["game"]["receipt"] == game["receipt"]


def test_open_games_and_given_decks_earn_none():
    first = deal(number=1)
    by_deck = new_game(houseRules=DEAL["houseRules"], deck=" ".join(first.pyramid + first.stock))
    assert win(by_deck)["receipt"] == win(new_game(**DEAL, open=True))["receipt"] == ""


def test_a_receipt_verifies_after_rotation_and_retirement_but_not_with_other_claims():
    config = configure(keyring=Keyring([OLD]))
    receipt, other = (win(new_game(config, **DEAL), config)["receipt"] for _ in range(2))
    assert verify(receipt, Keyring([NEW, OLD])) == verify(
        receipt, Keyring([NEW], [Key(OLD).public])
    )
    with pytest.raises(KeyError):
        verify(receipt, Keyring([NEW]))
    with pytest.raises(jwt.InvalidSignatureError):
        verify(f"{other.rpartition('.')[0]}.{receipt.rpartition('.')[2]}", config.keyring)
