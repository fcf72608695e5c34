"""The files under protocol/spec/, and validators that also forbid keys that a schema lacks."""

import json
from functools import cache
from pathlib import Path

from jsonschema import Draft202012Validator

ROOT = Path(__file__).parents[2]
SPEC = ROOT / "protocol" / "spec"


@cache
def read(name):
    return json.loads((SPEC / name).read_text(encoding="utf-8"))


def strict(schema):
    """The published schemas allow unknown keys, for clients' sake. The server must send none."""
    if isinstance(schema, list):
        return [strict(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    closed = schema.get("type") == "object" and "properties" in schema
    return {key: strict(value) for key, value in schema.items()} | (
        {"additionalProperties": False} if closed else {}
    )


@cache
def validator(file, pointer):
    closed = strict(read(file)) | {"additionalProperties": True}  # The root is no message.
    return Draft202012Validator(closed | {"$ref": pointer})


def check_shape(game, name, value):
    validator(f"games/{game}.json", f"#/$defs/{name}").validate(value)


def check_type(name, value):
    validator("asyncapi.json", f"#/components/schemas/{name}").validate(value)


def check_message(message, request=None):
    """Check a request, a push, or the reply to `request`, by way of its AsyncAPI operation."""
    operations = read("asyncapi.json")["operations"]
    if request is None:
        (reference,) = operations[f"push_{message['type']}"]["messages"]
    elif request is message:
        (reference,) = operations[request["type"]]["messages"]
    else:
        ok, error = operations[request["type"]]["reply"]["messages"]
        reference = ok if message["type"] == "ok" else error
    check_type(reference["$ref"].rpartition("/")[2], message)


def check_response(path, response):
    """Check an httpx response against the route `path` of the OpenAPI document."""
    method = response.request.method.lower()
    responses = read("openapi.json")["paths"][path][method]["responses"]
    status = str(response.status_code) if str(response.status_code) in responses else "default"
    media_type = response.headers["content-type"].partition(";")[0]
    assert media_type in responses[status]["content"], (path, status, media_type)
    if media_type == "application/json":
        steps = ["paths", path, method, "responses", status, "content", media_type, "schema"]
        pointer = "#/" + "/".join(step.replace("/", "~1") for step in steps)
        validator("openapi.json", pointer).validate(response.json())
