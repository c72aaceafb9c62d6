"""Counts, spans and warnings, none of which can fail a call."""

import asyncio
import os
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from opentelemetry.proto.trace.v1.trace_pb2 import Status

from kingtut.api.calls import CALLS
from kingtut.server import logs
from kingtut.server.metrics import Metrics, new_table
from kingtut.server.settings import unknown_variables
from kingtut.server.spans import start_tracing
from kingtut.server.telemetry import Telemetry
from kingtut.transport.pipeline import Exchange, Pipeline
from tests.api.direct import CONFIG
from tests.servers import environment, running_server, wait_until
from tests.transport.wire import NEW_GAME, channel, log_lines, metric

TRACE, PARENT = "4bf92f3577b34da6a3ce929d0e0e4736", "00f067aa0ba902b7"


class Direct(Exchange):
    protocol = "rest"

    async def read(self, call):
        return call.request_type()

    def respond(self, call, reply):
        return reply

    def refuse(self, status):
        return status


@pytest.fixture
def logged(monkeypatch):
    lines = []
    monkeypatch.setattr(logs, "log", lambda *words, **fields: lines.append((*words, fields)))
    return lines


def answer(call, metrics):
    pipeline = Pipeline(CONFIG, None, Telemetry(metrics))
    return asyncio.run(pipeline.answer(Direct(call, {"x-request-id": "r1"}), call))


def test_a_bug_is_logged_by_its_stack_and_tells_nobody_its_text(logged):
    secret = "unseen card"
    status = answer(CALLS[0]._replace(handle=lambda *_: {}[secret]), Metrics(new_table(1), 0))
    assert (status.reason, status.message) == ("INTERNAL", "The server failed on request r1.")
    assert logged[0][:2] == ("error", "bug") and logged[0][2]["stack"].endswith("KeyError")
    assert secret not in repr(logged)


def test_broken_metrics_do_not_fail_a_call(logged):
    assert answer(CALLS[0], metrics=None)["variants"]
    assert logged[0][:2] == ("error", "telemetry failed")


def test_games_are_counted_and_a_mistyped_variable_is_named(tmp_path):
    missing = {"PROMETHEUS_MULTIPROC_DIR": str(tmp_path / "missing")}
    with running_server(allowed_origin="https://portal.example", env=missing) as server:
        deal = {"variant": "pyramid", "number": "1", "assistance": "ASSISTANCE_FULL"}
        deal["houseRules"] = {"rows": 2, "win": "WIN_PYRAMID"}
        server.post("/v1/games", deal)
        state = {"state": server.post("/v1/games", deal).json()["game"]["state"]}
        moves = server.post("/v1/games:solve", state).json()["moves"]
        won = server.post("/v1/games:applyMoves", state | {"moves": moves}).json()["game"]
        server.post("/v1/games:applyMoves", {"state": won["state"]})
        assert metric(server, "kingtut_games_dealt_total", variant="pyramid") == 2
        assert metric(server, "kingtut_games_won_total", variant="pyramid") == 1
        assert metric(server, "kingtut_games_won_total") == 1
        met_at_once = {"scoring": {"start": 1}, "challenge": {"score": 1}}
        for variant in ("apophis", "pyramid-seven"):
            server.post("/v1/games", {"variant": variant, "houseRules": met_at_once})
            assert metric(server, "kingtut_games_dealt_total", variant=variant) == 1
            assert metric(server, "kingtut_games_won_total", variant=variant) == 1
        assert metric(server, "kingtut_call_seconds_count", method="ApplyMoves") == 2
        assert metric(server, "kingtut_call_seconds_bucket", method="ApplyMoves", le="30.0") == 2
        wait_until(lambda: "Did you mean KINGTUT_ALLOWED_ORIGINS?" in server.log)


def test_variables_that_others_read_are_not_mistakes():
    others = {
        "KINGTUT_API_KEY": "k",
        "KINGTUT_PORT": "tcp://192.0.2.1:8080",
        "KINGTUT_PORT_8080_TCP_ADDR": "192.0.2.1",
        "KINGTUT_SERVICE_PORT_GRPC": "50051",
    }
    assert unknown_variables(others) == {}
    assert unknown_variables({"KINGTUT_PORT": "80", "kingtut_workers": "2", "KINGTUT_ZZZ": ""}) == {
        "KINGTUT_PORT": "KINGTUT_HTTP_PORT",
        "kingtut_workers": "KINGTUT_WORKERS",
        "KINGTUT_ZZZ": None,
    }


@contextmanager
def collector():
    """The variables that name a collector, and the batches of spans that it has been sent."""
    batches = []

    class Collector(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["content-length"]))
            batches.extend(ExportTraceServiceRequest.FromString(body).resource_spans)
            self.send_response(200)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Collector) as http:
        threading.Thread(target=http.serve_forever, daemon=True).start()
        yield {"OTEL_EXPORTER_OTLP_ENDPOINT": f"http://127.0.0.1:{http.server_port}"}, batches
        http.shutdown()


def attributes(owner):
    return {each.key: each.value.string_value for each in owner.attributes}


def test_spans_follow_the_conventions_and_are_sent_when_the_server_stops():
    only_at_the_end = {"OTEL_BSP_SCHEDULE_DELAY": "600000", "OTEL_SERVICE_NAME": "rules"}
    with (
        collector() as (variables, batches),
        running_server(env=variables | only_at_the_end) as server,
        channel(server) as link,
    ):
        headers = {"traceparent": f"00-{TRACE}-{PARENT}-01", "x-request-id": "r1"}
        server.post("/v1/games", {}, headers=headers)
        link.unary_unary(NEW_GAME).future(b"not a message").code()
        server.post(NEW_GAME, {"variant": "chess"})
        server.post(NEW_GAME, {}, headers={"content-encoding": "br"})
        server.post(NEW_GAME, {}, headers={"content-type": "application/grpc-web"})
    (batch,) = batches
    spans = batch.scope_spans[0].spans
    assert attributes(batch.resource)["service.name"] == "rules"
    assert {span.name for span in spans} == {"kingtut.v1.GameService/NewGame"}
    assert (spans[0].trace_id.hex(), spans[0].parent_span_id.hex()) == (TRACE, PARENT)
    assert attributes(spans[0]) == {
        "rpc.system.name": "rest",
        "rpc.status_code": "OK",
        "rpc.method": "NewGame",
        "rpc.system": "rest",
        "rpc.service": "kingtut.v1.GameService",
        "kingtut.outcome": "OK",
        "kingtut.tenant": "",
        "kingtut.request_id": "r1",
    }
    keys = ("rpc.system", "rpc.system.name", "rpc.status_code", "error.type")
    assert [(*map(attributes(span).get, keys), span.status.code) for span in spans[1:]] == [
        ("grpc", "grpc", "INVALID_ARGUMENT", None, Status.STATUS_CODE_UNSET),
        ("connect", "connectrpc", "invalid_argument", None, Status.STATUS_CODE_UNSET),
        ("connect", "connectrpc", "unimplemented", "unimplemented", Status.STATUS_CODE_ERROR),
        ("grpc-web", "grpc", "INVALID_ARGUMENT", None, Status.STATUS_CODE_UNSET),
    ]


@pytest.mark.parametrize("opt_in", ["rpc", "http, rpc/dup"])
def test_a_span_names_its_method_in_full_if_that_is_asked_for(opt_in, monkeypatch):
    with collector() as (variables, batches):
        for name, text in (variables | {"OTEL_SEMCONV_STABILITY_OPT_IN": opt_in}).items():
            monkeypatch.setenv(name, text)
        tracing = start_tracing(os.environ)
        tracing.add_span(Direct(CALLS[0], {}), seconds=0)
        tracing.close()
    (span,) = batches[0].scope_spans[0].spans
    assert attributes(span)["rpc.method"] == span.name == "kingtut.v1.GameService/ListVariants"


@pytest.mark.parametrize("protocol", ["http/protobuf", "grpc"])
def test_a_collector_that_never_answers_does_not_keep_the_server_from_stopping(protocol):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        variables = {
            "OTEL_EXPORTER_OTLP_ENDPOINT": f"http://127.0.0.1:{silent.getsockname()[1]}",
            "OTEL_EXPORTER_OTLP_PROTOCOL": protocol,
            "OTEL_EXPORTER_OTLP_TIMEOUT": "600",
        }
        with running_server(env=variables) as server:
            assert server.post("/v1/games", {}).is_success
            server.process.terminate()
            assert server.process.wait(20) == 0
            assert "The last spans are lost" in server.log


def test_bytes_that_are_not_utf8_neither_end_the_log_nor_let_a_caller_write_in_it():
    variables = {"OTEL_TRACES_EXPORTER": "console", "OTEL_TRACES_SAMPLER": "always_off"}
    with running_server(env=variables | {"KINGTUT_\udcff": "1"}) as server:
        headers = {"traceparent": f"00-{TRACE}-{PARENT}-01"}
        headers |= {"tracestate": b"mine\xff", "baggage": b"mine\xff"}
        assert server.post("/v1/games", {}, headers=headers).is_success
        assert server.post("/v1/games", {}).is_success
        wait_until(lambda: len(log_lines(server, "call")) == 2)
        assert "names no setting" in server.log
        assert "mine" not in server.log


def test_a_missing_extra_is_a_warning(logged, monkeypatch):
    monkeypatch.setitem(sys.modules, "opentelemetry", None)
    assert start_tracing({"OTEL_TRACES_EXPORTER": "console"}) is None
    assert "`otel` extra" in logged[0][1]


def test_a_wrong_exporter_is_a_warning(logged):
    assert start_tracing({"OTEL_TRACES_EXPORTER": "pigeon"}) is None
    assert "pigeon" in logged[0][1]
    assert start_tracing({"OTEL_TRACES_EXPORTER": "console", "OTEL_SDK_DISABLED": "true"}) is None


def test_opentelemetry_is_not_imported_when_it_is_off():
    code = (
        "import sys, kingtut.server.start; from kingtut.server.spans import start_tracing; "
        "assert start_tracing({}) is None and 'opentelemetry' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], env=environment(), check=True)
