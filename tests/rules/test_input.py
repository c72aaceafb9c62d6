"""Decks, positions and names as people give them."""

from collections import Counter

import pytest

from kingtut import InvalidError, Move, Pairing, Rules, deal, find_variant, play, setup
from kingtut.rules.deals import parse_deal_number, secret_deck

FIRST = deal(number=1)
CARDS = FIRST.pyramid + FIRST.stock
DECK = " ".join(CARDS)
ROWS = [CARDS[row * (row + 1) // 2 :][: row + 1] for row in range(7)]


def refusal(function, *arguments, **options):
    with pytest.raises(InvalidError) as caught:
        function(*arguments, **options)
    return caught.value


@pytest.mark.parametrize(
    "text",
    [
        DECK.lower(),
        DECK.replace("T", "10"),
        DECK.translate(str.maketrans("CDHS", "♣♦♥♠")),
        DECK.translate({ord(k): v + "\ufe0f" for k, v in zip("CDHS", "♣♦♥♠", strict=True)}),
        *(gap.join(CARDS) for gap in ("", "\t", ",", "; ", "\n", "\r\n", "\r", "\u2028", "\xa0")),
        "".join(CARDS).replace("T", "10").lower(),
        "\ufeff" + DECK + "\n",
        "\n".join([*(" ".join(row).center(30) for row in ROWS), "", " ".join(CARDS[28:])]),
    ],
)
def test_a_deck_in_any_spelling(text):
    assert deal(deck=text) == FIRST


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (DECK.replace("9H", "9X"), '"9X"'),
        (DECK.replace("9H", "1H"), '"1H"'),
        ("".join(CARDS).replace("9H", "ZZ"), '"ZZ"'),
        (DECK.replace("9H", "JD"), "Missing: 9H. Doubled: JD."),
        (DECK.replace("9H", ""), "51 cards, not 52. Missing: 9H."),
        ("", "0 cards"),
    ],
)
def test_a_wrong_deck_names_its_fault(text, named):
    error = refusal(deal, deck=text)
    assert error.reason == "INVALID_DECK"
    assert named in error.message


@pytest.mark.parametrize("name", ["King Tut", "KING_TUT", " king-tut ", "kingtut", ""])
def test_variant_ids_are_forgiving(name):
    assert find_variant(name).id == "king-tut"


def test_an_unknown_variant_lists_the_known():
    assert "cheops, double-pyramid" in refusal(find_variant, "klondike").message


@pytest.mark.parametrize(
    "text",
    [
        "012345",
        "#12345",
        "# 12345",
        "ms12345",
        "#MS12345",
        "12,345",
        "12.345",
        "12 345",
        "12_345",
        "12\u202f345",
    ],
)
def test_a_deal_number_as_people_write_it(text):
    assert parse_deal_number(text) == 12345


def test_ms_numbers_end_where_the_shuffles_part():
    assert (parse_deal_number("ms31999"), parse_deal_number("#32,000")) == (31999, 32000)
    assert "ms32000" in refusal(parse_deal_number, "ms32,000").message


@pytest.mark.parametrize(
    "text",
    ["", "0", "-1", "1.5", "1,2", "1e3", "１", "#", "ms", "ms0", "1-100", "12,", str(10**20)],
)
def test_bad_deal_numbers(text):
    assert refusal(parse_deal_number, text).reason == "INVALID_REQUEST"


@pytest.mark.parametrize(
    "values",
    [{"rows": 0}, {"rows": 10}, {"passes": -1}, {"decks": True}, {"face_down": 1}, {"jokers": 2}],
)
def test_bad_house_rules_are_named(values):
    error = refusal(Rules().with_house_rules, **values)
    assert error.reason == "INVALID_RULES"
    assert next(iter(values)) in error.message


@pytest.mark.parametrize("text", ["", "jump", "1+1", "1+2+3", "28", "waste+waste"])
def test_malformed_moves(text):
    assert refusal(play, FIRST, text).reason == "INVALID_MOVE"


def test_move_notation_round_trips():
    assert [Move.parse(str(move)) for move in FIRST.legal_moves] == FIRST.legal_moves


TWO_ROWS = Rules(rows=2, passes=2)


@pytest.mark.parametrize(
    ("rules", "given", "cause"),
    [
        (TWO_ROWS, {"pyramid": ["KS", "6H"]}, "3 slots, not 2"),
        (TWO_ROWS, {"pyramid": ["KS", "6H", "XX"]}, "is not a card"),
        (TWO_ROWS, {"pyramid": ["KS", "KS", "KH"]}, "KS appears 2 times"),
        (TWO_ROWS, {"pyramid": ["", "6H", "7C"]}, "Slot 0 is empty"),
        (TWO_ROWS, {"pyramid": ["KS", "6H", "6C"]}, "do not divide"),
        (TWO_ROWS, {"pyramid": ["KS", "6H", "7C"], "pass_number": 3}, "pass_number"),
        (TWO_ROWS, {"pyramid": ["KS", "6H", "7C"], "move_count": -1}, "move_count"),
        (TWO_ROWS, {"pyramid": ["KS", "6H", "7C"], "stock": ["KH", ""]}, "blank card"),
        (Rules(rows=1, pairing=Pairing.NEIGHBORS), {"pyramid": ["5S"]}, "no absent neighbour"),
    ],
)
def test_an_inconsistent_position_is_refused_with_the_cause(rules, given, cause):
    error = refusal(setup, rules, **given)
    assert error.reason == "INVALID_POSITION"
    assert cause in error.message


def test_auto_kings_applies_as_a_position_is_read():
    position = setup(Rules(rows=2, auto_kings=True), pyramid=["k♠", "", "kh"])
    assert (position.is_won, position.move_count) == (True, 0)


def test_secret_shuffles_favour_no_card_for_any_place():
    shuffles = 2080
    counts = Counter(pair for _ in range(shuffles) for pair in enumerate(secret_deck(1)))
    expected = shuffles / 52
    chi_squared = sum(count * count / expected for count in counts.values()) - 52 * shuffles
    # A fair shuffle gives 2,652 on average, with a deviation of 74; this bound is eight away.
    assert chi_squared < 3250
