"""The HTTP port, beyond the contract cases."""

import gzip
import json
from http.client import HTTPResponse

import httpx
import pytest

from tests.servers import running_server
from tests.transport.wire import NEW_GAME, connect, get, rest_reason

LIMIT = 256 * 1024
PORTAL = "https://portal.example"


def send(server, verb, path, **options):
    return httpx.request(verb, server.url + path, trust_env=False, **options)


def raw(server, data):
    with connect(server) as connection:
        connection.sendall(data)
        response = HTTPResponse(connection)
        response.begin()
        return response.status, json.loads(response.read())


@pytest.mark.parametrize(
    ("verb", "path", "status", "reason"),
    [
        ("GET", "/v1/games", 405, "METHOD_NOT_ALLOWED"),
        ("DELETE", "/v1/variants", 405, "METHOD_NOT_ALLOWED"),
        ("POST", "/healthz", 405, "METHOD_NOT_ALLOWED"),
        ("POST", "/v1/games?variant=cheops", 400, "INVALID_REQUEST"),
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
    ("data", "status"),
    [
        (b"\x16\x03\x01 not http\r\n\r\n", 400),
        (b"POST /v1/games HTTP/1.1\r\ncontent-length: x\r\n\r\n", 400),
        (b"CONNECT localhost:1 HTTP/1.1\r\n\r\n", 405),
        (b"GET / HTTP/1.1\r\nx: " + b"y" * 66_000, 413),
        (b"GET / HTTP/1.1\r\nx: " + b"y" * 66_000 + b"\r\n\r\n", 413),
    ],
    ids=["garbage", "length", "connect", "endless header", "long header"],
)
def test_broken_http_gets_the_one_error_shape(server, data, status):
    code, body = raw(server, data)
    assert code == body["error"]["code"] == status


def test_an_offer_to_upgrade_does_not_lose_the_body(server):
    head = b"POST /v1/games HTTP/1.1\r\nConnection: Upgrade\r\nUpgrade: h2c\r\nContent-Length: 12"
    _, body = raw(server, head + b'\r\n\r\n{"number":7}')
    assert body["game"]["deal"]["number"] == "7"


def test_connect_keeps_its_own_statuses(server):
    assert send(server, "POST", NEW_GAME, content=b"{}").status_code == 415
    large = server.post(NEW_GAME, {"deck": " " * LIMIT})
    assert (large.status_code, large.json()["code"]) == (429, "resource_exhausted")
    late = server.post(NEW_GAME, {}, headers={"connect-timeout-ms": "soon"})
    assert (late.status_code, late.json()["code"]) == (400, "invalid_argument")


def test_any_origin_may_call_and_read_refusals(server):
    asking = {"origin": PORTAL, "access-control-request-headers": "authorization"}
    preflight = send(server, "OPTIONS", NEW_GAME, headers=asking)
    assert preflight.status_code == 204
    assert preflight.headers["access-control-allow-headers"] == "authorization"
    for response in (preflight, server.post("/v1/games", {"x": 1}, headers=asking)):
        assert response.headers["access-control-allow-origin"] == "*"


def test_origins_can_be_limited():
    with running_server(
        allowed_origins="http://localhost:3000, HTTPS://Portal.example:443/"
    ) as ours:
        for origin, allowed in ((PORTAL, PORTAL), (PORTAL + ".other.example", None)):
            response = get(ours, "/v1/variants", headers={"origin": origin})
            assert response.headers.get("access-control-allow-origin") == allowed


@pytest.mark.parametrize("path", ["/", "/docs", "/openapi.json", "/.well-known/jwks.json"])
def test_pages_are_compressed_and_revalidated(server, path):
    page = get(server, path)
    assert (page.status_code, page.headers["content-encoding"]) == (200, "gzip")
    assert get(server, path, headers={"accept-encoding": "identity"}).content == page.content
    assert get(server, path, headers={"if-none-match": page.headers["etag"]}).status_code == 304
    assert send(server, "HEAD", path).status_code == 200
