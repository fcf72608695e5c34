"""A game's JSON Schema, generated from its shapes."""

import json
from typing import Any

import msgspec

from wyrmhall.engine.game import Game
from wyrmhall.engine.schema_names import avoid_constants, name_types

_PREFIX = "#/$defs/"


def game_schema(game: Game[Any]) -> dict[str, Any]:
    """One document whose `$defs` hold `Options`, `Board`, `Private`, `Move` and `Event`.

    Its root has a property for each, since a generator writes only what the root leads to. They are
    in capitals, unlike a game's own fields, so that a `$ref` put at the root still checks a shape.
    """
    shapes = game.shapes
    groups = {
        "Options": [game.options_type],
        "Board": [shapes.board],
        "Private": [shapes.private],
        "Move": list(shapes.moves),
        "Event": list(shapes.events),
    }
    types = [shape for group in groups.values() for shape in group]
    schemas, defs = msgspec.json.schema_components(types, ref_template=_PREFIX + "{name}")
    schema_of = dict(zip(types, schemas, strict=True))

    roots: dict[str, Any] = {}
    renamed: dict[str, str] = {}
    for name, group in groups.items():
        members = [schema_of[shape] for shape in group]
        if members == [{"$ref": _PREFIX + name}]:
            continue
        if name in defs:
            # The game has its own type with this name, such as a move called `Move`.
            renamed[name] = f"{name}Shape"
        # An empty `anyOf` is invalid, so a game with no events gets a schema that matches nothing.
        roots[name] = members[0] if len(members) == 1 else {"anyOf": members or [{"not": {}}]}

    text = json.dumps([roots, {renamed.get(name, name): body for name, body in defs.items()}])
    for old, new in renamed.items():
        text = text.replace(f'"{_PREFIX}{old}"', f'"{_PREFIX}{new}"')
    roots, defs = json.loads(text)
    definitions = roots | defs
    name_types(definitions, types)
    avoid_constants(definitions, fixed=groups)
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": game.name,
        "type": "object",
        "properties": {name: {"$ref": _PREFIX + name} for name in groups},
        "$defs": definitions,
    }
