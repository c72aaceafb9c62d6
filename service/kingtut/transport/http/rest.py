"""REST: JSON in and out, with refusals as in Google's AIP-193."""

import orjson
from aiohttp import web
from google.protobuf.message import Message

from kingtut.api.calls import Call
from kingtut.api.reading import invalid_request
from kingtut.rules.errors import quoted
from kingtut.shapes import Json
from kingtut.transport.http.exchange import JSON, HttpExchange
from kingtut.transport.protojson.reader import read_json
from kingtut.transport.protojson.writer import write_json
from kingtut.transport.statuses import ErrorStatus, http_status, rest_error

_FLAGS = {"true": True, "1": True, "false": False, "0": False}


class RestPost(HttpExchange):
    protocol = "rest"

    async def read(self, call: Call) -> Message:
        self.check_no_query_fields(call)
        return read_json(await self.body(), call.request_type)

    def respond(self, call: Call, reply: Json) -> web.Response:
        return self.response(JSON, write_json(reply))

    def refuse(self, status: ErrorStatus) -> web.Response:
        return self.refusal(status, orjson.dumps(rest_error(status)), http_status(status.reason))


class RestGet(RestPost):
    """A call whose fields, all of them flags or lists of names, come in the query."""

    async def read(self, call: Call) -> Message:
        request = read_json(await self.body(), call.request_type)
        for name, texts in self.query_fields(call).items():
            field = call.method.input_type.fields_by_camelcase_name[name]
            if field.is_repeated:
                names = [each.strip() for text in texts for each in text.split(",")]
                getattr(request, field.name).extend(names)
            elif texts[0].lower() in _FLAGS:
                setattr(request, field.name, _FLAGS[texts[0].lower()])
            else:
                raise invalid_request(f"{name} takes true or false, not {quoted(texts[0])}.")
        return request
