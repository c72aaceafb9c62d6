"""The HTTP port, beyond the contract cases."""

import gzip
import json
import re
import socket

import httpx
import pytest

from kingtut.rules.errors import PLAYER_MESSAGES
from tests.servers import running_server, wait_until
from tests.transport.wire import NEW_GAME, connect, get, raw, rest_reason

LIMIT = 256 * 1024
POST = b"POST /v1/games HTTP/1.1\r\nhost: x\r\n"
PORTAL = "https://portal.example"


def send(server, verb, path, **options):
    return httpx.request(verb, server.url + path, trust_env=False, **options)


@pytest.mark.parametrize(
    ("verb", "path", "status", "reason"),
    [
        ("GET", "/v1/games", 405, "METHOD_NOT_ALLOWED"),
        ("DELETE", "/v1/variants", 405, "METHOD_NOT_ALLOWED"),
        ("POST", "/healthz", 405, "METHOD_NOT_ALLOWED"),
        ("POST", "/v1/games?variant=cheops", 400, "INVALID_REQUEST"),
        ("GET", "/v1/variants?all=maybe", 400, "INVALID_REQUEST"),
        ("POST", "/v2/games", 404, "NOT_FOUND"),
        ("GET", "/%2e%2e/%00%ff", 404, "NOT_FOUND"),
    ],
)
def test_wrong_methods_and_paths(server, verb, path, status, reason):
    response = send(server, verb, path)
    assert (response.status_code, rest_reason(response)) == (status, reason)
    assert ("allow" in response.headers) == (status == 405)
    assert response.headers["x-request-id"]


@pytest.mark.parametrize("form", ["whole", "chunked", "gzip"])
def test_the_size_limit_is_exact(server, form):
    def post(size):
        body = b"{}".ljust(size)
        content = {"whole": body, "chunked": iter([body]), "gzip": gzip.compress(body)}[form]
        headers = {"content-encoding": "gzip"} if form == "gzip" else {}
        return send(server, "POST", "/v1/games", content=content, headers=headers)

    assert post(LIMIT).status_code == 200
    for size in (LIMIT + 1, 40 * LIMIT):
        response = post(size)
        assert (response.status_code, rest_reason(response)) == (413, "REQUEST_TOO_LARGE")


@pytest.mark.parametrize(
    ("encoding", "body"),
    [("gzip", b"{}"), ("gzip", gzip.compress(b"{}")[:-4]), ("br", b"{}")],
    ids=["not gzip", "cut short", "unknown encoding"],
)
def test_bad_compression(server, encoding, body):
    response = send(
        server, "POST", "/v1/games", content=body, headers={"content-encoding": encoding}
    )
    assert rest_reason(response) == "INVALID_REQUEST"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\x16\x03\x01 not http\r\n\r\n", "HTTPS"),
        (b"GET /\xff\x00 HTTP/1.1\r\n\r\n", "url"),
        (b"GET / HTTP/1.1\r\n\r\n", "Host"),
        (POST + b"content-length: x\r\n\r\n", "Content-Length"),
        (POST + b"content-type: a\r\n" * 2 + b"\r\n", "Duplicate"),
        (POST + b"x: y\r\n" * 256 + b"\r\n", "Too many headers"),
        (POST + b"transfer-encoding: chunked\r\n\r\nx\r\n", "chunk size"),
    ],
    ids=["tls", "target", "no host", "length", "repeated header", "many headers", "chunk"],
)
def test_bytes_that_are_not_http_are_refused_and_are_no_error_of_ours(server, data, cause):
    with connect(server) as connection:
        connection.sendall(data)
        head, _, body = connection.makefile("rb").read().partition(b"\r\n\r\n")
    assert b" 400 " in head and b"\r\nserver: kingtut\r\n" in head.lower()
    error = json.loads(body)["error"]
    assert error["details"][0]["reason"] == "INVALID_REQUEST" and cause in error["message"]
    marker = get(server, "/v1/variants").headers["x-request-id"]
    wait_until(lambda: marker in server.log)
    assert "Error handling request" not in server.log


@pytest.mark.parametrize(
    ("data", "status"),
    [
        (b"CONNECT localhost:1 HTTP/1.1\r\nhost: x\r\n\r\n", 405),
        (POST + b"x: " + b"y" * 66_000, 413),
        (POST + b"x: " + b"y" * 3_000_000, 413),
        (POST + b"x: " + b"y" * 66_000 + b"\r\n\r\n", 413),
        (POST + (b"x: " + b"y" * 1000 + b"\r\n") * 66 + b"\r\n", 413),
        (POST + b"content-length: " + b"0" * 5000 + b"300000\r\n\r\n", 413),
    ],
    ids=["connect", "unended header", "endless header", "long header", "many headers", "length"],
)
def test_strange_http_gets_the_one_error_shape(server, data, status):
    code, body = raw(server, data)
    assert code == json.loads(body)["error"]["code"] == status


@pytest.mark.parametrize(
    "headers",
    [
        b"Connection: Upgrade\r\nUpgrade: h2c\r\nContent-Length: 12",
        b"Content-Length: " + b"0" * 5000 + b"12",
        b"Cookie: " + b"c" * 60_000 + b"\r\nContent-Length: 12",
    ],
    ids=["an offer to upgrade", "leading zeros", "a long cookie"],
)
def test_unusual_headers_do_not_lose_the_body(server, headers):
    _, body = raw(server, POST + headers + b'\r\n\r\n{"number":7}')
    assert json.loads(body)["game"]["deal"]["number"] == "7"


def test_a_large_head_is_refused_behind_another_request_too(server):
    large = b"GET /healthz HTTP/1.1\r\nhost: x\r\nconnection: close\r\nx: %s\r\n\r\n" % (
        b"y" * 66_000
    )
    with connect(server) as connection:
        connection.sendall(b"GET /healthz HTTP/1.1\r\nhost: x\r\n\r\n" + large)
        answers = connection.makefile("rb").read()
    assert re.findall(rb"HTTP/1.1 (\d+)", answers) == [b"200", b"413"]


def test_a_client_that_waits_to_send_its_body_is_told_to(server):
    with connect(server) as connection:
        connection.sendall(POST + b"expect: 100-continue\r\ncontent-length: 2\r\n\r\n")
        assert connection.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
        connection.sendall(b"{}")
        assert connection.recv(100).startswith(b"HTTP/1.1 200")


@pytest.mark.parametrize(
    ("query", "count"),
    [
        ("", 6),
        ("all=false", 6),
        ("x=1&all=true", 11),
        ("rulesKnown=", 6),
        ("rulesKnown=layout&rulesKnown=waste_piles&rulesKnown=reserve", 13),
        ("rules_known=reserve&rulesKnown=waste_piles", 8),
        ("rulesKnown=layout,%20reserve", 12),
    ],
)
def test_a_get_takes_its_fields_from_the_query(server, query, count):
    assert len(get(server, f"/v1/variants?{query}").json()["variants"]) == count


def test_connect_keeps_its_own_statuses(server):
    assert send(server, "POST", NEW_GAME, content=b"{}").status_code == 415
    large = server.post(NEW_GAME, {"deck": " " * LIMIT})
    assert (large.status_code, large.json()["code"]) == (429, "resource_exhausted")
    late = server.post(NEW_GAME, {}, headers={"connect-timeout-ms": "soon"})
    assert (late.status_code, late.json()["code"]) == (400, "invalid_argument")
    packed = server.post(NEW_GAME, {}, headers={"content-encoding": "br"})
    assert (packed.status_code, packed.json()["code"]) == (501, "unimplemented")
    assert packed.headers["accept-encoding"] == "gzip"
    unknown = server.post("/kingtut.v1.GameService/Shuffle", {})
    assert (unknown.status_code, unknown.json()["code"]) == (404, "unimplemented")


def test_any_origin_may_call_and_read_refusals(server):
    asking = {"origin": PORTAL, "access-control-request-headers": "authorization"}
    preflight = send(server, "OPTIONS", NEW_GAME, headers=asking)
    assert preflight.status_code == 204
    assert preflight.headers["access-control-allow-headers"] == "authorization"
    for response in (preflight, server.post("/v1/games", {"x": 1}, headers=asking)):
        assert response.headers["access-control-allow-origin"] == "*"


@pytest.mark.parametrize("cookies", [None, "true"])
def test_only_listed_origins_may_call_and_with_cookies_only_if_that_is_set(cookies):
    def granted(verb, path, origin):
        headers = send(ours, verb, path, headers={"origin": origin}).headers
        return [headers.get(f"access-control-allow-{what}") for what in ("origin", "credentials")]

    origins = "http://localhost:3000, HTTPS://Portal.example:443/"
    with running_server(allowed_origins=origins, cors_credentials=cookies) as ours:
        for request in (("OPTIONS", NEW_GAME), ("GET", "/v1/variants"), ("POST", "/missing")):
            assert granted(*request, PORTAL) == [PORTAL, cookies]
            assert granted(*request, PORTAL + ".other.example") == [None, None]


@pytest.mark.parametrize(
    ("path", "content_type"),
    [
        ("/messages/en.json", "application/json"),
        ("/messages/de.json", "application/json"),
        ("/custom-elements.json", "application/json"),
        ("/king-tut-game.d.ts", "text/plain; charset=utf-8"),
    ],
)
def test_the_files_beside_the_component(server, path, content_type):
    page = get(server, path)
    assert (page.status_code, page.headers["content-type"]) == (200, content_type)


def test_an_origin_that_is_not_listed_may_read_the_catalogues():
    other = {"origin": "https://other.example"}
    with running_server(allowed_origins=PORTAL) as ours:
        first = get(ours, "/messages/de.json", headers=other)
        assert first.status_code == 200
        known = {"if-none-match": first.headers["etag"]}
        again = get(ours, "/messages/de.json", headers=other | known)
        assert again.status_code == 304
        for response in (first, again):
            assert response.headers["access-control-allow-origin"] == "*"
        assert "access-control-allow-origin" not in get(ours, "/metrics", headers=other).headers


@pytest.mark.parametrize("path", ["/", "/docs", "/openapi.json", "/.well-known/jwks.json"])
def test_pages_are_compressed_and_revalidated(server, path):
    page = get(server, path)
    assert (page.status_code, page.headers["content-encoding"]) == (200, "gzip")
    assert get(server, path, headers={"accept-encoding": "identity"}).content == page.content
    assert get(server, path, headers={"if-none-match": page.headers["etag"]}).status_code == 304
    assert send(server, "HEAD", path).status_code == 200


@pytest.mark.parametrize(
    ("accepted", "zipped"),
    [
        ("gzip;q=0", False),
        ("br, GZIP ; q=0.000, *", False),
        ("*;q=0", False),
        ("notgzip", False),
        ("*", True),
        ("identity;q=0, gzip;q=0.5", True),
    ],
)
def test_a_page_is_compressed_only_if_that_is_accepted(server, accepted, zipped):
    page = get(server, "/", headers={"accept-encoding": accepted})
    assert ("content-encoding" in page.headers) == zipped


def test_every_form_of_if_none_match(server):
    def status(*lines):
        return get(server, "/", headers=[("if-none-match", line) for line in lines]).status_code

    tag = get(server, "/").headers["etag"]
    assert {status("*"), status(tag[2:]), status(f'"a", {tag}'), status('"a"', tag)} == {304}
    assert status('"a", W/"b"') == 200


def test_docs_with_a_slash(server):
    assert get(server, "/docs/", follow_redirects=True).content == get(server, "/docs").content


def test_a_refusal_has_the_players_words_after_its_cause(server):
    cause, words = server.post("/v1/games:get", {"state": {"sealed": "x"}}).json()["error"][
        "details"
    ]
    assert cause["@type"].endswith("ErrorInfo") and words["@type"].endswith("LocalizedMessage")
    assert (words["locale"], words["message"]) == ("en-US", PLAYER_MESSAGES["INVALID_STATE"])
    # The OpenAPI document of 1.0 promises these in every detail.
    assert (words["reason"], words["domain"]) == ("INVALID_STATE", "kingtut")


@pytest.mark.parametrize("host", [b"x", b"xn--", b"xn--" + b"a" * 60_000], ids=len)
def test_the_host_of_an_absolute_target_is_ignored(server, host):
    assert raw(server, b"GET http://%s/healthz HTTP/1.1\r\nhost: x\r\n\r\n" % host)[0] == 200


def test_a_client_that_closes_its_sending_half_is_answered(server):
    with connect(server) as connection:
        connection.sendall(POST + b"content-length: 2\r\n\r\n{}")
        connection.shutdown(socket.SHUT_WR)
        assert connection.makefile("rb").read().startswith(b"HTTP/1.1 200 OK")


def test_answers_name_no_versions(server):
    assert get(server, "/healthz").headers["server"] == "kingtut"
