import socket
from itertools import count
from xml.etree import ElementTree

import pytest

from kingtut.cli import main
from tests.contract.proxies import http_proxy, http_server, replacing
from tests.contract.setups import API_KEY
from tests.servers import free_ports

ONE_CASE = ["--match", "covered king"]
KNOWN_VERSION = ["--api-version", "1.0"]


@pytest.fixture
def stops(capfd):
    """Runs a check that must stop with one line, and returns that line."""

    def run(*arguments):
        assert main(["check", *arguments]) == 2
        lines = capfd.readouterr().err.splitlines()
        assert len(lines) == 1, lines
        return lines[0]

    return run


def test_urls_choose_the_protocols(server, capsys):
    urls = [server.url.removeprefix("http://") + "/", f"grpc://{server.grpc_address}"]
    assert main(["check", *urls, *ONE_CASE, "-v"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert [line.split()[0] for line in lines[:-1:3]] == [
        "rest",
        "connect",
        "connect-json",
        "grpc-web",
        "grpc-web-text",
        "grpc",
    ]
    assert lines[1] == "  ok   moves: a refusal in deal 1 [covered king]"
    assert lines[-1].startswith("In all: 6 passed, 0 failed, 0 skipped")


def test_skipped_cases_are_told(server, capsys):
    assert main(["check", server.url, "--protocol", "rest", "--match", "dealing needs"]) == 0
    assert "skipped 1: needs a server with API keys, and --api-key" in capsys.readouterr().out


def test_a_server_that_ignores_keys_fails(server, capsys):
    assert main(["check", server.url, "--api-key", API_KEY, "--match", "dealing needs"]) == 1
    assert 'expected: "API_KEY_REQUIRED"' in capsys.readouterr().out


def test_junit(server, tmp_path, capsys):
    file = tmp_path / "reports" / "contract.xml"
    with http_proxy(server, reply=replacing(b"DATE_IN_FUTURE", rb"<\u001b[2J\u0000>")) as url:
        arguments = [url, "--protocol", "rest", "--match", "daily:", "--junit", str(file)]
        assert main(["check", *arguments]) == 1
    assert "\x1b" not in capsys.readouterr().out
    (suite,) = ElementTree.parse(file).getroot()
    totals = [suite.get(name) for name in ("tests", "failures", "skipped", "errors")]
    assert totals == [str(len(suite)), "1", "1", "0"]
    failure = suite.find("testcase[@name='daily: a bad request [in the future]']/failure")
    assert 'expected: "DATE_IN_FUTURE"' in failure.text


def test_the_key_can_come_from_the_environment(secured, monkeypatch, capsys):
    monkeypatch.setenv("KINGTUT_API_KEY", API_KEY + "\n")
    assert main(["check", secured.url, "--ca-file", secured.ca_file, *ONE_CASE]) == 0
    assert API_KEY not in capsys.readouterr().out


def test_a_rate_limit_is_waited_out(server):
    calls = count()
    with http_proxy(server, gate=lambda _: next(calls) != 4 or (429, {}, b"slow down")) as url:
        assert main(["check", url, "--protocol", "rest", *KNOWN_VERSION, *ONE_CASE]) == 0
    assert next(calls) == 6


def test_a_dropped_request_fails_only_its_case(server, capsys):
    with http_proxy(server, gate=lambda path: "applyMoves" not in path or None) as url:
        assert main(["check", url, "--protocol", "rest", "--match", "receipts"]) == 1
    assert "0 passed, 2 failed" in capsys.readouterr().out


def test_a_server_that_goes_away_ends_the_run(server, stops, tmp_path):
    calls, file = count(), tmp_path / "contract.xml"
    with http_proxy(server, gate=lambda _: next(calls) < 12 or (502, {}, b"")) as url:
        assert "HTTP 502" in stops(url, *KNOWN_VERSION, "--match", "daily:", "--junit", str(file))
    totals = ElementTree.parse(file).getroot()
    assert (totals.get("errors"), totals.get("tests")) == ("1", "3")


@pytest.mark.parametrize("scheme", ["http", "https", "grpc", "grpcs"])
def test_nothing_listens(stops, scheme):
    url = f"{scheme}://127.0.0.1:{free_ports(1)[0]}"
    assert f"Cannot reach {url}: the connection was refused" in stops(url)


@pytest.mark.parametrize("scheme", ["http", "grpc"])
def test_nothing_answers(stops, scheme):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"{scheme}://127.0.0.1:{silent.getsockname()[1]}"
        assert "no answer in 0.1 s" in stops(url, "--timeout", "0.1")


def test_bad_certificates(secured, stops):
    for scheme, port in [("https", secured.http_port), ("grpcs", secured.grpc_port)]:
        assert "--ca-file" in stops(f"{scheme}://127.0.0.1:{port}")
        assert "another host" in stops(f"{scheme}://localhost:{port}", "--ca-file", secured.ca_file)


def test_wrong_schemes_and_ports(server, secured, stops):
    assert "does not speak TLS" in stops(f"https://127.0.0.1:{server.http_port}")
    assert "does not speak TLS" in stops(f"grpcs://{server.grpc_address}")
    for url in [
        f"http://127.0.0.1:{secured.http_port}",
        f"http://{server.grpc_address}",
        f"grpc://127.0.0.1:{server.http_port}",
        f"grpc://{secured.grpc_address}",
    ]:
        assert "Are the scheme and the port right?" in stops(url)


def test_missing_and_wrong_keys(secured, stops):
    where = [secured.url, "--ca-file", secured.ca_file]
    assert "needs an API key" in stops(*where)
    assert "refuses that API key" in stops(*where, "--api-key", "not-the-right-key")


def test_some_other_web_site(stops):
    with http_server(lambda *_: (200, {"content-type": "text/html"}, b"<h1>\nHello")) as url:
        assert "No King Tut service" in stops(url)


@pytest.mark.parametrize(
    "url", ["", "ftp://localhost", "http://", "http://[::1", "localhost:99999", "a b", "a..b"]
)
def test_a_bad_url(stops, url):
    assert "is not a server's URL" in stops(url)


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["--ca-file", "missing.pem"], "No such file"),
        (["--ca-file", __file__], "no PEM certificate"),
        (["--junit", __file__ + "/report.xml"], "Cannot write"),
        (["--match", "no such case"], "No case"),
        (["--timeout", "nan"], "--timeout"),
        (["--api-key", "clé"], "ASCII"),
        (["--other-api-key", API_KEY], "needs --api-key"),
        (["--as-tenant"], "needs --api-key"),
        (["--solver-capacity", "0"], "from 1"),
    ],
)
def test_a_bad_option(server, stops, arguments, told):
    assert told in stops(server.url, *arguments)
