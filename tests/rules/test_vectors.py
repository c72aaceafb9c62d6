import pytest

from kingtut import Rules, deal, play, replay
from kingtut.rules.sight import table_of
from tests import vectors


def perft(position, depth, counts):
    moves = position.legal_moves
    counts[depth] += len(moves)
    if depth + 1 < len(counts):
        for move in moves:
            perft(play(position, move), depth + 1, counts)
    return counts


@pytest.mark.parametrize(
    "vector", vectors.load("deals"), ids=lambda v: f"{v['number']}x{v['decks']}"
)
def test_numbered_deal(vector):
    position = deal(Rules(decks=vector["decks"]), number=int(vector["number"]))
    assert position.pyramid + position.stock == vector["deck"].split()


@pytest.mark.parametrize(
    "vector", vectors.load("perft", "levels-perft", "tables-perft"), ids=vectors.label
)
def test_perft(vector):
    start = deal(vectors.rules_of(vector), number=int(vector["number"]))
    assert perft(start, 0, [0] * len(vector["counts"])) == vector["counts"]


@pytest.mark.parametrize(
    "vector", vectors.load("games", "levels-games", "tables-games"), ids=vectors.label
)
def test_whole_game(vector):
    start = deal(vectors.rules_of(vector), number=int(vector["number"]))
    end, table = replay(start, vector["moves"].split()), vector["table"]
    assert (f"STATUS_{end.status.name}", end.score) == (vector["status"], vector["score"])
    assert (list(end.exposed), end.waste) == (table["exposed"], table["waste"])
    assert (len(end.stock), end.pass_number) == (table["stockCount"], table["passNumber"])
    assert end.piles == [pile["cards"] for pile in table.get("piles", [])]
    assert table_of(end).pyramid == table["pyramid"]


def test_the_scores_of_open_positions():
    for vector in vectors.load("tables-endgames"):
        assert vectors.position_of(vector).score == vector["score"], vector
