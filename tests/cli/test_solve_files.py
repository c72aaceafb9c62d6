import pytest
from hypothesis import given
from hypothesis import strategies as st

from kingtut import InvalidError
from kingtut.cli.deck_files import BadDeck, Deck, read_decks
from kingtut.rules.cards import names
from kingtut.rules.deals import numbered_deck

DECKS = [numbered_deck(number, 1) for number in (1, 2, 3)]
CARDS = [names(deck) for deck in DECKS]
LINES = [" ".join(cards) for cards in CARDS]
SYMBOLS = str.maketrans({"T": "10", "C": "♣", "D": "♦", "H": "♥\ufe0f", "S": "♠"})


def laid_out(cards, stock_label="", rows=7):
    starts = [row * (row + 1) // 2 for row in range(rows + 1)]
    lines = [
        " ".join(cards[start : start + 1 + row]).center(30) for row, start in enumerate(starts[:-1])
    ]
    return "\n".join([*lines, "", stock_label + " ".join(cards[starts[-1] :])])


def read(text, decks=1):
    return list(read_decks(text.encode(), decks))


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
    "mixed": "\n".join([LINES[0], laid_out(CARDS[1]), LINES[2]]),
}


@pytest.mark.parametrize("form", FORMS)
def test_files_are_read_as_people_write_them(form):
    assert [entry[1] for entry in read(FORMS[form])] == DECKS


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_files_are_read_as_editors_save_them(encoding):
    data = ("Données\r\n" + "\r\n".join(LINES).replace(" ", "\xa0")).encode(encoding)
    assert list(read_decks(data, 1)) == [Deck(f"line {n}", d) for n, d in enumerate(DECKS, 2)]


def test_two_decks_are_laid_out_in_nine_rows():
    deck = numbered_deck(1, 2)
    assert read(laid_out(names(deck), rows=9), 2) == [Deck("lines 1-11", deck)]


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
        ("not a deck", '"not" is not a card'),
    ],
)
def test_a_bad_line_is_named_and_spoils_no_other(line, fault):
    first, bad, last = read(f"# Mine\n{LINES[0]}\n{line}\n{LINES[2]}")
    assert (first.cards, bad.place, last.cards) == (DECKS[0], "line 3", DECKS[2])
    assert fault in bad.fault


@pytest.mark.parametrize(
    ("cards", "place"),
    [
        (CARDS[0][:-1], "lines 1-9"),
        ([*CARDS[0], "AS"], "lines 1-9"),
        (["1X", *CARDS[0][1:]], "lines 2-9"),
        ([*CARDS[0][:4], "1X", *CARDS[0][5:]], "line 3"),
    ],
)
def test_a_bad_layout_spoils_no_other(cards, place):
    bad, good = read(f"{laid_out(cards)}\n{laid_out(CARDS[0])}")
    assert (type(bad), bad.place, good) == (BadDeck, place, Deck("lines 10-18", DECKS[0]))


@pytest.mark.parametrize(
    ("data", "words"),
    [(b"", "no cards"), (b"\n1 2 3", 'line 2 reads "1 2 3"'), (b"PK\x03\x04..", "Save it as text")],
)
def test_a_file_without_decks_is_refused(data, words):
    with pytest.raises(InvalidError, match=words):
        read_decks(data, 1)


@given(st.binary(max_size=40))
def test_any_bytes_on_a_line_leave_the_decks_around_it(noise):
    data = b"\n".join([LINES[0].encode(), noise, LINES[1].encode()])
    assert [entry.cards for entry in read_decks(data, 1) if isinstance(entry, Deck)] == DECKS[:2]
