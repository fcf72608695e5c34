"""Turns a game's state, which may be any Python object, into JSON for a person to read."""

import enum
from collections.abc import Mapping, Sequence, Set
from typing import Any

_LARGEST = 2**53


def outline(value: Any, parents: tuple[int, ...] = ()) -> Any:
    if isinstance(value, enum.Enum):
        return str(value.name)
    if (
        value is None
        or isinstance(value, str)
        or (isinstance(value, int) and abs(value) < _LARGEST)
    ):
        return value
    if id(value) in parents:
        return f"(the {type(value).__name__} that holds this)"
    parents = (*parents, id(value))
    if isinstance(value, Mapping):
        return {str(key): outline(item, parents) for key, item in value.items()}
    if isinstance(value, Set):
        return [outline(item, parents) for item in sorted(value, key=repr)]
    if names := _fields(value):
        return {name: outline(getattr(value, name, None), parents) for name in names}
    if isinstance(value, Sequence):
        return [outline(item, parents) for item in value]
    return repr(value)


def _fields(value: Any) -> list[str]:
    if callable(value):
        return []
    slots = [name for kind in type(value).__mro__ for name in getattr(kind, "__slots__", ())]
    names = [*getattr(value, "_fields", ()), *slots, *getattr(value, "__dict__", ())]
    return [name for name in names if not name.startswith("__")]
