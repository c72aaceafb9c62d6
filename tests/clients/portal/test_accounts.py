import re

import pytest
from markupsafe import escape

from tests.clients.portal.support import look, signed_in, state_on


@pytest.mark.parametrize(
    "name", ["O’Brien", "O'Brien", "राहुल", "สมศักดิ์", "علی\u200cرضا", "ジョン・スミス", "𠮷" * 30]
)
def test_a_name_in_any_script_signs_in_and_plays(app, name):
    browser = signed_in(app, name)
    assert f"<bdi>{escape(name)}</bdi>" in browser.get("/").text
    assert look(browser, state_on(browser, "/ranked")).json["game"]["playerId"] == name


def test_two_spellings_of_a_name_are_one_player(app):
    composed, decomposed = signed_in(app, "Zoë B"), signed_in(app, " Zoe\u0308  B ")
    assert state_on(composed, "/daily") == state_on(decomposed, "/daily")


@pytest.mark.parametrize("name", ["", " ", "...", "<b>", "a" * 31, "Ann\u202e", "Ann\0"])
def test_what_is_not_a_name_is_refused_and_the_destination_kept(app, name):
    refused = app.test_client().post("/sign-in", data={"name": name, "next": "/ranked"})
    assert refused.status_code == 400
    assert 'name="next" value="/ranked"' in refused.text


@pytest.mark.parametrize("page", ["/ranked", "/tournament?round=2025-03-02T10:15"])
def test_signing_in_leads_to_the_page_that_was_asked_for(app, page):
    browser = app.test_client()
    form = browser.get(page).text
    assert "Sign in to play." in form
    destination = re.search(r'name="next" value="(.*?)"', form)[1]
    assert browser.post("/sign-in", data={"name": "Ann", "next": destination}).location == page


@pytest.mark.parametrize("elsewhere", ["https://a.example", "//a.example", "/\\a.example", "/\n"])
def test_signing_in_never_leads_off_the_site(app, elsewhere):
    reply = app.test_client().post("/sign-in", data={"name": "Ann", "next": elsewhere})
    assert reply.location == "/"


def test_signing_out(ann):
    assert "Sign out" in ann.get("/").text
    ann.post("/sign-out")
    assert ann.get("/daily").status_code == 401
