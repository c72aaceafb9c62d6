"""The docs page is complete, needs no other host, and its commands work."""

import html
import json
import re
import shlex

import httpx
import pytest

from kingtut.transport.reference.page import render
from kingtut.transport.reference.schema import reference
from tests.contract.setups import API_KEY
from tests.deploy.tools import ROOT, chromium, run
from tests.servers import running_server

PAGE = render()


def test_the_server_serves_it(server):
    response = httpx.get(server.url + "/docs", trust_env=False)
    assert response.headers["content-type"].startswith("text/html")
    assert response.text == PAGE


def test_it_loads_nothing_else():
    assert not re.search(r"\bsrc=|@import|url\(", PAGE)
    assert set(re.findall(r'href="([^#"][^"]*)"', PAGE)) == {"data:,", "./", "openapi.json"}


def test_every_link_has_one_target():
    ids = re.findall(r'\bid="([^"]+)"', PAGE)
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'href="#([^"]+)"', PAGE)) <= set(ids)
    api = reference()
    assert {*api.reasons, *api.enums, *(call.name for call in api.calls)} <= set(ids)


def test_every_curl_command_works_unless_it_says_what_it_needs(server):
    examples = re.findall('<pre class="curl">(curl .*?)</pre>(.*?)</form>', PAGE, re.DOTALL)
    assert len(examples) >= len(reference().calls)
    for command, controls in examples:
        text = html.unescape(re.sub(r"<[^>]+>|\\\n", "", command))
        _, url, *options = shlex.split(text)
        path = url.removeprefix("http://localhost:8080")
        if options:
            assert options[:-1] == ["-H", "Content-Type: application/json", "-d"]
            response = server.post(path, json.loads(options[-1]))
        else:
            response = httpx.get(server.url + path, trust_env=False)
        assert response.is_success == ('class="needs"' not in controls), text


def test_a_list_in_a_query_is_its_name_repeated():
    assert "rulesKnown=layout&rulesKnown=waste_piles&rulesKnown=reserve" in html.unescape(PAGE)


def test_an_example_that_needs_more_than_a_default_server_says_so():
    notices = re.findall('<p class="needs">(.*?)</p>', PAGE, re.DOTALL)
    assert len(notices) == 1
    assert "<code>KINGTUT_ALLOW_AS_TENANT</code>" in notices[0]


@pytest.fixture(scope="module")
def tenant_server():
    with running_server(api_keys=f"portal:{API_KEY}", allow_as_tenant="true") as server:
        yield server


@pytest.mark.system
@pytest.mark.parametrize(
    ("visit", "host"),
    [
        ("sends the examples in any order", "server"),
        ("follows links", "server"),
        ("reads on a phone", "server"),
        ("plays a game", "tenant_server"),
        ("carries a game only to calls that accept it", "tenant_server"),
        ("extends a game", "tenant_server"),
    ],
)
def test_a_reader_in_chromium(visit, host, request, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    url = request.getfixturevalue(host).url
    task = {"executablePath": chromium(), "url": url, "apiKey": API_KEY, "visit": visit}
    run("node", ROOT / "tests/transport/docs_browser.mjs", input=json.dumps(task), timeout=240)
