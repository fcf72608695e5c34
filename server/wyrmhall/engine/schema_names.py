"""Names every type of a JSON Schema, so that code generators need not invent names.

msgspec names only classes. Here an enum or a tuple gets the `title` of its alias in the source,
such as `Colour = Literal[...]`, or else that of the first class and field that have it.
"""

import json
import re
import sys
from collections.abc import Collection, Iterator, Sequence
from typing import Any, Literal, get_args, get_origin, get_type_hints

import msgspec

Json = dict[str, Any]

_ENUM_TYPES = {str: "string", int: "integer", bool: "boolean"}


def name_types(definitions: Json, types: Sequence[Any]) -> None:
    """Add titles to the definitions that msgspec has made of these types."""
    titles: dict[str, str] = {}
    for name, alias in _aliases(types):
        if name not in definitions and name not in titles.values():
            titles.setdefault(_values(msgspec.json.schema(alias)), name)
    union_of = _unions(definitions)
    for owner, definition in definitions.items():
        # A generator that merges a union's members names the result by what their names share.
        union = union_of.get(owner, "")
        if "$ref" not in definition:
            definition["title"] = owner
        for schema, field in _inner_schemas(definition):
            choices = [each for each in schema.get("anyOf", ()) if each != {"type": "null"}]
            enum = schema.get("enum", [])
            kinds = {_ENUM_TYPES.get(type(value)) for value in enum}
            if kinds - {"boolean"} or "prefixItems" in schema or choices[1:]:
                # A tag is named for its value, since several classes may have it.
                name = _capitalised(str(enum[0])) if len(enum) == 1 else owner
                name = name.removesuffix(union) + union + field
                schema["title"] = titles.setdefault(_values(schema), name)
            if len(kinds) == 1 and None not in kinds:
                schema["type"] = kinds.pop()
            if schema.get("items") is False:
                # `maxItems` says the same, and many generators refuse a schema that is a boolean.
                del schema["items"]


def avoid_constants(definitions: Json, fixed: Collection[str] = ()) -> None:
    """Retitle any type that is named like an enum's value, which in Go becomes a global constant.

    The `fixed` keep their titles, and so do a union's members, which become one type there.
    """
    inner = [schema for each in definitions.values() for schema, _ in _inner_schemas(each)]
    constants = {_capitalised(str(value)) for each in inner for value in each.get("enum", ())}
    clashing = constants.difference(fixed, _unions(definitions))
    for schema in (*definitions.values(), *inner):
        if schema.get("title") in clashing:
            schema["title"] += "Name" if "enum" in schema else "Info"


def tags_as_patterns(definitions: Json) -> None:
    """Say a string's only value by a pattern. As an enum it is a type and a constant of its own."""
    for definition in definitions.values():
        for schema, _ in _inner_schemas(definition):
            if schema.get("type") == "string" and len(schema.get("enum", ())) == 1:
                (value,) = schema.pop("enum")
                del schema["title"]
                schema["pattern"] = f"^{value.replace('.', '[.]')}$"
                schema["description"] = f"Always `{value}`."


def _unions(definitions: Json) -> dict[str, str]:
    """For each definition that is a member of a named union, that union's name."""
    return {
        member["$ref"].rpartition("/")[2]: name
        for name, definition in definitions.items()
        for member in definition.get("anyOf", ())
        if "$ref" in member
    }


def _capitalised(words: str) -> str:
    return re.sub(r"[\W_]", "", words.title())


def _inner_schemas(schema: Json, field: str = "") -> Iterator[tuple[Json, str]]:
    """All that a schema holds, each with the name of its field."""
    found = [
        (each, field + _capitalised(key)) for key, each in schema.get("properties", {}).items()
    ]
    found += [(schema.get(key), field) for key in ("items", "additionalProperties")]
    found += [(each, f"{field}Part") for each in schema.get("prefixItems", ())]
    found += [(each, field) for each in schema.get("anyOf", ())]
    for inner, name in found:
        if isinstance(inner, dict):
            yield inner, name
            yield from _inner_schemas(inner, name)


def _values(schema: Json) -> str:
    """What two schemas share if they allow the same values, whatever they are called."""
    members = [*schema.get("prefixItems", ()), *schema.get("anyOf", ())]
    own = schema.get("enum") or schema.get("$ref", "").rpartition("/")[2] or schema.get("type")
    return json.dumps([own, *map(_values, members)])


def _aliases(types: Sequence[Any]) -> Iterator[tuple[str, Any]]:
    """The names that the types' modules have for the literals and tuples that the types use."""
    used = _types_within(types)
    modules = sorted({kind.__module__ for kind in used if isinstance(kind, type)})
    for module in filter(None, map(sys.modules.get, modules)):
        for name, value in vars(module).items():
            if get_origin(value) in (Literal, tuple) and name[0].isupper() and value in used:
                yield name, value


def _types_within(types: Sequence[Any]) -> list[Any]:
    found, waiting = [], list(types)
    while waiting:
        if (kind := waiting.pop()) not in found:
            found.append(kind)
            waiting += get_type_hints(kind).values() if isinstance(kind, type) else get_args(kind)
    return found
