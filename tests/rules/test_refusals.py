"""What a refusal carries beside its reason: facts for a frontend, and words for a player."""

import pickle
import re

import pytest

from kingtut import IllegalMoveError, KingTutError, Rules, deal, replay
from kingtut.generated.errors_pb2 import ErrorReason
from kingtut.rules.errors import PLAYER_MESSAGES, Reason


def test_every_reason_of_the_schema_has_words_for_a_player():
    listed = {name.removeprefix("ERROR_REASON_") for name in ErrorReason.DESCRIPTOR.values_by_name}
    assert set(PLAYER_MESSAGES) == set(Reason) == listed - {"UNSPECIFIED"}
    for reason in Reason:
        words = KingTutError(reason, "slot 2").player_message
        assert not re.search(r"slot|_|[A-Z]{2}", words)


def test_facts_and_words_survive_pinning_and_pickling():
    with pytest.raises(IllegalMoveError) as caught:
        replay(deal(number=1), ["draw", "2+waste"])
    error = pickle.loads(pickle.dumps(caught.value))
    assert (type(error), error.reason, error.move_index) == (IllegalMoveError, "CARD_COVERED", 1)
    assert error.metadata == {"cards": "9H,4D", "slots": "2", "total": "13", "slot": "2"}
    assert error.player_message == "The 9 of hearts is covered."


def test_a_bad_house_rule_is_named_in_words():
    with pytest.raises(KingTutError) as caught:
        Rules(draw_count=6)
    assert caught.value.player_message == "Draw count must be from 1 to 5, not 6."


def test_the_field_at_fault_survives_pickling():
    with pytest.raises(KingTutError) as caught:
        Rules(draw_count=6)
    error = pickle.loads(pickle.dumps(caught.value))
    assert error.metadata == {"field": "drawCount", "min": "1", "max": "5"}


def test_a_reason_from_elsewhere_still_has_words():
    error = KingTutError("SOMETHING_NEW", "Why.", 3)
    assert error.player_message
    assert (error.metadata, error.args) == ({}, ("SOMETHING_NEW", "Why.", 3))
