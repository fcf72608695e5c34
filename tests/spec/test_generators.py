"""What a code generator such as quicktype needs of the schemas, to write types with real names."""

import json
import re

import pytest
from jsonschema import Draft202012Validator

from tests.spec.documents import SPEC, read

PLAIN = ["schema.json", *sorted(f"games/{path.name}" for path in SPEC.glob("games/*.json"))]


def within(schema):
    yield schema
    inner = [*schema.get("properties", {}).values(), *schema.get("anyOf", ())]
    inner += [
        *schema.get("prefixItems", ()),
        schema.get("items"),
        schema.get("additionalProperties"),
    ]
    for each in inner:
        if isinstance(each, dict):
            yield from within(each)


def schemas_of(name):
    document = read(name)
    definitions = document.get("$defs") or document["components"]["schemas"]
    return [each for definition in definitions.values() for each in within(definition)]


@pytest.mark.parametrize("name", PLAIN)
def test_the_root_leads_to_every_definition(name):
    document = read(name)
    reached, waiting = set(), [document]
    while waiting:
        found = {each["$ref"] for each in within(waiting.pop()) if "$ref" in each} - reached
        reached |= found
        waiting += [document["$defs"][each.removeprefix("#/$defs/")] for each in found]
    assert reached == {f"#/$defs/{each}" for each in document["$defs"]}


@pytest.mark.parametrize("name", [*PLAIN, "asyncapi.json", "openapi.json"])
def test_every_type_has_a_name_of_its_own(name):
    named = {}
    for schema in schemas_of(name):
        assert schema.get("items") is not False
        if {"properties", "enum", "prefixItems"} & schema.keys() and schema.get(
            "type"
        ) != "boolean":
            assert re.fullmatch("[A-Z][A-Za-z]+", schema["title"]) and "type" in schema
            shape = [schema.get(key) for key in ("properties", "enum", "prefixItems")]
            assert named.setdefault(schema["title"], shape) == shape, schema["title"]


def test_no_type_of_the_protocol_is_named_like_a_constant():
    schemas = schemas_of("schema.json")
    constants = {re.sub("[._]", "", str(it)) for each in schemas for it in each.get("enum", ())}
    assert constants.isdisjoint(each["title"].lower() for each in schemas if "title" in each)


def test_an_enum_is_named_as_in_the_source():
    assert read("schema.json")["$defs"]["Problem"]["properties"]["code"]["title"] == "ErrorCode"
    hand = read("games/dragonheart.json")["$defs"]["Private"]["properties"]["hand"]["items"]
    assert (hand["title"], hand["prefixItems"][0]["title"]) == ("Card", "Picture")


def test_the_plain_schema_takes_a_transcripts_frames_only_under_their_own_types():
    validator = Draft202012Validator(read("schema.json"))
    lines = (SPEC / "transcripts" / "json.jsonl").read_text(encoding="utf-8").splitlines()
    frames = [json.loads(json.loads(line)["text"]) for line in lines]
    asked = {frame["id"]: frame["type"] for frame in reversed(frames) if "id" in frame}
    for frame in frames:
        kind = frame["type"]
        if kind == "ok":
            validator.validate({"replies": {asked[frame["id"]]: frame}})
        elif kind == "error":
            validator.validate({"error": frame})
        else:
            group = "requests" if "id" in frame else "pushes"
            validator.validate({group: {kind: frame}})
            assert not validator.is_valid({group: {kind: frame | {"type": "other"}}})
