"""The API reference as one HTML page that loads nothing else."""

import json
import re
from collections.abc import Iterable
from html import escape
from importlib.resources import files
from urllib.parse import urlencode

from kingtut import __version__
from kingtut.transport.reference.openapi import OVERVIEW, TITLE
from kingtut.transport.reference.refusals import REFUSAL, REFUSAL_EXAMPLE
from kingtut.transport.reference.schema import Field, Operation, Reference, reference
from kingtut.transport.schema_image import PACKAGE
from kingtut.transport.statuses import http_status

_OTHER_PATHS = {
    f"/{PACKAGE}.GameService/NewGame": "Each call over the Connect protocol, in JSON or protobuf, "
    "and over gRPC-Web, in binary or text. The gRPC port has the same calls, with health and "
    "reflection.",
    "/openapi.json": "This reference as OpenAPI 3.1, for client generators.",
    "/.well-known/jwks.json": "The public keys that verify receipts.",
    "/healthz": "200 while the process runs.",
    "/readyz": "200 while the server wants calls.",
    "/metrics": "Prometheus metrics.",
}
_TYPE_WORDS = {
    "duration": 'seconds, as "0.5s"',
    "timestamp": "RFC 3339 time",
    "map": "object of strings",
}


def render() -> str:
    """The page that /docs serves."""
    api = reference()
    assets = files("kingtut.transport.reference")
    bodies = {name for call in api.calls for name in (call.request, call.reply)}
    types = sorted({*api.messages, *api.enums} - bodies)
    paths = ((f"<code>{path}</code>", prose) for path, prose in _OTHER_PATHS.items())
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{TITLE}</title>
<link rel="icon" href="data:,">
<style>{(assets / "page.css").read_text("utf-8")}</style>
</head>
<body>
{_navigation(api, types)}
<main>
{_overview()}
{"".join(_service(api, name) for name in api.services)}
<h2 id="paths">Other paths</h2>
{_fold("other-paths", "Protocols, keys and health", _rows(paths))}
{_errors(api)}
<h2 id="types">Types</h2>
{"".join(_type(api, name) for name in types)}
</main>
<script type="module">{(assets / "navigation.js").read_text("utf-8")}</script>
<script type="module">{(assets / "examples.js").read_text("utf-8")}</script>
</body>
</html>
"""


def _text(prose: str) -> str:
    """Escaped prose, with backquoted words and constants as code."""
    pattern = r"`([^`]+)`|\b([A-Z]+_[A-Z_]+)\b"
    return re.sub(pattern, lambda m: f"<code>{m[1] or m[2]}</code>", escape(prose, quote=False))


def _link(name: str) -> str:
    return f'<a href="#{name}">{name}</a>'


def _rows(rows: Iterable[tuple[str, str]]) -> str:
    items = "".join(f"<div><dt>{term}</dt><dd>{_text(prose)}</dd></div>" for term, prose in rows)
    return f"<dl>{items}</dl>" if items else ""


def _fold(anchor: str, heading: str, body: str) -> str:
    """A section that shows only its heading until it is opened, as it is on a wide screen."""
    return f'<details id="{anchor}"><summary><h3>{heading}</h3></summary>{body}</details>'


def _navigation(api: Reference, types: list[str]) -> str:
    services = "".join(
        f'<b>{_link(service)}</b><div class="links">'
        f"{''.join(_link(call.name) for call in api.calls if call.service == service)}</div>"
        for service in api.services
    )
    return f"""<header><button popovertarget="contents">Contents</button></header>
<nav id="contents" aria-label="Contents" popover>
<b><a href="#overview">Overview</a></b>{services}
<b><a href="#paths">Other paths</a></b><b><a href="#errors">Errors</a></b>
<b><a href="#types">Types</a></b><div class="links">{"".join(map(_link, types))}</div>
</nav>"""


def _overview() -> str:
    return f"""<h1 id="overview">{TITLE} <small>{__version__}</small></h1>
<p><a href="./">Play the game</a> · <a href="openapi.json">OpenAPI document</a></p>
{"".join(f"<p>{_text(paragraph)}</p>" for paragraph in OVERVIEW)}
<p>You can edit and send each example. Deal a game with {_link("NewGame")}, and each call that
would accept it takes its state, so that {_link("ApplyMoves")} plays it move by move. The solver's
calls, but for {_link("Hint")}, take only a game with <code>ASSISTANCE_FULL</code>.</p>
<p><label>API key for the examples, if this server needs one
<input id="api-key" type="password" autocomplete="off"></label></p>"""


def _service(api: Reference, name: str) -> str:
    calls = "".join(_call(api, call) for call in api.calls if call.service == name)
    return f'<h2 id="{name}">{name}</h2><p>{_text(api.services[name])}</p>{calls}'


def _call(api: Reference, call: Operation) -> str:
    heading = f'{call.name} <code><span class="verb">{call.method}</span> {call.path}</code>'
    request = "Query" if call.method == "GET" else "Request"
    body = f"""<div class="call"><div>
<p>{_text(call.description)}</p>
<h4 id="{call.request}">{request}</h4>{_fields(api, call.request)}
<h4 id="{call.reply}">Reply</h4>{_fields(api, call.reply)}
<h4>Refusals</h4><p class="reasons">{" ".join(map(_link, call.refusals))}</p>
</div>
<div>{"".join(_example(call, json.loads(text)) for text in call.examples)}</div></div>"""
    return _fold(call.name, heading, body)


def _example(call: Operation, request: dict[str, object]) -> str:
    """A request to edit and send. The script keeps the spans of its curl command up to date."""
    url = f'<span class="origin">http://localhost:8080</span>{call.path}'
    key = '<span class="key"></span>'
    if call.method == "GET":
        label, text = "Query", _query(request)
        command = f"""curl '{url}?<span class="sent">{escape(text)}</span>'{key}"""
    else:
        label, text = "Body", _laid_out(request)
        command = f"""curl '{url}'{key} \\
  -H 'Content-Type: application/json' \\
  -d '<span class="sent">{escape(json.dumps(request))}</span>'"""
    return f"""<form class="panel example" data-call="{call.name}" data-method="{call.method}"
data-path="{call.path}">
<label>{label} <textarea rows="{len(text.splitlines())}" spellcheck="false" autocomplete="off"
autocapitalize="off">{escape(text)}</textarea></label>
<p class="note"></p>
<pre class="curl">{command}</pre>
{_controls(call)} <span role="status"></span>
<pre class="reply" tabindex="0" hidden></pre></form>"""


def _controls(call: Operation) -> str:
    """An example's buttons. One that a default server would refuse says so, and waits for a key."""
    reset = '<button type="button" class="reset">Reset</button>'
    if not call.needs:
        return f"<button>Send</button> {reset}"
    deal = '<button type="button" class="deal keyed">Deal a game to extend</button>'
    return f"""<p class="needs">{_text(call.needs)}
To send it from here, first <a href="#api-key">type in the key</a>.</p>
<button class="keyed">Send</button> {reset} {deal if call.name == "ExtendGame" else ""}"""


def _query(request: dict[str, object]) -> str:
    """A request as a query, in which a list is its name repeated for each item."""
    fields = {
        name: value if isinstance(value, list) else json.dumps(value)
        for name, value in request.items()
    }
    return urlencode(fields, doseq=True)


def _laid_out(value: object, indent: str = "") -> str:
    """JSON with each short value on one line."""
    flat, inner = json.dumps(value), indent + "  "
    if len(flat) <= 36 or not isinstance(value, dict | list):
        return flat
    if isinstance(value, dict):
        parts = [f"{json.dumps(key)}: {_laid_out(each, inner)}" for key, each in value.items()]
    else:
        parts = [_laid_out(each, inner) for each in value]
    return f"{flat[0]}\n{inner}" + f",\n{inner}".join(parts) + f"\n{indent}{flat[-1]}"


def _fields(api: Reference, name: str) -> str:
    def term(field: Field) -> str:
        known = field.type in api.messages or field.type in api.enums
        kind = _link(field.type) if known else _TYPE_WORDS.get(field.type, field.type)
        return f"<code>{field.name}</code> <small>{kind}{'[]' * field.repeated}</small>"

    message = api.messages[name]
    choices = "".join(
        f"<p>At most one of {', '.join(f'<code>{member}</code>' for member in group)} is set.</p>"
        for group in message.oneofs
    )
    return _rows((term(field), field.description) for field in message.fields) + choices


def _type(api: Reference, name: str) -> str:
    if enum := api.enums.get(name):
        description = enum.description
        members = _rows((f"<code>{value}</code>", prose) for value, prose in enum.values.items())
    else:
        description, members = api.messages[name].description, _fields(api, name)
    return _fold(name, name, f"<p>{_text(description)}</p>{members}")


def _errors(api: Reference) -> str:
    catalogue = _rows(
        (
            f'<code id="{reason}">{reason}</code> <small>{http_status(reason)}</small>',
            prose,
        )
        for reason, prose in api.reasons.items()
    )
    shape = f"""<p>{_text(REFUSAL)}</p>
<div class="panel"><pre>{escape(_laid_out(REFUSAL_EXAMPLE), quote=False)}</pre></div>"""
    return f"""<h2 id="errors">Errors</h2>
{_fold("refusal", "What a refusal holds", shape)}
{_fold("reasons", "Reasons", catalogue)}"""
