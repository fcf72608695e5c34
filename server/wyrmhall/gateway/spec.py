"""The AsyncAPI, OpenAPI and JSON Schema documents, generated from the protocol's types.

`python -m wyrmhall.gateway.spec DIR` writes them, and each installed game's schema, into DIR.
"""

import inspect
import json
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, is_typeddict

import msgspec

from wyrmhall.engine.registry import installed_games
from wyrmhall.engine.schema import game_schema
from wyrmhall.engine.schema_names import avoid_constants, name_types, tags_as_patterns
from wyrmhall.gateway.http.declared import is_page
from wyrmhall_protocol import VERSION, api, replies
from wyrmhall_protocol.codecs import CODECS
from wyrmhall_protocol.documents import TableEvent
from wyrmhall_protocol.messages import EVENT_STREAM
from wyrmhall_protocol.parameters import as_parameter
from wyrmhall_protocol.pushes import PUSHES
from wyrmhall_protocol.requests import REQUESTS, Request
from wyrmhall_protocol.topics import ROUTES

Json = dict[str, Any]

_SCHEMAS = "#/components/schemas/"
_CHANNEL = "#/channels/socket"
_REQUEST_ID = {"location": "$message.payload#/id"}
_EVENT = {
    "title": "ServerSentEvent",
    "description": "One event of the stream. Its `data` is a push, as in the AsyncAPI document.",
    "type": "object",
    "properties": {
        "data": {"type": "string", "contentMediaType": "application/json"},
        "id": {"type": "string", "description": "The `seq` of a snapshot or a patch"},
    },
    "required": ["data"],
}
_PATH_SEGMENT = {"type": "string", "pattern": r"^[^\x00]+$"}


def asyncapi() -> Json:
    """The socket, as the server sees it: it receives requests, and sends replies and pushes."""
    # Two passes, because a request and a reply may share a name.
    _, schemas = _components(list(REQUESTS.values()))
    answers = list(dict.fromkeys(request.reply for request in REQUESTS.values()))
    messages: Json = {}
    operations: Json = {}

    for tag, request in REQUESTS.items():
        name = f"{request.__name__}Request"
        schemas[name] = schemas.pop(request.__name__)
        messages[name] = _message(name, tag, request) | {"correlationId": _REQUEST_ID}
        operations[tag] = _request_operation(name, request)

    schemas |= _components([*answers, replies.Error, *PUSHES, TableEvent])[1]
    for answer in answers:
        name = answer.__name__
        schemas[name] = _as_ok(schemas[name])
        messages[name] = _message(name, "ok", answer) | {"correlationId": _REQUEST_ID}
    schemas["ErrorReply"] = schemas.pop("Error")
    messages["ErrorReply"] = _message("ErrorReply", "error", replies.Error)

    for push in PUSHES:
        name = push.__name__
        (tag,) = schemas[name]["properties"]["type"]["enum"]
        messages[name] = _message(name, tag, push)
        operations[f"push_{tag}"] = {"action": "send", "summary": _summary(push), **_carrying(name)}

    return {
        "asyncapi": "3.0.0",
        "info": {
            "title": "Wyrmhall socket",
            "version": str(VERSION),
            "description": "One message a frame: MessagePack in binary frames, or JSON in text "
            "frames. A client ignores types and fields that it does not know. A request's "
            "`x-resend` says whether to send it again when its answer was lost or was "
            "`unavailable`: `safe` always, `with_key` if it has a `key`, or `never`.",
        },
        "defaultContentType": "application/msgpack",
        "channels": {"socket": _channel(list(messages))},
        "operations": operations,
        "components": {"messages": messages, "schemas": _named(schemas)},
    }


def _channel(messages: Sequence[str]) -> Json:
    subprotocol = {"type": "string", "description": f"One or both of {' and '.join(CODECS)}"}
    headers = {"type": "object", "properties": {"Sec-WebSocket-Protocol": subprotocol}}
    return {
        "address": "/ws",
        "messages": {name: {"$ref": f"#/components/messages/{name}"} for name in messages},
        "bindings": {"ws": {"method": "GET", "headers": headers}},
    }


def _message(name: str, tag: str, kind: type) -> Json:
    return {"name": tag, "summary": _summary(kind), "payload": {"$ref": _SCHEMAS + name}}


def _request_operation(name: str, request: type[Request]) -> Json:
    return {
        "action": "receive",
        "summary": _summary(request),
        **_carrying(name),
        "reply": _carrying(request.reply.__name__, "ErrorReply"),
        "x-resend": request.resend,
    }


def _carrying(*messages: str) -> Json:
    return {
        "channel": {"$ref": _CHANNEL},
        "messages": [{"$ref": f"{_CHANNEL}/messages/{name}"} for name in messages],
    }


def _as_ok(body: Json) -> Json:
    """A reply's body with the envelope that it has on the wire."""
    envelope = {"type": {"enum": ["ok"]}, "id": {"type": "integer"}}
    return body | {
        "properties": envelope | body["properties"],
        "required": [*envelope, *body["required"]],
    }


def openapi(closed: bool = False) -> Json:
    """The HTTP API, of a hall that has `--closed-api` or not."""
    typed = [route for route in ROUTES if route.body is not None]
    posted = [route for route in ROUTES if route.request is not None]
    types = [*(route.body for route in typed), *(route.request for route in posted)]
    (problem, *bodies), schemas = _components([api.Problem, *types])
    body_of = dict(zip(typed, bodies[: len(typed)], strict=True))
    request_of = dict(zip(posted, bodies[len(typed) :], strict=True))
    refusal = {"description": "A refusal", "content": {"application/json": {"schema": problem}}}
    paths: Json = {}
    for route in ROUTES:
        untyped = _EVENT if route.media_type == EVENT_STREAM else {"type": "string"}
        content = {route.media_type: {"schema": body_of.get(route, untyped)}}
        responses: Json = {"200": {"description": route.summary, "content": content}}
        if route.path == "/readyz":
            responses["503"] = {"description": "The node cannot serve", "content": content}
        if route.path == "/api/tables/{table}/stream":
            responses["204"] = {"description": "`Last-Event-ID` is the end of the match"}
        operation: Json = {
            "operationId": _operation_id(route.method, route.path),
            "summary": route.summary,
            "parameters": _parameters(route),
            "responses": responses | {"default": refusal},
        }
        if route in request_of:
            json_body = {"application/json": {"schema": request_of[route]}}
            operation["requestBody"] = {"required": True, "content": json_body}
        if route.access in ("key", "site"):
            operation["security"] = [{route.access: []}]
        elif route.access == "token" or (closed and route.access == "hall"):
            operation["security"] = [{"token": []}]
        elif route.access == "hall":
            operation["description"] = "It needs a token if `ServerInfo` has `closed_api`."
        operations = paths.setdefault(route.path, {})
        operations[route.method.lower()] = operation
        if is_page(route.path):
            operations.setdefault("get", _page_operation(route.path, refusal))
    return {
        "openapi": "3.1.0",
        "info": {"title": "Wyrmhall HTTP API", "version": str(VERSION)},
        "security": [{}, {"token": []}],
        "paths": paths,
        "components": {
            "securitySchemes": {
                name: {"type": "http", "scheme": "bearer"} for name in ("token", "key", "site")
            },
            "schemas": _named(schemas),
        },
    }


def _operation_id(method: str, path: str) -> str:
    return "_".join([method.lower(), *re.findall(r"\w+", path.removeprefix("/api"))])


def _page_operation(path: str, refusal: Json) -> Json:
    page = {"description": "A page", "content": {"text/html": {"schema": {"type": "string"}}}}
    return {
        "operationId": _operation_id("GET", path),
        "summary": "The browser app's page, which changes nothing",
        "responses": {"200": page, "default": refusal},
    }


def _parameters(route: api.Route) -> list[Json]:
    in_path = [
        {"name": name, "in": "path", "required": True, "schema": _PATH_SEGMENT}
        for name in re.findall(r"{(\w+)}", route.path)
    ]
    in_query = [
        {"name": name, "in": "query", "description": str(each), "schema": each.schema}
        | ({"required": True} if each.required else {})
        for name, each in zip(route.query, map(as_parameter, route.query.values()), strict=True)
    ]
    return [*in_path, *in_query]


def json_schema() -> Json:
    """The types of both other documents as plain JSON Schema, which more generators read."""
    socket, http = asyncapi(), openapi()["components"]["schemas"]
    requests = {tag: f"{request.__name__}Request" for tag, request in REQUESTS.items()}
    answers = {tag: request.reply.__name__ for tag, request in REQUESTS.items()}
    messages = socket["components"]["messages"]
    pushes = {messages[push.__name__]["name"]: push.__name__ for push in PUSHES}
    routes = {_operation_id(route.method, route.path): route for route in ROUTES}
    bodies = {key: it.body.__name__ for key, it in routes.items() if is_typeddict(it.body)}
    posts = {key: it.request.__name__ for key, it in routes.items() if it.request}
    indexes = {
        "Requests": _index("Each request, by its type.", requests),
        "Replies": _index("The `ok` of each request, by the request's type.", answers),
        "Pushes": _index("Each push, by its type.", pushes),
        "Bodies": _index("The answer of each HTTP route, by its `operationId`.", bodies),
        "Posts": _index("What is posted to an HTTP route, by its `operationId`.", posts),
    }
    definitions = _named(socket["components"]["schemas"] | http | indexes)
    tags_as_patterns(definitions)
    avoid_constants(definitions)
    others = {"error": "ErrorReply", "problem": "Problem", "table_event": "TableEvent"}
    document = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Wyrmhall",
        **_index(
            "No message has this shape. It leads a generator to every type of the protocol.",
            {name.lower(): name for name in indexes} | others,
        ),
        "$defs": definitions,
    }
    return dict(json.loads(json.dumps(document).replace(f'"{_SCHEMAS}', '"#/$defs/')))


def _index(description: str, names: dict[str, str]) -> Json:
    properties = {key: {"$ref": _SCHEMAS + name} for key, name in names.items()}
    return {"description": description, "type": "object", "properties": properties}


def _components(types: Sequence[Any]) -> tuple[Sequence[Json], Json]:
    return msgspec.json.schema_components(types, ref_template=_SCHEMAS + "{name}")


def _named(schemas: Json) -> Json:
    schemas = dict(sorted(schemas.items()))
    answers = [request.reply for request in REQUESTS.values()]
    bodies = [kind for route in ROUTES for kind in (route.body, route.request)]
    name_types(schemas, [*REQUESTS.values(), *answers, *PUSHES, *bodies, replies.Error, TableEvent])
    return schemas


def _summary(kind: type) -> str:
    return inspect.cleandoc(kind.__doc__ or "")


def files() -> dict[str, str]:
    """The text of every generated file, by its path under the spec's folder."""
    documents = {
        "asyncapi.json": asyncapi(),
        "openapi.json": openapi(),
        "schema.json": json_schema(),
    }
    for game_id, game in installed_games().items():
        documents[f"games/{game_id}.json"] = game_schema(game)
    return {
        name: json.dumps(document, indent=2, ensure_ascii=False) + "\n"
        for name, document in documents.items()
    }


def main(arguments: Sequence[str]) -> None:
    if len(arguments) != 1 or arguments[0].startswith("-"):
        sys.exit("usage: python -m wyrmhall.gateway.spec DIR")
    for name, text in files().items():
        path = Path(arguments[0], name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main(sys.argv[1:])
