"""`kingtut solve` on games with "??" for the cards that the player has not seen."""

import json
import re
from textwrap import fill

import pytest
from hypothesis import given, settings

from kingtut import deal
from kingtut.cli.solve.narration import picture
from kingtut.rules.partly_known import knowledge_of, written_out
from kingtut.rules.rule_set import values_in_use
from tests.api.direct import call
from tests.cli.test_solve import solve
from tests.cli.test_solve_files import DEALS, LINES, MIDGAME, laid_out, read, tables
from tests.strategies import any_level, deal_numbers, random_game

PYRAMID, STOCK = " ".join(DEALS[0].pyramid), " ".join(["??"] * 24)
CARDS = f"{PYRAMID} {STOCK}".split()
DARK = knowledge_of(deal("dark-pyramid", number=1))


def pictured(known, has_suits=True):
    return "\n".join(picture(known.position, has_suits, known.unseen))


IN_PLAY = pictured(knowledge_of(MIDGAME))
FRESH = {
    "one line": f"{PYRAMID} {STOCK}",
    "two lines": f"{PYRAMID}\n{STOCK}",
    "wrapped": fill(f"{PYRAMID} {STOCK}", 40),
    "a card a line": "\n".join(CARDS),
    "rows": laid_out(CARDS),
    "labels": f"My game\nStock: {STOCK}\nPyramid: {PYRAMID}",
    "csv": "id,cards\n7," + ",".join(CARDS) + ",hard",
    "run together": "".join(CARDS),
    "a stock run together": f"{PYRAMID}\n{'?' * 48}",
    "a labelled stock in pieces": f"{PYRAMID}\nStock: {'?????? ' * 8}",
    "json deck": json.dumps({"deck": "".join(CARDS)}),
    "json position": json.dumps({"pyramid": CARDS[:28], "stock": CARDS[28:], "removed": []}),
}


@pytest.fixture
def run(capsys, tmp_path):
    def on(text, *words):
        (tmp_path / "game").write_text(text)
        return solve(capsys, str(tmp_path / "game"), *words)

    return on


@pytest.mark.parametrize("form", FRESH)
def test_a_fresh_deal_needs_nothing_but_its_cards(form):
    games = read(f"{FRESH[form]}\n\n{FRESH[form]}")
    assert [(game.table, game.unknown) for game in games] == [knowledge_of(DEALS[0])] * 2


@settings(max_examples=60)
@given(any_level, deal_numbers)
def test_the_table_that_is_shown_reads_back(rules, number):
    known = knowledge_of(random_game(rules, number, number % 12)[0][-1])
    (game,) = read(pictured(known), **values_in_use(rules))
    assert game.written | {"move_count": 0} == written_out(known) | {"move_count": 0}


@pytest.mark.parametrize(
    ("known", "variant"), [(knowledge_of(MIDGAME), "king-tut"), (DARK, "dark-pyramid")]
)
def test_suits_may_be_left_out(run, known, variant):
    with_suits, without = (
        run(pictured(known, has_suits), "--variant", variant) for has_suits in (True, False)
    )
    assert without[0] == 0 and "??" in without[1]
    assert "Best next move" in without[1] and not re.search(r"\b[\dAJQK][CDHS]\b", without[1])
    assert without[1].count("\n") == with_suits[1].count("\n")


def test_the_advice_names_no_card_that_is_unknown(run):
    status, out, err = run(IN_PLAY)
    assert (status, err) == (0, "")
    assert out.startswith("The game in progress on lines 1-11, with 21 unknown cards:")
    assert IN_PLAY in out and "Best next move: " in out and "overstate your chance" in out
    assert len(re.findall(r"^ +\d+  (Remove|Draw\.$)", out, re.M)) == len(MIDGAME.legal_moves)
    assert not [card for card in MIDGAME.stock if card.replace("T", "10") in out]


def test_a_json_line_has_the_replies_of_hint_and_rate_moves(run):
    written = written_out(knowledge_of(MIDGAME))
    state = {"position": {key: written[key] for key in ("pyramid", "stock", "waste", "removed")}}
    line = json.loads(run(json.dumps({"state": state}), "--json", "--source")[1])
    assert line == {
        "hint": call("Hint", {"state": state}),
        **call("RateMoves", {"state": state, "timeLimit": "30s"}),
        "source": {"firstLine": 1, "lastLine": 1},
    }


def test_a_stock_listed_from_its_bottom_may_start_with_unknown_cards(run):
    game = f"{PYRAMID}\nStock: {'?? ' * 23} 4H"
    assert "top card is playable" in run(game, "--variant", "pyramid")[2]
    assert "Stock: 4H ?? ??" in run(game, "--variant", "pyramid", "--next-card-last")[1]


def test_with_no_time_to_compare_there_is_still_a_move(run):
    out = run(IN_PLAY, "--time-limit", "1e-9")[1]
    assert "Best next move" in out and "longer --time-limit" in out


def test_another_goal_is_not_passed_over_in_silence(run):
    status, _, err = run(IN_PLAY, "--goal", "best-score")
    assert status == 0 and "whatever the --goal" in err


@pytest.mark.parametrize(
    ("challenge", "told"),
    [("rank=3,count=1,move-limit=9", "already won"), ("move-limit=2", "cannot be won")],
)
def test_a_game_that_is_over_gets_no_move(run, challenge, told):
    status, out, _ = run(f"{IN_PLAY}\nMoves: 2", "--challenge", challenge)
    assert status == 0 and f"unknown cards: {told}." in out and "Best" not in out


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (f"{PYRAMID} {STOCK[3:]}", '23 "??", but 24 cards appear nowhere'),
        (f"{PYRAMID[3:]} {STOCK}", '24 "??", but 25 cards appear nowhere'),
        (f"{PYRAMID}\nStock: {STOCK} ??", "Write 1 fewer"),
        (IN_PLAY.rpartition("\n")[0], "List every card that has left"),
        (IN_PLAY.replace("3C", "??"), "name it in `removed`"),
        (IN_PLAY.replace("4D", "??"), "drawn have been seen"),
        (IN_PLAY.replace("QH", "??"), "is not covered"),
        (f"{PYRAMID} {'? ' * 24}", "each unknown card as ??"),
        (f"{PYRAMID}\n{'? ' * 24}", "each unknown card as ??"),
        (f"{PYRAMID}\nStock: ? ?", "each unknown card as ??"),
        (f"{PYRAMID}\nStock: {'?' * 47}", "each unknown card as ??"),
        (json.dumps({"pyramid": PYRAMID, "stock": ["?"] * 24}), 'An unknown card is "??"'),
    ],
)
def test_a_slip_is_named(run, text, fault):
    status, out, err = run(text)
    assert (status, out) == (1, "") and fault in err


@pytest.mark.parametrize("form", ["????\n{}", "Pyramid ????\n{}", "Why ??\n{}", "??,{},??", "{} ?"])
def test_question_marks_around_a_whole_deck_are_notes(form):
    assert tables(form.format(LINES[0])) == DEALS[:1]


def test_no_move_is_advised_once_every_move_is_proved_to_lose(run):
    lost = deal(number=5)
    status, out, _ = run(" ".join(lost.pyramid + lost.stock[:-3] + ["??"] * 3))
    assert status == 0 and "3 unknown cards: cannot be won." in out and "Best" not in out
