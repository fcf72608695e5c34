"""JSON Merge Patch (RFC 7386) over documents that hold no null."""

from collections.abc import Mapping
from typing import Any

from wyrmhall_protocol.equality import same_types

Document = Mapping[str, Any]


def diff(old: Document, new: Document) -> dict[str, Any]:
    """The patch that turns `old` into `new`. Parts that are the same object are skipped."""
    patch: dict[str, Any] = {}
    added = 0
    for key, value in new.items():
        before = old.get(key)
        if before is value or (before == value and same_types(before, value)):
            continue
        if before is None:
            added += 1
        elif type(value) is dict and type(before) is dict:
            value = diff(before, value)
        patch[key] = value
    if len(old) + added != len(new):
        for key in old:
            if key not in new:
                patch[key] = None
    return patch


def merge(document: Document, patch: Document) -> dict[str, Any]:
    """Apply `patch` and return the new document. Neither argument is changed."""
    merged = dict(document)
    for key, value in patch.items():
        if value is None:
            merged.pop(key, None)
        elif isinstance(value, dict):
            before = merged.get(key)
            merged[key] = merge(before if isinstance(before, dict) else {}, value)
        else:
            merged[key] = value
    return merged
