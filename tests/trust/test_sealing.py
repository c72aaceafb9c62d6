import re
import string

import orjson
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kingtut import VARIANTS, InvalidError, deal
from kingtut.rules.variants import VARIANTS_BY_ID
from kingtut.trust import base64url
from kingtut.trust.keys import Keyring
from kingtut.trust.sealing import seal, unseal
from kingtut.trust.tickets import Clock, Marks, Ticket
from tests.strategies import any_level, any_rules, deal_numbers, random_game

OLD, NEW = b"o" * 32, b"n" * 32
KEYRING = Keyring([OLD])
TICKET = Ticket("king-tut", 2, 1, game_id=bytes(16))
TOKEN = seal(KEYRING, TICKET, deal(number=1))

game_ids = st.binary(min_size=16, max_size=16)
spans = st.integers(1, 366 * 86_400_000)
tickets = st.builds(
    Ticket,
    variant=st.sampled_from(list(VARIANTS_BY_ID)),
    assistance=st.integers(1, 3),
    deal_kind=st.integers(1, 5),
    deal_number=st.integers(0, 10**20 - 1),
    difficulty=st.integers(0, 3),
    game_id=game_ids,
    dealt_at=st.integers(0, 2**40),
    tenant=st.text(string.ascii_letters, max_size=64),
    player_id=st.text(max_size=32),
    copy_of=st.just(b"") | game_ids,
    clock=st.none()
    | st.builds(Clock, st.integers(0, 2**50), spans, st.none() | st.just(0) | spans),
    marks=st.sampled_from([None, Marks(fair=True), Marks(seed="level ♠", extended=True)]),
)


def assert_refused(token, keyring=KEYRING):
    with pytest.raises(InvalidError) as caught:
        unseal(keyring, token)
    assert caught.value.reason == "INVALID_STATE"


@given(tickets, any_level, deal_numbers)
def test_a_game_opens_whole_and_its_token_keeps_one_length(ticket, rules, number):
    positions = [*random_game(rules, number)[0][::-10], deal(rules, number=number + 1)]
    tokens = [seal(KEYRING, ticket, position) for position in positions]
    assert [unseal(KEYRING, token) for token in tokens] == [(ticket, each) for each in positions]
    assert len(set(map(len, tokens))) == 1


def version_of(ticket, rules):
    return base64url.decode(seal(KEYRING, ticket, deal(rules, number=1)))[0]


@given(st.sampled_from(list(VARIANTS)), any_rules)
def test_a_game_that_1_0_could_deal_is_sealed_as_version_1(variant, rules):
    assert version_of(TICKET._replace(variant=variant), rules) == 1


def test_anything_that_1_0_lacks_takes_version_2():
    plain = VARIANTS["king-tut"].rules
    for variant in VARIANTS_BY_ID.keys() - VARIANTS.keys():
        assert version_of(TICKET._replace(variant=variant), plain) == 2
    for changes in ({"copy_of": bytes(16)}, {"clock": Clock(0, 1000)}, {"marks": Marks(fair=True)}):
        assert version_of(TICKET._replace(**changes), plain) == 2
    for changes in (
        {"layout": "a"},
        {"challenge": {"move_limit": 1}},
        {"reserve": 1},
        {"cells": 1},
        {"waste_piles": 3, "passes": 1},
        {"scoring": {}},
    ):
        assert version_of(TICKET, plain.with_house_rules(**changes)) == 2


@pytest.mark.parametrize("variant", VARIANTS_BY_ID)
def test_a_variants_token_does_not_spell_out_its_layout(variant):
    position = deal(variant, number=1)
    token = seal(KEYRING, TICKET._replace(variant=variant), position)
    assert len(base64url.decode(token)) < 120 + 52 * position.rules.decks


def sealed_with(terms):
    """A genuine token of version 2, as a server that knows these terms would seal it."""
    cipher = KEYRING.current.cipher
    data = base64url.decode(seal(KEYRING, TICKET._replace(variant="giza"), deal("giza", number=1)))
    prefix, sealed = data[:5], data[5:]
    old, new = (len(text).to_bytes(2) + text for text in (b'["giza",{}]', orjson.dumps(terms)))
    plain = cipher.decrypt(sealed, [prefix]).replace(old, new)
    return base64url.encode(prefix + cipher.encrypt(plain, [prefix]))


@pytest.mark.parametrize(
    "terms",
    [
        ["sphinx", {}],
        ["giza", {"jokers": 2}],
        ["giza", {"pairing": 3}],
        ["giza", {"challenge": {"suit": 1}}],
        ["giza", {"scoring": {"streak": 1}}],
        ["giza", {"marks": {"fair": True, "blessed": True}}],
    ],
)
def test_a_game_from_a_later_release_is_refused_but_not_as_a_bad_state(terms):
    token = sealed_with(terms)
    with pytest.raises(InvalidError, match="later release") as caught:
        unseal(KEYRING, token)
    assert caught.value.reason == "INVALID_RULES"


def test_a_king_tut_token_is_short_and_url_safe():
    assert re.fullmatch(r"[\w-]{1,299}", TOKEN, re.ASCII)


@given(tickets, any_level, st.integers(1, 255))
def test_any_changed_byte_is_refused(ticket, rules, change):
    data = base64url.decode(seal(KEYRING, ticket, deal(rules, number=1)))
    for index, byte in enumerate(data):
        assert_refused(base64url.encode(data[:index] + bytes([byte ^ change]) + data[index + 1 :]))


def test_any_changed_added_or_missing_character_is_refused():
    for index in range(len(TOKEN)):
        assert_refused(TOKEN[:index])
        for other in set(string.printable + "é\ud800") - {TOKEN[index]}:
            assert_refused(TOKEN[:index] + other + TOKEN[index + 1 :])
    for extra in "A=\n ":
        assert_refused(TOKEN + extra)


def test_rotation_loses_no_game_until_the_old_key_is_dropped():
    game = unseal(Keyring([NEW, OLD]), TOKEN)
    resealed = seal(Keyring([NEW, OLD]), *game)
    assert unseal(Keyring([OLD, NEW]), resealed) == unseal(Keyring([NEW]), resealed) == game
    assert_refused(TOKEN, Keyring([NEW]))
