"""An older server skips what it lacks, and a newer one cannot skip what it breaks."""

import json

import pytest

from kingtut.cli import main
from tests.contract.proxies import editing, http_proxy, http_server

ONE_CASE = ["--match", "covered king"]
SIGNS = ["slots", "players' words", "OpenAPI"]


def showing_only(server, sign):
    """A proxy with at most one sign of 1.1 or 1.2, which answers gRPC-Web as 1.0 does."""

    def hide(value):
        if sign != "phrases":
            value.pop("rulePhrases", None)
        if sign != "fields":
            value.pop("field", None)
        if sign != "slots":
            value.pop("x", None)
        if sign != "players' words" and "details" in value:
            del value["details"][1:]

    def gate(path):
        if path != "/openapi.json":
            return True
        version = {"OpenAPI": "1.1.0", "OpenAPI 1.2": "1.2.0"}.get(sign, "1.0.0")
        document = json.dumps({"info": {"version": version}}).encode()
        return 200, {"content-type": "application/json"}, document

    return http_proxy(server, reply=editing(hide), gate=gate)


def test_a_server_of_1_0_skips_later_cases(server, capsys):
    with showing_only(server, None) as url:
        assert main(["check", url, "--protocol", "rest", "--match", "competitions:"]) == 0
    output = capsys.readouterr().out
    assert "needs API 1.1, and the server has 1.0" in output
    assert "0 passed" in output


@pytest.mark.parametrize("sign", SIGNS)
def test_one_sign_holds_a_server_to_1_1(server, capsys, sign):
    with showing_only(server, sign) as url:
        main(["check", url, "--protocol", "rest", *ONE_CASE])
    assert f"rest at {url}, API 1.1" in capsys.readouterr().out


def test_a_server_of_1_1_may_lack_what_1_2_brought(server, capsys):
    with showing_only(server, "players' words") as url:
        assert main(["check", url, "--protocol", "rest", *ONE_CASE]) == 0
        assert main(["check", url, "--protocol", "rest", "--match", "languages:"]) == 0
    assert "needs API 1.2, and the server has 1.1" in capsys.readouterr().out


@pytest.mark.parametrize("sign", ["phrases", "fields", "OpenAPI 1.2"])
def test_one_sign_holds_a_server_to_1_2(server, capsys, sign):
    with showing_only(server, sign) as url:
        main(["check", url, "--protocol", "rest", *ONE_CASE])
    assert f"rest at {url}, API 1.2" in capsys.readouterr().out


def test_named_grpc_web_is_held_to_the_version_that_it_shows(server, capsys):
    assert main(["check", server.url, "--protocol", "grpc-web", *ONE_CASE]) == 0
    assert "API 1.2" in capsys.readouterr().out


def test_the_option_holds_a_server_to_1_1(server, capsys):
    arguments = ["--protocol", "rest", "--api-version", "1.1", "--match", "giza"]
    with showing_only(server, None) as url:
        assert main(["check", url, *arguments]) == 1


def test_a_server_of_1_1_must_have_grpc_web(server, capsys):
    def spoil_frames(body):
        return b"" if body.startswith(b"\0") else body

    with http_proxy(server, reply=spoil_frames) as url:
        assert main(["check", url, *ONE_CASE]) == 2
    assert "answers there over grpc-web" in capsys.readouterr().err


def test_grpc_web_is_skipped_for_1_0(server, capsys):
    assert main(["check", server.url, "--api-version", "1.0", *ONE_CASE]) == 0
    assert "3 passed, 0 failed, 2 skipped" in capsys.readouterr().out


def test_grpc_web_is_not_skipped_when_it_is_named():
    with http_server(lambda *_: (415, {}, b"")) as url:
        assert main(["check", url, "--protocol", "grpc-web"]) == 2
