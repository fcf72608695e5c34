"""Fits SQLite's values to PostgreSQL's columns. SQLite keeps any value in any column."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Float,
    Integer,
    LargeBinary,
    SmallInteger,
    String,
    Table,
)

from wyrmhall.store.copy.errors import CopyError
from wyrmhall.store.copy.source import Row

Fit = Callable[[Any], tuple[Any, str | None]]
"""Gives the value to store, and how that differs if it is not the same. Or raises `ValueError`."""

_STAND_IN = "\N{REPLACEMENT CHARACTER}"


def _bytes(value: Any) -> tuple[bytes, None]:
    return value if type(value) is bytes else str(value).encode(errors="surrogateescape"), None


def _text(value: Any) -> tuple[str, str | None]:
    if type(value) is str and value.isascii() and "\0" not in value:
        return value, None
    data, _ = _bytes(value)
    text = data.decode(errors="replace").replace("\0", _STAND_IN)
    return text, None if text.encode() == data else "NUL or bytes that are not UTF-8 became U+FFFD"


def _whole(bits: int, value: Any) -> tuple[int, str | None]:
    if type(value) not in (int, float):
        raise ValueError("is not a number")
    if not -(1 << bits - 1) <= value <= (1 << bits - 1) - 1:
        raise ValueError(f"is {value}, which does not fit in {bits} bits")
    return round(value), "a fraction was rounded" if value % 1 else None


def _real(value: Any) -> tuple[float, None]:
    if type(value) not in (int, float):
        raise ValueError("is not a number")
    return float(value), None


def _truth(value: Any) -> tuple[bool, None]:
    if type(value) not in (int, float):
        raise ValueError("is neither true nor false")
    return bool(value), None


_FITS: dict[type, Fit] = {
    String: _text,
    LargeBinary: _bytes,
    Boolean: _truth,
    Float: _real,
    SmallInteger: partial(_whole, 16),
    BigInteger: partial(_whole, 64),
    Integer: partial(_whole, 32),
}
"""A subclass comes before its base."""


def fit_for(column: Column[Any]) -> Fit:
    for kind, fit in _FITS.items():
        if isinstance(column.type, kind):
            return fit
    raise CopyError(f"{column} has the type {column.type}, which cannot be copied")


class Fitter:
    """Fits the rows of one table."""

    def __init__(self, table: Table) -> None:
        self._columns = [(column, fit_for(column)) for column in table.columns]
        self.changes: Counter[str] = Counter()
        """How many values had to be changed, by column and kind of change."""

    def fit(self, row: Row) -> Row:
        fitted = []
        for (column, fit), value in zip(self._columns, row, strict=True):
            if value is not None:
                try:
                    value, change = fit(value)
                except ValueError as error:
                    raise CopyError(
                        f"{column} {error}, where {self._key_of(row)}; correct that row, "
                        "and copy the store again"
                    ) from None
                if change:
                    self.changes[f"{column}: {change}"] += 1
            fitted.append(value)
        return fitted

    def _key_of(self, row: Row) -> str:
        pairs = zip(self._columns, row, strict=True)
        return " and ".join(f"{c.name} = {value!r:.80}" for (c, _), value in pairs if c.primary_key)
