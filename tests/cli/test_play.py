import io
import json
import re

import pytest

import kingtut
from kingtut.cli import main
from kingtut.cli.play.naming import removals_named, stores_named
from kingtut.cli.play.view import View
from kingtut.generated.game_service_pb2 import NewGameRequest
from kingtut.shapes import game_json
from tests import vectors
from tests.contract.proxies import grpc_proxy, http_proxy
from tests.servers import free_ports

SMALL = ["--number", "5", "--rows", "4", "--passes", "2", "--draw-count", "5"]
TABLE = ["--variant", "apophis", "--number", "1", "--rows", "2", "--reserve", "2", "--cells", "2"]


@pytest.fixture
def play(monkeypatch, capsys):
    """Types lines at a game. Returns the screen at the start and after each line."""

    def run(lines, *arguments):
        typed = lines if isinstance(lines, bytes) else "".join(f"{x}\n" for x in lines).encode()
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed), "utf-8"))
        for name in ("FORCE_COLOR", "TTY_COMPATIBLE", "KINGTUT_API_KEY"):
            monkeypatch.delenv(name, raising=False)
        assert main(["play", *(arguments or ["--number", "1"])]) == 0
        return capsys.readouterr().out.split("\n> ")

    return run


def typed_moves(vector):
    """What a player would type: the cards, and a number where they could mean several moves."""
    position = kingtut.deal(vectors.rules_of(vector), number=int(vector["number"]))
    for move in map(kingtut.Move.parse, vector["moves"].split()):
        if move.places:
            view = View.of(game_json(position) | {"state": None, "variant": ""})
            cards = " ".join(view.face_up[place] for place in move.places)
            verb, named = ("s ", stores_named) if move.kind == "store" else ("", removals_named)
            yield verb + cards
            if len(meant := named(view, cards)) > 1:
                yield meant.index(move) + 1
        else:
            yield "d"
        position = kingtut.play(position, move)


WINS = [g for g in vectors.load("games") if g["status"] == "STATUS_WON" and not g["houseRules"]]


@pytest.mark.parametrize("vector", WINS, ids=vectors.label)
def test_a_win_in_each_variant(play, vector):
    deal = ["--variant", vector["variant"], "--number", vector["number"]]
    screens = play([*typed_moves(vector), "d", "quit", "new"], *deal)
    assert f"You won, with {vector['score']:,} points!" in screens[-3]
    assert "already won" in screens[-2]


def test_the_table(play):
    assert play(["d"], "--number", "1", "--rows", "3")[1].strip("\n").splitlines() == [
        " King Tut   Score 0   Moves 1   Pass 1",
        "",
        "         J♦",
        "      2♦    9♥",
        " [ J♣] [ 5♦] [ 7♥]",
        "",
        " Stock 43  ###    Waste 3    7♣    5♥  [ K♦]",
    ]


def test_face_down_cards_stay_hidden(play):
    screen, hidden, absent, _ = play(["9h", "6h"], "--variant", "dark-pyramid", "--number", "1")
    assert len(re.findall("[♣♦♥♠]", screen)) == 8
    assert hidden.replace("9 of", "6 of") == absent


@pytest.mark.parametrize(
    "line",
    ["3c ts", "10S 3C", "3♣10♠", "3♣\ufe0f 10♠\ufe0f", "3 10", "t,3", "3c+10", "[ 3♣] and [10♠]"],
)
def test_ways_to_type_a_pair(play, line):
    assert play([line])[1] == play(["3C TS"])[1]
    assert "Score 5 " in play([line])[1]


def test_a_pile_can_be_named(play):
    assert "Score 5 " in play(["d", "d", "d", "5c waste"])[4]


def test_a_choice_is_offered(play):
    screens = play(["a q", "2", "2"])
    assert " 2  remove A♥ (row 7, place 2) and Q♥ (row 7, place 7)" in screens[1]
    assert "[ A♠]" in screens[2]
    assert "A♥" not in screens[2]
    assert "The 2 of spades is covered." in screens[3]


def test_a_cover_pair(play):
    vector = next(g for g in vectors.load("games") if g["number"] == "9")
    assert "You won" in play(typed_moves(vector), "--number", "9", "--cover-pairs")[-2]


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("3c 5c", "total 8, not 13"),
        ("9h 4c", "The 9 of hearts is covered."),
        ("k", "is covered."),
        ("qh", "cannot go alone"),
        ("q", "To leave, type quit."),
        ("4h", "under the waste's top card"),
        ("6h", "not on the table"),
        ("8", "No 8 is playable."),
        ("stock 4", "The stock has no card to play."),
        ("qh qh", "Only one such card"),
        ("a 2 10", "Name two cards"),
        (",", "Name two cards"),
        ("r", "Draw the whole stock"),
        ("y", "neither a card nor a command"),
        ("redo", "nothing to redo"),
        ("\x1b[2J[bold]", "neither a card nor a command"),
        ("x" * 100_000, "neither a card nor a command"),
    ],
    ids=lambda text: text[:20],
)
def test_bad_input_changes_nothing(play, line, told):
    _, before, after, _ = play(["d", line])
    assert told in after
    assert after.startswith(before.rstrip())
    assert "\x1b" not in after


def test_moves_from_a_file(play):
    screens = play(b"\xef\xbb\xbfd\r\n\xff\x00\rd\n\n \n")
    assert "Save the moves as UTF-8" in screens[2]
    assert "Moves 2" in screens[3]
    assert "Moves 3" not in "".join(screens)


def test_undo_takes_back_anything(play):
    screens = play(["u", "d", "new", "d", "restart", "u", "u", "undo", "redo"])
    assert "nothing to undo" in screens[1]
    tables = [screen.partition("Stock")[0] for screen in screens]
    assert tables[2] == tables[8] != tables[3]
    assert tables[3] == tables[5] == tables[7] == tables[9]


def test_stuck(play):
    screens = play(typed_moves(vectors.load("games")[0]))
    assert ["Stuck" in screen for screen in screens[-3:-1]] == [False, True]


def test_following_hints_wins(play):
    screens = play(["hint", "y"] * 100, "--number", "28")
    assert screens[1].count("Hint: ") == 1
    assert "You won" in screens[-2]


@pytest.mark.parametrize("wish", [["--winnable"], ["--difficulty", "easy"]], ids=" ".join)
def test_a_winnable_deal(play, wish):
    # Under these rules about a third of all shuffles are lost, and hints miss no win.
    rules = ["--rows", "1", "--draw-count", "5", "--passes", "1"]
    screens = play([*["hint", "y"] * 16, "new"] * 3, *rules, *wish)
    assert all("You won" in screens[end] for end in (32, 65, 98))


@pytest.mark.parametrize("protocol", ["rest", "grpc"])
def test_a_server_plays_as_the_engine_does(play, server, protocol):
    vector = next(g for g in vectors.load("games") if g["number"] == "5")
    lines = ["h", "m", "qs 9h", "2s 3d", "u", *typed_moves(vector)]
    url = server.url if protocol == "rest" else f"grpc://{server.grpc_address}"
    local, remote = play(lines, *SMALL), play(lines, *SMALL, "--server", url)
    assert remote[:-2] == local[:-2]
    assert re.fullmatch(re.escape(local[-2]) + r"\nReceipt: [\w-]+\.[\w-]+\.[\w-]+", remote[-2])


def test_a_server_that_is_away_loses_no_game(play, server):
    answers = iter([True, True, None, (503, {}, b""), (200, {}, b"a login page"), None, True])
    with http_proxy(server, gate=lambda _: next(answers)) as url:
        screens = play(["d", "d", "hint", "d", "new", "d"], *SMALL, "--server", url)
    for screen in screens[2:6]:
        assert screen.startswith(screens[1].rstrip())
        assert "Your game is as it was" in screen
    assert "Moves 2" in screens[6]

    resume = re.search(r"--resume=\S+", screens[7])[0]
    resumed, dealt, _ = play(["new"], "--server", server.url, resume)
    assert resumed.startswith(screens[6].strip("\n"))
    assert "Pass 1 of 2" in dealt


def test_the_daily_deal(play, server):
    daily = ["--server", server.url, "--rows", "3", "--daily"]
    assert play([], *daily, "2024-02-29")[0] == play([], *daily, "2024-02-29")[0]
    assert play([], *daily)[0] != play([], *daily, "2024-02-29")[0]


def test_a_game_that_cannot_start(server, capsys):
    for arguments, told in [
        (["--variant", "klondike"], "The variants are"),
        (["--number", "0"], "deal number"),
        (["--rows", "10"], "rows must be"),
        (["--daily"], "need --server"),
        (["--server", "ftp://localhost"], "not a server's URL"),
        (["--server", f"127.0.0.1:{free_ports(1)[0]}"], "connection was refused"),
        (["--server", server.url, "--rows", "9" * 30], "rows must be"),
        (["--server", server.url, "--resume", "x"], "state"),
    ]:
        assert main(["play", *arguments]) == 2
        (line,) = capsys.readouterr().err.splitlines()
        assert told in line


def test_a_layout_is_drawn_from_its_coordinates(play):
    screen = play([], "--number", "1", "--layout", ".b...c/b.b/./a.a")[0]
    assert screen.splitlines()[2:6] == [
        " 1      9♥        [ 7♥]",
        " 2 [ J♣] [ 5♦]",
        "",
        " 3 [ J♦] [ 2♦]",
    ]
    assert "To win, clear the layout." in screen


def test_a_game_without_a_stock_shows_no_piles(play):
    screen, rules, _ = play(["rules"], "--variant", "giza", "--number", "1")
    assert screen.startswith(" Giza   Score 0   Moves 0\n")
    assert len(re.findall("[♣♦♥♠]", screen)) == 52
    assert "Stock" not in screen
    assert "There is no stock." in rules


@pytest.mark.parametrize("where", ["engine", "rest", "grpc"])
def test_a_challenge_is_followed_to_its_loss(play, server, where):
    url = {"rest": server.url, "grpc": f"grpc://{server.grpc_address}"}.get(where)
    level = ["--layout", "a.a.a.a", "--challenge", "rank=11,count=2,score=5,move-limit=2"]
    screens = play(
        ["jd 2d", "d", "h", "u"], "--number", "1", *level, *["--server", url] * bool(url)
    )
    assert "Challenge   Jacks 0 of 2   Points 0 of 5   Moves left 2" in screens[0]
    assert "Challenge   Jacks 1 of 2   Points 5 of 5 (met)   Moves left 1" in screens[1]
    assert ["Lost: all of the allowed moves" in s for s in screens[1:5]] == [0, 1, 1, 0]
    assert "Moves left 0" in screens[2]


def test_a_missed_target_is_told(play):
    level = ["--layout", "a.a", "--challenge", "rank=1,count=1"]
    assert "but a target is not met" in play(["j 2"], "--number", "1", *level)[1]


def test_twins_are_told_apart(play):
    rules = kingtut.Rules(decks=2, layout="a." * 16)
    number, king = next(
        (number, king)
        for number in range(1, 100)
        for king in ("KC", "KD", "KH", "KS")
        if kingtut.deal(rules, number=number).pyramid.count(king) == 2
    )
    cards = kingtut.deal(rules, number=number).pyramid
    first, second = (slot for slot, card in enumerate(cards) if card == king)
    screens = play([king, "2"], "--number", str(number), "--decks", "2", "--layout", rules.layout)
    assert re.findall(r"row 1, place (\d+)", screens[1]) == [str(first + 1), str(second + 1)]
    row = re.findall(r"\[.*?\]|\.", screens[2].splitlines()[3])
    assert (len(row), row.index(".")) == (16, second)


def test_a_wide_layout_fits_a_narrow_terminal(monkeypatch, capsys):
    for name, value in {"TTY_COMPATIBLE": "1", "NO_COLOR": "1", "COLUMNS": "80"}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr("sys.stdin", io.StringIO())
    assert main(["play", "--variant", "two-pyramids", "--number", "1"]) == 0
    screen = re.sub(r"\x1b\[[\d;]*\w", "", capsys.readouterr().out)
    assert max(map(len, screen.splitlines())) <= 80
    assert screen.count("*") == 14


def test_a_number_as_pysolfc_shows_it(play):
    assert play([], "--number", "#ms12,345") == play([], "--number", "12345")


@pytest.mark.parametrize("vector", vectors.load("tables-games")[::3], ids=vectors.label)
def test_a_game_on_each_kind_of_table(play, vector):
    flags = ["--variant", vector["variant"], "--number", vector["number"]]
    for name, value in vector["houseRules"].items():
        flags.append("--" + re.sub("([A-Z])", r"-\1", name).lower())
        if value is not True:
            flags.append("pyramid" if name == "win" else json.dumps(value))
    last = play(typed_moves(vector), *flags)[-2]
    assert f"Score {vector['score']:,}   Moves {len(vector['moves'].split())} " in last


@pytest.mark.parametrize("where", ["engine", "rest", "grpc"])
def test_piles_a_reserve_and_cells(play, server, where):
    url = {"rest": server.url, "grpc": f"grpc://{server.grpc_address}"}.get(where)
    lines = ["d", "d", "store pile 2", "k", "2", "2 reserve", "u", "u", "u", "m"]
    screens = play(lines, *TABLE, "--scoring", "move-cost=2", *["--server", url] * bool(url))
    assert screens[3].strip("\n").splitlines() == [
        " Apophis   Score -6   Moves 3   Pass 1 of 3",
        "",
        "      J♦",
        " [ 2♦] [ 9♥]",
        "",
        " Reserve  [ J♣] [ 5♦]   Cells [ K♣] (___)",
        "",
        " Stock 41  ###    Pile 1 (2)  [ K♦]   Pile 2 (1)  [ 7♣]   Pile 3 (2)  [ 9♠]",
    ]
    assert " 1  remove K♣ (cell, place 1)\n 2  remove K♦ (pile 1)" in screens[4]
    assert "Reserve    .   [ 5♦]" in screens[6]
    assert screens[9] == screens[2]
    assert "store 5♦ (reserve, place 2)" in screens[10]


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        (["s jd"], "The jack of diamonds is covered."),
        (["s 2 9"], "Name one card to store."),
        (["s 2d", "s 2d"], "in a cell already"),
        (["s 2d", "s 9h", "s 5d"], "No cell is empty."),
        (["2d cell"], "type store and the card"),
        (["p1 2d"], "Pile 1 is empty."),
        (["d", "pile0 2d"], "the piles are 1 to 3"),
        (["d", "d", "7c"], "under pile 2's top card"),
        (["help"], "store this card"),
    ],
    ids=str,
)
def test_bad_input_on_a_table_is_explained(play, lines, told):
    before, after = play(lines, *TABLE)[-3:-1]
    assert told in after
    assert after.partition("Stock")[0].strip() == before.partition("Stock")[0].strip()


def test_hints_on_a_table_can_be_followed(play):
    rules = ["--variant", "apophis", "--rows", "3", "--win", "pyramid", "--cells", "1"]
    screens = play(["hint", "y"] * 40, *rules, "--number", "1")
    assert "You won" in screens[-2]


def test_the_fullest_table_fits_a_small_terminal_with_its_help(monkeypatch, capsys):
    for name, value in {"TTY_COMPATIBLE": "1", "COLUMNS": "80", "LINES": "24"}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr("sys.stdin", io.StringIO("d\nhelp\n"))
    assert main(["play", "--variant", "apophis", "--reserve", "7", "--cells", "2"]) == 0
    for screen in re.sub(r"\x1b\[[\d;]*\w", "", capsys.readouterr().out).split("\n> "):
        lines = screen.removeprefix("\n").splitlines()
        assert len(lines) < 24 and all(len(line) <= 80 for line in lines)


def test_a_new_deal_after_resuming_keeps_a_rule_that_was_turned_off(play, server):
    on_server = "--server", server.url
    left = play([], *on_server, "--variant", "pyramid-seven", "--reserve", "0")[-1]
    dealt = play(["new"], *on_server, re.search(r"--resume=\S+", left)[0])[1]
    assert "A new deal." in dealt and "Reserve" not in dealt


def test_a_server_that_drops_a_rule_is_not_believed(server, capsys):
    def without_cells(body):
        request = NewGameRequest.FromString(body)
        request.house_rules.ClearField("cells")
        return request.SerializeToString()

    with grpc_proxy(server, request=without_cells) as address:
        assert main(["play", "--server", address, "--cells", "1"]) == 2
    assert "does not know --cells" in capsys.readouterr().err


@pytest.mark.parametrize("where", ["engine", "rest", "grpc"])
def test_the_hints_win_a_fair_deal_and_the_next(play, server, where):
    url = {"rest": server.url, "grpc": f"grpc://{server.grpc_address}"}.get(where)
    rules = ["--rows", "4", "--face-down", "--passes", "1"]
    by_hints = ["h", "y"] * 35
    lines = ["d", "restart", *by_hints, "new", *by_hints]
    screens = play(lines, "--fair", "--difficulty", "easy", *rules, *["--server", url] * bool(url))
    assert "This deal is fair" in screens[0]
    assert all("King Tut, fair deal" in screen for screen in screens[:-1])
    assert "You won" in screens[lines.index("new")] and "You won" in screens[-2]


def test_a_resumed_fair_game_is_followed_by_another(play, server):
    left = play([], "--server", server.url, "--fair", "--rows", "3")[-1]
    screens = play(["new"], "--server", server.url, re.search(r"--resume=\S+", left)[0])
    assert "fair deal" in screens[0] and "fair deal" in screens[1]


@pytest.mark.parametrize("flag", ["--number=1", "--daily", "--resume=x"])
def test_a_fair_deal_is_a_random_one(capsys, flag):
    assert main(["play", "--fair", flag]) == 2
    assert f"cannot go with {flag.partition('=')[0]}" in capsys.readouterr().err


def test_a_server_that_ignores_fair_is_not_believed(server, capsys):
    def without_fair(body):
        request = NewGameRequest.FromString(body)
        request.ClearField("fair")
        return request.SerializeToString()

    with grpc_proxy(server, request=without_fair) as address:
        assert main(["play", "--server", address, "--fair"]) == 2
    assert "does not know --fair" in capsys.readouterr().err


@pytest.mark.parametrize("flag", ["--f", "--fa", "--fac"])
def test_face_down_keeps_its_abbreviations(play, flag):
    assert play([], "--number", "1", flag) == play([], "--number", "1", "--face-down")
