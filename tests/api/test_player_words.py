"""What a player can mistype in a dialog or a link is refused in a player's words."""

import re

import pytest

from tests.api.direct import call

SIXTY_CARDS = "/".join(["a.a.a.a.a.a.a.a.a.a", ".a.a.a.a.a.a.a.a.a.a"] * 3)


@pytest.mark.parametrize(
    ("order", "words"),
    [
        ({"houseRules": {"coverPairs": True, "faceDown": True}}, "while it lies face down"),
        ({"houseRules": {"layout": SIXTY_CARDS}}, "needs two decks"),
        ({"daily": {"date": "xx"}}, "not a date"),
        ({"timeAllowed": "0s"}, "at least a second"),
        ({"timeAllowed": "999999999s"}, "at most a year"),
        ({"number": "x"}, "not a deal number"),
    ],
)
def test_the_cause_is_named_without_the_names_of_fields(order, words):
    said = call("NewGame", order)["playerMessage"]
    assert words in said
    assert not re.search(r"_|\w\.\w", said)
