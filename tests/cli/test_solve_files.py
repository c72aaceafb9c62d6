import io
import json
import tracemalloc
from itertools import chain, islice, repeat
from pathlib import Path
from textwrap import fill, indent

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kingtut import ALL_VARIANTS, InvalidError, deal, replay
from kingtut.cli.rule_options import RuleChoice
from kingtut.cli.solve.reading.files import read_games
from kingtut.cli.solve.reading.games import BadGame, WrittenGame
from kingtut.rules.cards import names
from kingtut.rules.deals import numbered_deck
from kingtut.text import BLOCK_SIZE, decode_blocks
from tests.api.direct import call

DECKS = [numbered_deck(number, 1) for number in (1, 2, 3)]
CARDS = [names(deck) for deck in DECKS]
LINES = [" ".join(cards) for cards in CARDS]
DEALS = [deal(number=number) for number in (1, 2, 3)]
MIDGAME = replay(DEALS[0], ["23+26", "draw"])
SAMPLES = Path(__file__).with_name("games")
SYMBOLS = str.maketrans({"T": "10", "C": "♣", "D": "♦", "H": "♥\ufe0f", "S": "♠"})


def laid_out(cards, stock_label="", rows=7):
    starts = [row * (row + 1) // 2 for row in range(rows + 1)]
    lines = [
        " ".join(cards[start : start + 1 + row]).center(30) for row, start in enumerate(starts[:-1])
    ]
    return "\n".join([*lines, "", stock_label + " ".join(cards[starts[-1] :])])


def decode(data):
    return "".join(decode_blocks(io.BytesIO(data)))


def read(text, variant="", **house_rules):
    blocks = (text[start : start + BLOCK_SIZE] for start in range(0, len(text), BLOCK_SIZE))
    return list(read_games(blocks, RuleChoice(variant, house_rules)))


def tables(text, variant="", **house_rules):
    """Each game's position, or its fault."""
    return [game[1] for game in read(text, variant, **house_rules)]


def each(form, between="\n"):
    return between.join(form(number, cards) for number, cards in enumerate(CARDS, 1))


FORMS = {
    "plain": "\n".join(LINES) + "\n",
    "windows": "\r\n".join(LINES) + "\r\n\x1a",
    "old mac": "\r".join(LINES),
    "blank lines": "\n\n" + "\n \t\n".join(LINES) + "\n\n",
    "title": "Deals as of May\n=====\n" + "\n".join(LINES),
    "short title": "As played\n" + "\n".join(LINES),
    "a title each": each(lambda n, cards: f"Deal {n}\n{' '.join(cards)}"),
    "footer": "\n".join(LINES) + "\n\nSaved on Monday",
    "comments": "# AS KD\n" + each(lambda n, cards: f"{' '.join(cards)} # as KD\n#"),
    "commas": each(lambda n, cards: ",".join(cards) + ",,"),
    "quoted cells": "sep=;\n" + each(lambda n, cards: ";".join(f'"{c}"' for c in cards)),
    "columns": "id,deck,note\n" + each(lambda n, cards: f'{n},"{" ".join(cards)}",too hard'),
    "tabs": each(lambda n, cards: "\t".join(cards).lower()),
    "labels": each(lambda n, cards: f"Deal {n}:{' '.join(cards)}"),
    "symbols": "\xa0".join(CARDS[0]).translate(SYMBOLS) + "\n" + "\n".join(LINES[1:]),
    "pasted": f"```\n1. \x1b[31m{LINES[0]}\x1b[0m.\n---\n<b>{LINES[1]}</b>\n**{LINES[2]}**\n```",
    "run together": each(lambda n, cards: "".join(cards)),
    "laid out": each(lambda n, cards: laid_out(cards)),
    "laid out with titles": each(lambda n, c: f"Game {n}\n{laid_out(c, 'Stock: ')}", "\n\n"),
    "a card a line": each(lambda n, cards: "\n".join(cards)),
    "pyramid, then stock": each(lambda n, c: f"{' '.join(c[:28])}\nstock\n{' '.join(c[28:])}"),
    "commented out": f"#{LINES[0][3:]} JD\n# {LINES[1]}\n#{LINES[2]}\n" + "\n".join(LINES),
    "hash labels": f"#1 {LINES[0]}\n#N/A,{LINES[1]}\nDeal # 3: {LINES[2]}",
    "dashes": each(lambda n, cards: f"Deal {n} -- {' '.join(cards)}", "\n--\n"),
    "a column a card": ",".join(f"c{n}" for n in range(1, 53)) + "\n" + "\n".join(LINES),
    "numbered columns": ",".join(map(str, range(1, 53))) + "\n" + "\n".join(LINES),
    "label words in columns": each(lambda n, cards: f"pyramid,{' '.join(cards)},a waste of time"),
    "two columns": "pyramid,stock\n" + each(lambda n, c: f"{' '.join(c[:28])},{' '.join(c[28:])}"),
    "a title that is a label": "Pyramid\n\n" + "\n".join(LINES),
    "wrapped": each(lambda n, c: "\n".join(" ".join(c[i : i + 13]) for i in range(0, 52, 13))),
    "numbered cards": each(lambda n, c: "\n".join(f"{i},{card}" for i, card in enumerate(c))),
    "notes by a picture": each(lambda n, cards: laid_out(cards).replace("\n", " top\n", 1)),
    "labelled lines": each(
        lambda n, c: f"Deal #{n}: Stock: {' '.join(c[28:])} Pyramid: {' '.join(c[:28])}"
    ),
    "quoted in a mail": each(lambda n, c: indent(laid_out(c, "Stock = "), "> ")),
    "wrapped by an editor": each(lambda n, c: fill(" ".join(c).replace("T", "10"), 20), "\n\n"),
    "numbers as titles": each(lambda n, cards: f"{n}\n{' '.join(cards)}\n#{n} is hard"),
    "the game's name in a title": "Pyramid deals as of May\n" + "\n".join(LINES),
    "arrays": each(lambda n, cards: json.dumps(cards)),
    "indented arrays": json.dumps(CARDS, indent=1),
    "json lines": each(lambda n, cards: json.dumps({"id": n, "deck": " ".join(cards)})),
    "json list": json.dumps([{"deck": cards} for cards in CARDS]),
    "indented json list": json.dumps([{"cards": cards} for cards in CARDS], indent=2),
    "json collection": json.dumps({"title": "As played", "decks": LINES}, indent=1),
    "tableau and talon": each(
        lambda n, c: f"Talon: {' '.join(c[28:])}\nTableau\n{laid_out(c[:28])}"
    ),
    "the stock as a deck": each(lambda n, c: laid_out(c, "Deck: "), "\n\n"),
    "decks by name": each(lambda n, c: "Deck: " + fill(" ".join(c), 39)),
    "a card as a title": "King of Hearts\n" + "\n".join(LINES),
    "a pass in a note": each(lambda n, cards: f"{' '.join(cards)},won in pass 2"),
    "numbered lines": each(lambda n, c: f"Line 1: {' '.join(c[:26])}\nLine 2: {' '.join(c[26:])}"),
    "json inside json": json.dumps({"decks": [{"number": 1, "deck": line} for line in LINES]}),
    "json commented out": f"# {json.dumps({'deck': LINES[2]})}\n" + "\n".join(LINES),
    "mixed": "\n".join([LINES[0], laid_out(CARDS[1]), LINES[2]]),
}


@pytest.mark.parametrize("form", FORMS)
def test_files_are_read_as_people_write_them(form):
    assert tables(decode(FORMS[form].encode())) == DEALS


@pytest.mark.parametrize(
    ("encoding", "mark"),
    [("utf-8", ""), ("cp1252", "")]
    + [(f"utf-{bits}", "\ufeff") for bits in ("8", "16-le", "16-be", "32-le", "32-be")],
)
def test_files_are_read_as_editors_save_them(encoding, mark):
    text = mark + "“Données”\r\n" + "\r\n".join(LINES).replace(" ", "\xa0")
    games = read(decode(text.encode(encoding)))
    assert games == [WrittenGame((line, line), table) for line, table in enumerate(DEALS, 2)]


@pytest.mark.parametrize(
    ("encoding", "title"),
    [(encoding, "“Données”") for encoding in ("utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-32")]
    + [(f"utf-{bits}{order}", "Deals") for bits in (16, 32) for order in ("", "-le", "-be")],
)
@pytest.mark.parametrize("read_size", [BLOCK_SIZE, 1001], ids=["file", "pipe"])
def test_every_encoding_is_read_across_blocks(encoding, title, read_size):
    class Source(io.BytesIO):
        def read(self, size):
            return super().read(min(size, read_size))

    text = f"{title}\n{LINES[0]}\n" * (3 * BLOCK_SIZE // len(LINES[0]))
    assert "".join(decode_blocks(Source(text.encode(encoding)))) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("before_end", [1, 2, 3, 4, -500])
def test_the_first_accent_may_come_anywhere(encoding, before_end):
    text = "#" * (BLOCK_SIZE - before_end - 1) + "\n“" + LINES[0].replace(" ", "\xa0")
    assert tables(decode(text.encode(encoding))) == DEALS[:1]


@pytest.mark.parametrize(
    "form", ["windows", "old mac", "json list", "indented json list", "json inside json"]
)
@pytest.mark.parametrize("end", ["", '\r\r\n{"deck": tru\n\n  {"deck": "KS'])
def test_a_file_reads_the_same_a_character_at_a_time(form, end):
    text = FORMS[form] + end
    assert list(read_games(iter(text), RuleChoice("", {}))) == read(text)


@pytest.mark.parametrize("text", [f"BMW club\n{LINES[0]}", LINES[0].replace(" ", "\x1b[31m ")])
def test_text_may_look_like_a_binary_file(text):
    assert tables(decode(text.encode())) == DEALS[:1]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le"])
def test_plain_cards_need_no_byte_order_mark(encoding):
    assert tables(decode("\n".join(LINES).encode(encoding))) == DEALS


def test_two_decks_are_laid_out_in_nine_rows():
    table = deal("double-pyramid", number=1)
    text = laid_out(table.pyramid + table.stock, rows=9)
    assert read(text, "double-pyramid") == [WrittenGame((1, 11), table)]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("1a", [DEALS[0]]),
        ("1b", [DEALS[0]]),
        ("1c", [DEALS[0]]),
        ("2a", [replay(deal(number=25), ["draw"])._replace(move_count=0)]),
        ("2b", ["row 7, has 5 cards, not 7. It does not show where its gaps are"]),
        ("2c", [MIDGAME._replace(move_count=0)]),
        ("3a", [DEALS[0], deal(number=4)]),
        ("3b", ['"DJ" has its suit first', DEALS[1], deal(number=4)]),
        ("3c", [DEALS[0], '"DQ" has its suit first', deal(number=4)]),
        ("3d", DEALS[:2]),
        ("6b", [DEALS[0]]),
    ],
)
def test_sample_files(name, expected):
    (path,) = SAMPLES.glob(f"{name}-*")
    for found, wanted in zip(tables(path.read_text()), expected, strict=True):
        assert wanted in found if isinstance(wanted, str) else wanted == found


def ranks(table):
    return [card[:1] for card in table.pyramid + table.stock + table.waste]


RANK_FORMS = {
    "a deck a line": lambda n, c: " ".join(c).lower(),
    "commas": lambda n, c: ",".join(c),
    "a card a line": lambda n, c: "\n".join(c).replace("T", "10"),
    "laid out": lambda n, c: laid_out(c),
    "numbers as titles": lambda n, c: f"{n}\n{laid_out(c, 'Stock: ')}\n",
}


@pytest.mark.parametrize("form", RANK_FORMS)
def test_suits_may_be_left_out(form):
    text = each(lambda n, cards: RANK_FORMS[form](n, [card[0] for card in cards]))
    games = read(text)
    assert [(ranks(game.table), game.has_suits) for game in games] == [
        (ranks(table), False) for table in DEALS
    ]


@pytest.mark.parametrize(
    ("slip", "fault"),
    [
        ("K", "There are over 4 cards of rank K."),
        ("", "The deck has 51 cards, not 52. Missing: 5."),
        ("X", '"X" is not a card.'),
        ("5D", "Give every card a suit"),
    ],
)
def test_a_slip_among_ranks_is_named_without_suits(slip, fault):
    cards = [card[0] for card in CARDS[0]]
    assert fault in tables(" ".join([*cards[:4], slip, *cards[5:], ""]))[0]


RANKS = [card[0] for card in CARDS[0]]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (",".join(["7", *RANKS]), "Skipping a column or a deal number needs suits"),
        (" ".join(RANKS).replace("J", "11"), '"11" is only a rank'),
        ("".join(RANKS), "is not a card"),
        (json.dumps({"deck": RANKS}), "In JSON, every card needs its suit"),
    ],
    ids=["column", "numbers", "run together", "json"],
)
def test_ranks_in_any_other_form_are_refused(text, fault):
    (found,) = tables(text)
    assert fault in found


@pytest.mark.parametrize("number", ["2", "2.0", '"2.0"', "2e0"])
def test_a_whole_number_may_be_written_as_the_api_takes_it(number):
    start = json.dumps({"pyramid": CARDS[0][:28], "stock": CARDS[0][28:]})[:-1]
    text = f'{start}, "passNumber": {number}, "moveCount": {number}}}'
    assert tables(text) == [DEALS[0]._replace(pass_number=2, move_count=2)]
    assert "whole numbers" in tables(text.replace(f": {number}", ": 2.5"))[0]


def test_a_spreadsheet_may_write_the_pass_with_a_point():
    assert tables(f"{LINES[0]}\nPass,2.0") == [DEALS[0]._replace(pass_number=2)]


def lines_of(sizes):
    cards = iter(CARDS[0])
    return "\n".join(" ".join(islice(cards, size)) for size in sizes)


@pytest.mark.parametrize("sizes", [(3, 6, 9, 10, 24), (7, 7, 7, 7, 7, 17), (20, 5, 27)])
def test_lines_that_may_be_another_layout_get_a_warning(sizes):
    (game,) = read(lines_of(sizes))
    assert game.table == DEALS[0]
    assert f"{sizes[-2]} and {sizes[-1]} cards" in game.warning


def test_rows_and_wrapped_decks_get_no_warning():
    texts = [
        *FORMS.values(),
        *map(lines_of, [(10, 10, 8, 10, 10, 4), (14, 14, 24), (28, 10, 14)]),
        *(fill(LINES[1].replace("T", "10"), width) for width in range(12, 100)),
    ]
    assert [text for text in texts if any(game.warning for game in read(text))] == []


@pytest.mark.parametrize("variant", ["king-tut", "cheops", "two-pyramids"])
def test_reserve_names_a_whole_stock_where_there_is_no_reserve(variant):
    table = deal(variant, number=1)
    layout, stock = " ".join(table.pyramid), " ".join(table.stock)
    assert tables(f"Reserve: {stock}\nPyramid: {layout}", variant) == [table]
    (fault,) = tables(f"Pyramid: {layout}\nReserve: {stock[3:]}", variant)
    assert '"Reserve" is not a label' in fault


PYRAMID, STOCK = " ".join(CARDS[0][:28]), " ".join(CARDS[0][28:])
PICTURE = laid_out(CARDS[0][:28]).rstrip()
IN_PLAY = PICTURE.replace("3C", "--").replace("TS", "--")


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (f"Hand: {STOCK}\nPeak: {PYRAMID}", '"Hand" is not a label'),
        (f"Stock cards,Pyramid cards\n{STOCK},{PYRAMID}", "header on line 1"),
        (f"Second pass\n{IN_PLAY}\nStock: {STOCK}", '"Second pass" is not a label'),
        (json.dumps({"variant": "cheop", "state": {"position": {"pyramid": []}}}), "no variant"),
        (f"Pyramid: {PYRAMID}\nDiscard: {STOCK}", '"Discard" is not a label'),
        (f"{PICTURE}\n\nDiscard\n{STOCK}", '"Discard" is not a label'),
        (f"{STOCK}\n{PICTURE}", "24 cards, not 52"),
        (f"{PICTURE}\nStock (top last): {STOCK}", '"top last" is not a label'),
        (f"{PICTURE}\nStock: {STOCK} (reversed)", '"reversed" is not a label'),
        (f"{PICTURE}\nReversed stock: {STOCK}", '"Reversed" is not a label'),
        ("\n".join([*PICTURE.split("\n")[::-1], STOCK]), "Row 1 has 7 cards, not 1"),
        (f"Stock is top last\n{PICTURE}\nStock: {STOCK}", "on line 1 may change the order"),
        (f"Listed bottom to top\n\n{LINES[0]}", "on line 1 may change the order"),
        (json.dumps({"state": {"deck": LINES[0]}, "other": LINES[1]}), '"other" holds cards'),
        (json.dumps({"game": {"deck": LINES[0]}, "waste": ["KS"]}), '"waste" holds cards'),
        (f"stock,pyramid\n{STOCK},{PYRAMID}", "header on line 1"),
        (f"{PICTURE}\nStock: {STOCK}\nWaste: 4H AC 4D", "4H appears 2 times"),
        (f"{IN_PLAY}\nStock: {STOCK}\nStock: KS", "Part of this game may be on line 9"),
        (f"{IN_PLAY}\nStock: {STOCK}\nRemoved: 3C", "Neither removed nor on the table: TS"),
        (f"{IN_PLAY}\nStock: {STOCK}\nRound: 2", '"Round: 2" is not a card or a label'),
        (f"{IN_PLAY}\nStock: {STOCK}\n\nPass: two", '"Pass two" is not a label'),
        (f"{IN_PLAY}\nStock: -- {STOCK}", "only in the layout"),
        (f"{IN_PLAY}\n{STOCK[9:]}\n{STOCK[:8]}", "Label the stock and the waste"),
        (f"{IN_PLAY.replace('KD', '--')}\nStock: {STOCK}", "covers it"),
        (f"{IN_PLAY.replace('KD', 'XX')}\nStock: {STOCK}", "each unknown card as ??"),
        (f"Reversed stock: {STOCK}\n{PICTURE}", '"Reversed" is not a label'),
        (f"{' '.join(IN_PLAY.split())}\n{STOCK[9:]}\n{STOCK[:8]}", "Label the stock and the waste"),
        (f"Remover\n{LINES[0]}", '"Remover" is not a label'),
        (f"Remoned: {LINES[0]}", '"Remoned" is not a label'),
        (f"Removed\n{LINES[0]}", "no pyramid"),
        (f"Stock: {LINES[0]}", "no pyramid"),
        (json.dumps({"pyramid": PYRAMID, "talon": STOCK}), '"talon" is not a key'),
        (json.dumps({"pyramid": PYRAMID, "stock": STOCK, "pasNumber": 2}), "is not a key"),
        (json.dumps({"deck": LINES[0], "houseRules": {"row": 2}}), 'no field named "row"'),
        (json.dumps({"deck": LINES[0], "variant": "klondike"}), "no variant"),
        (json.dumps({"deck": [1, 2]}), 'holds "1"'),
        (json.dumps({"deck": CARDS[0], "variant": "cheops"}, indent=1)[:-1], "not valid"),
        (f'{{"deck": "KS", "deck": "{LINES[0]}"}}', "twice"),
        (json.dumps({"state": {"sealed": "AQ"}}), "sealed state"),
        ('{"a":' * 5000, "nested too deeply"),
        ('{"deck":' + "[" * 600 + "]" * 600 + "}", "nested too deeply"),
        (f"{LINES[0]} {'x' * 2**20} Waste: KS", "too long for a game"),
    ],
    ids=lambda text: text[-30:],
)
def test_what_could_be_another_game_is_refused(text, fault):
    assert fault in " ".join(game.fault for game in read(text))


@pytest.mark.parametrize("variant", ALL_VARIANTS)
def test_a_whole_reply_of_the_api_is_read(variant):
    reply = call("NewGame", {"variant": variant, "number": "1", "open": True})
    assert tables(json.dumps(reply)) == [deal(variant, number=1)]


def test_json_brings_its_own_rules():
    position = {"variant": "cheops", "house_rules": {"rows": 1}, "pyramid": ["10♠"], "waste": "9H"}
    text = json.dumps({"game": {"state": {"position": position}}})
    (table,) = tables(text, passes=2)
    assert table.rules == RuleChoice("cheops", {"rows": 1, "passes": 2}).rules
    assert (table.pyramid, table.waste) == (["TS"], ["9H"])
    assert "against --variant" in tables(text, "pyramid")[0]
    assert "against --rows" in tables(text, rows=2)[0]


def test_a_picture_is_in_reading_order_and_one_line_in_dealing_order():
    giza = deal("giza", number=1)
    cards = giza.pyramid
    reserves = [" ".join(cards[start : start + 8]) for start in (0, 8, 16)]
    assert tables("\n".join([laid_out(cards[24:]), *reserves]), "giza") == [giza]
    assert tables(" ".join(cards), "giza") == [giza]
    assert "Row 1 has 28 cards" in tables("\n".join([" ".join(cards[24:]), *reserves]), "giza")[0]


def test_a_limit_on_moves_needs_their_count():
    text, challenge = f"{IN_PLAY}\nStock: {STOCK}", {"move_limit": 50}
    assert "how many have been made" in tables(text, challenge=challenge)[0]
    assert tables(f"{text}\nMoves: 1", challenge=challenge)[0].move_count == 1


@pytest.mark.parametrize("index", range(3))
@pytest.mark.parametrize("between", ["\n", "\n\n", "\n\nNext:\n"])
@pytest.mark.parametrize(
    "spoilt",
    [
        " ".join(card[::-1] for card in CARDS[0]),
        "".join(card[::-1] for card in CARDS[0]),
        " ".join(card[0] for card in CARDS[0][1:]),
        "#1," + ",".join(str(card // 4 - 1) for card in DECKS[0]),
        " ".join(" ".join(card) for card in CARDS[0]),
        "-".join(CARDS[0]),
        "".join(CARDS[0])[1:],
        "".join(card[0] for card in CARDS[0]).replace("Q", "X", 1),
        "Deal 1: " + "".join(card[::-1] for card in CARDS[0]),
        "Deal 1: " + "".join(card[0] for card in CARDS[0][:-1]),
        "Jack of diamonds, two of diamonds, nine of hearts",
        LINES[0].translate(SYMBOLS).encode().decode("latin-1"),
        LINES[0].translate(SYMBOLS).encode("ascii", "replace").decode(),
        "Jack of diamonds, 2 of diamonds, 9 of hearts",
    ],
    ids=lambda text: ascii(text[:8]),
)
def test_no_run_of_cards_vanishes(spoilt, between, index):
    games = read(between.join([*LINES[:index], spoilt, *LINES[index:2]]))
    line = 1 + index * between.count("\n")
    bad = games.pop(index)
    assert (type(bad), bad.source) == (BadGame, (line, line))
    assert [game.table for game in games] == DEALS[:2]


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        (" ".join(CARDS[1][:-1]), f"51 cards, not 52. Missing: {CARDS[1][-1]}"),
        (" ".join(CARDS[1][:3]), "3 cards, not 52"),
        (LINES[1] + " AS", "53 cards, not 52. Doubled: AS"),
        (LINES[1].replace("AS", "KS"), "Missing: AS. Doubled: KS"),
        (LINES[1].replace("AS", "1S"), '"1S" is not a card'),
        ("ZZ" + LINES[1][2:], '"ZZ" is not a card'),
        (LINES[1][:-2] + "11H", '"11H" is not a card'),
        ("".join(CARDS[1]).replace("AS", "1X"), '"1X" is not a card'),
    ],
)
def test_a_bad_line_is_named_and_spoils_no_other(line, fault):
    first, bad, last = read(f"# Mine\n{LINES[0]}\n{line}\n{LINES[2]}")
    assert (first.table, str(bad.source), last.table) == (DEALS[0], "line 3", DEALS[2])
    assert fault in bad.fault


@pytest.mark.parametrize(
    ("cards", "place"),
    [
        (CARDS[0][:-1], "lines 1-9"),
        ([*CARDS[0], "AS"], "lines 1-9"),
        (["1X", *CARDS[0][1:]], "line 1"),
        ([*CARDS[0][:4], "1X", *CARDS[0][5:]], "line 3"),
    ],
)
def test_a_bad_layout_spoils_no_other(cards, place):
    bad, good = read(f"{laid_out(cards)}\n{laid_out(CARDS[0])}")
    assert (type(bad), str(bad.source), good) == (BadGame, place, WrittenGame((10, 18), DEALS[0]))


@pytest.mark.parametrize("value", ["-Infinity", "-1.5e+10", r'"\ud83c\udca1 and a long note"'])
def test_a_block_may_end_anywhere_in_a_json_value(value):
    text = f'{{"id": {value}, "deck": "{LINES[0]}"}}'
    for end in range(1, 50):
        (game,) = read_games([text[:end], text[end:]], RuleChoice("", {}))
        assert game.table == DEALS[0]


@pytest.mark.parametrize(
    ("start", "piece", "fault"),
    [('[{"deck": oops}', f', {{"deck": "{LINES[0]}"}}', "not valid"), ("KS", " " * 99, "too long")],
    ids=["a bad object in an array", "text"],
)
def test_a_long_line_is_never_held_whole(start, piece, fault):
    blocks = chain([start], repeat(piece * 100, 1500), [f'\n{{"deck": "{LINES[1]}"}}'])
    tracemalloc.start()
    try:
        games = dict(game[:2] for game in read_games(blocks, RuleChoice("", {})))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert fault in games[1, 1]
    assert games[2, 2] == DEALS[1]
    assert peak < len(piece) * 100 * 1500 / 2


@pytest.mark.parametrize(
    ("start", "piece"),
    [
        ("", f"{LINES[0]}\r"),
        ("id,deck\n", f"1,{LINES[0]}\n"),
        ("", f"{IN_PLAY}\nStock: {STOCK}\n"),
        ("[", json.dumps({"deck": LINES[0]}) + ", "),
        (f"{LINES[0]}\n", json.dumps({"deck": LINES[1]}) + "\n"),
        (f"{LINES[0]}\n", "and so on:\n"),
    ],
    ids=["decks", "csv", "in progress", "json array", "text and then json", "text and then notes"],
)
def test_the_first_game_comes_before_the_file_is_read(start, piece):
    pieces = repeat(piece, 10_000)
    game = next(read_games(chain([start], pieces), RuleChoice("", {})))
    assert game.table.pyramid[:3] == CARDS[0][:3]
    assert next(pieces, None)


@pytest.mark.parametrize(("text", "words"), [("", "no cards"), ("\n1 2 3", 'line 2 reads "1 2 3"')])
def test_a_file_without_decks_is_refused(text, words):
    with pytest.raises(InvalidError, match=words):
        read(text)


@settings(derandomize=True)
@given(st.text(max_size=40).filter(lambda noise: "{" not in noise))
def test_any_text_on_a_line_leaves_the_decks_around_it(noise):
    games = read("\n".join([LINES[0], noise, LINES[1]]))
    assert [game.table for game in games if isinstance(game, WrittenGame)] == DEALS[:2]
