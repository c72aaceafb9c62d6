"""Small proxies that make a correct server look like another one."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import grpc
import httpx


@contextmanager
def http_server(answer):
    """Serves `answer(verb, path, headers, body)`: a status, headers and a body; None hangs up."""

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self):
            body = self.rfile.read(int(self.headers.get("content-length", 0)))
            reply = answer(self.command, self.path, dict(self.headers), body)
            if reply is None:
                self.close_connection = True
                return
            status, headers, content = reply
            self.send_response(status)
            for name, value in (headers | {"content-length": len(content)}).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content)

        do_POST = do_DELETE = do_GET

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@contextmanager
def http_proxy(server, *, request=lambda body: body, reply=lambda body: body, gate=None):
    """Passes bodies through `request` and `reply`. What `gate(path)` returns, unless it is True, is
    the answer in the server's place."""

    def forward(verb, path, headers, body):
        if gate and (answer := gate(path)) is not True:
            return answer
        kept = {name: value for name, value in headers.items() if name.lower() == "content-type"}
        got = upstream.request(verb, path, headers=kept, content=request(body))
        return got.status_code, {"content-type": got.headers["content-type"]}, reply(got.content)

    upstream = httpx.Client(base_url=server.url, timeout=40, trust_env=False, verify=False)
    with upstream, http_server(forward) as url:
        yield url


def editing(edit):
    """A change of JSON messages that calls `edit` on each object in them."""

    def hook(value):
        edit(value)
        return value

    def change(body):
        if not body.startswith(b"{") or b'"openapi"' in body:
            return body
        return json.dumps(json.loads(body, object_hook=hook)).encode()

    return change


def replacing(old, new):
    return lambda body: body.replace(old, new)


@contextmanager
def grpc_proxy(server, *, request=lambda body: body, reply=lambda body: body, after=None):
    """Passes messages through `request` and `reply`, and an error's details through `reply`.
    `after(method, context)` may spoil a call that the server has answered."""

    class Forward(grpc.GenericRpcHandler):
        def service(self, call):
            def forward(body, context):
                try:
                    answer = reply(upstream.unary_unary(call.method)(request(body)))
                except grpc.RpcError as error:
                    trailers = [(name, reply(value)) for name, value in error.trailing_metadata()]
                    context.set_trailing_metadata(trailers)
                    context.abort(error.code(), error.details())
                if after:
                    after(call.method.rpartition("/")[2], context)
                return answer

            return grpc.unary_unary_rpc_method_handler(forward)

    with grpc.insecure_channel(server.grpc_address) as upstream, ThreadPoolExecutor(1) as pool:
        proxy = grpc.server(pool, [Forward()])
        port = proxy.add_insecure_port("127.0.0.1:0")
        proxy.start()
        try:
            yield f"grpc://127.0.0.1:{port}"
        finally:
            proxy.stop(0).wait()
