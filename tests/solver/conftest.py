import itertools

import pytest

from kingtut.rules.deals import numbered_deck
from kingtut.solver.advice import guessing, hints
from kingtut.solver.dealing import picking


@pytest.fixture
def quick_guesses(monkeypatch):
    monkeypatch.setattr(guessing, "_SAMPLES", 3)
    monkeypatch.setattr(guessing, "_TRIAL_NODES", 2000)
    monkeypatch.setattr(guessing, "_SOLVING_NODES", 2000)
    monkeypatch.setattr(hints, "_EXACT_NODES", 5000)
    monkeypatch.setattr(hints, "_SHORTENING_NODES", 500)


@pytest.fixture
def numbered_shuffles(monkeypatch):
    numbers = itertools.count(1)
    monkeypatch.setattr(
        picking, "secret_deck", lambda decks, _: numbered_deck(next(numbers), decks)
    )
    monkeypatch.setattr(picking.SystemRandom, "randbytes", lambda _, size: bytes(size))
