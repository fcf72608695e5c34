"""Reads `--option NAME=VALUE`. Only the game's schema can say whether `true` or `3` is text."""

import json
from collections.abc import Mapping
from typing import Any

Schema = Mapping[str, Any]


def read_options(typed: Mapping[str, Any], *schemas: Schema) -> dict[str, Any]:
    """Each value is read as JSON, unless it is not JSON or a schema takes it as text."""
    options = {}
    for name, text in typed.items():
        declared = (schema.get("properties", {}).get(name, {}) for schema in schemas)
        try:
            value = json.loads(text)
        except (TypeError, ValueError):
            value = text
        is_quoted = isinstance(value, str)
        keep = not is_quoted and any(_takes_text(option, text) for option in declared)
        options[name] = text if keep else value
    return options


def _takes_text(option: Schema, text: str) -> bool:
    kinds = option.get("anyOf", [option])
    if any(text in kind.get("enum", ()) for kind in kinds):
        return True
    types = {kind.get("type") for kind in kinds}
    return types == {"string"} or (types == {"string", "null"} and text != "null")
