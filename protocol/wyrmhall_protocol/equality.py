"""Compares values as the wire does. Python's `==` takes 1, 1.0 and True as equal."""

from collections.abc import Sequence
from typing import Any, TypeVar

import msgspec

T = TypeVar("T")

_pack = msgspec.msgpack.Encoder().encode


def same(first: Any, second: Any) -> bool:
    return first is second or (first == second and same_types(first, second))


def same_types(first: Any, second: Any) -> bool:
    """Whether two values that are `==` also have booleans and floats in the same places."""
    # Every move comes this way, and encoding both is several times faster than walking them.
    try:
        if _pack(first) == _pack(second):
            return True
    except (TypeError, ValueError, OverflowError):
        pass
    if isinstance(first, dict):
        return all(same_types(value, second[key]) for key, value in first.items())
    if isinstance(first, (list, tuple)):
        return all(map(same_types, first, second))
    return type(first) is type(second) or not (_is_lookalike(first) or _is_lookalike(second))


def _is_lookalike(value: Any) -> bool:
    """Whether it can equal an integer without being sent as one."""
    return isinstance(value, (bool, float))


def position(values: Sequence[Any], wanted: Any) -> int | None:
    """The index of the first value that is the `same` as the wanted one."""
    index = -1
    try:
        while not same_types(values[index := values.index(wanted, index + 1)], wanted):
            pass
    except ValueError:
        return None
    return index


def nearest(values: Sequence[T], wanted: Any) -> T:
    """The `same` value, or else one that is `==`, as a bot may mean. Raises `ValueError`."""
    index = position(values, wanted)
    return values[values.index(wanted) if index is None else index]
