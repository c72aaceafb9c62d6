"""The campaign's levels file, as shipped and as people get it wrong."""

import pytest

from portal import create_app
from portal.campaign import rating
from portal.campaign.levels import LEVELS_FILE, read_chapters
from tests.clients.portal.support import settings_for, signed_in

GOOD = """
[[chapters]]
name = "First"
seeds = ["a"]
variant = "king-tut"
houseRules = { rows = 2 }

[[chapters]]
name = "Café"
seeds = ["b", "c"]
variant = "giza"
houseRules = { cells = 1 }
"""


@pytest.fixture
def levels_file(server, tmp_path, monkeypatch):
    for name, value in settings_for(server.url, tmp_path).items():
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("PORTAL_LEVELS", str(tmp_path / "levels.toml"))
    return tmp_path / "levels.toml"


def test_the_shipped_levels_can_all_be_dealt(link):
    chapters = read_chapters()
    rating.check_rules(link, chapters)
    games = [link.deal(each.rules | {"seed": seed}) for each in chapters for seed in each.seeds]
    assert [game["status"] for game in games] == ["STATUS_PLAYING"] * 20


def test_a_file_that_was_saved_on_windows_has_the_same_levels(levels_file):
    levels_file.write_text(LEVELS_FILE.read_text(), encoding="utf-8-sig", newline="\r\n")
    assert read_chapters(levels_file) == read_chapters()


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        (GOOD, "", "chapters: Field required"),
        ('"giza"', "giza", "is not TOML: Invalid value (at line 11"),
        ('seeds = ["b"', 'seed = ["b"', "chapters #2, seed: Extra inputs are not permitted"),
        ('["b", "c"]', "[]", "chapters #2, seeds: List should have at least 1 item"),
        ('"c"', "7", "chapters #2, seeds #2: Input should be a valid string"),
        ('"c"', '"c/d"', "chapters #2, seeds #2: String should match pattern"),
        ('"c"', '"a"', 'the seed "a" is used 2 times'),
        ("cells = 1", "cells = 2025-03-02", "chapters #2, houseRules, cells: input was not"),
    ],
)
def test_a_fault_in_its_shape_stops_the_portal_and_is_named(levels_file, old, new, fault):
    levels_file.write_text(GOOD.replace(old, new))
    with pytest.raises(SystemExit) as stop:
        create_app()
    assert str(stop.value).startswith(str(levels_file))
    assert fault in str(stop.value)


def test_a_file_that_is_missing_or_in_another_encoding_is_named(levels_file):
    with pytest.raises(SystemExit, match="cannot be read: No such file"):
        create_app()
    levels_file.write_text(GOOD, encoding="cp1252")
    with pytest.raises(SystemExit, match="is not UTF-8"):
        create_app()


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('"giza"', '"gizeh"', "gizeh"),
        ("cells", "sells", "sells"),
        ("cells = 1", "cells = 9", "cells"),
    ],
)
def test_rules_that_the_server_refuses_are_named_at_the_first_visit(levels_file, old, new, fault):
    levels_file.write_text(GOOD.replace(old, new))
    page = signed_in(create_app(), "Ann").get("/campaign").text
    assert fault in page.partition("chapter &#34;Café&#34; of the levels file.")[2]
