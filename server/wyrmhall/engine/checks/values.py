"""Checks that what a game sends can be encoded, and matches the shapes that it declares."""

from collections.abc import Sequence
from typing import Any

import msgspec

from wyrmhall.engine.checks.case import Breach

_LARGEST = 2**53


def check_sent(what: str, value: Any, shapes: Sequence[type], *, tuples: bool = True) -> None:
    if type(value) is not dict:
        raise Breach(f"{what} must be a dict, not {value!r}")
    if fault := _wire_fault(value, (list, tuple) if tuples else (list,)):
        raise Breach(f"{what} cannot go on the wire: ${fault}")
    plain = msgspec.json.decode(msgspec.json.encode(value))
    faults = []
    for shape in shapes:
        try:
            # Conversion drops keys that the shape does not declare, so a comparison finds them.
            fitted = msgspec.json.decode(msgspec.json.encode(msgspec.convert(plain, shape)))
        except msgspec.ValidationError as error:
            faults.append(f"{shape.__name__}: {error}")
            continue
        if fitted == plain:
            return
        faults.insert(0, f"{shape.__name__}: undeclared key ${_difference(plain, fitted)}")
    # List last the shapes whose tag does not match, since they were probably not the intended one.
    faults.sort(key=lambda fault: "Invalid enum value" in fault)
    raise Breach(f"{what} fits no declared shape: {repr(value)[:300]} ({'; '.join(faults[:3])})")


def _wire_fault(value: Any, arrays: tuple[type, ...]) -> str | None:
    """The path to the first value that the wire forbids, and what is wrong with it."""
    if isinstance(value, str):
        return None
    if isinstance(value, int):
        return None if abs(value) <= _LARGEST else " is beyond 2**53"
    if isinstance(value, dict):
        for key, item in value.items():
            if not isinstance(key, str):
                return f" has the key {key!r}, which is not a string"
            if fault := _wire_fault(item, arrays):
                return f".{key}{fault}"
        return None
    if isinstance(value, arrays):
        for index, item in enumerate(value):  # type: ignore[arg-type]
            if fault := _wire_fault(item, arrays):
                return f"[{index}]{fault}"
        return None
    return " is None" if value is None else f" is a {type(value).__name__}"


def _difference(full: Any, fitted: Any) -> str:
    if isinstance(full, dict) and isinstance(fitted, dict):
        for key, item in full.items():
            if item != fitted.get(key):
                return f".{key}{_difference(item, fitted.get(key))}"
    if isinstance(full, list) and isinstance(fitted, list):
        for index, (item, other) in enumerate(zip(full, fitted, strict=False)):
            if item != other:
                return f"[{index}]{_difference(item, other)}"
    return ""
