"""Makes a copy, in two transactions.

The first marks the target as unfinished, which keeps nodes off it. The second holds all the rest,
so an interruption leaves only that mark. The rows go into the source's own version of the schema,
and are migrated afterwards, so an older store need not be upgraded first.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import islice
from typing import Literal

import psycopg
from sqlalchemy import Table

from wyrmhall.store.copy.digest import Digest
from wyrmhall.store.copy.errors import CopyError
from wyrmhall.store.copy.source import Source
from wyrmhall.store.copy.target import Target
from wyrmhall.store.copy.vacancy import digests_of, receipt_for, require_vacant
from wyrmhall.store.copy.values import Fitter
from wyrmhall.store.failures import cause_of
from wyrmhall.store.migrate import HEAD, upgrade

Stage = Literal["Copying", "Checking"]
OnProgress = Callable[[Stage, str, int, int], None]
"""Given the table, and how many of all the store's rows this stage has done."""

_ROWS_PER_REPORT = 1000


@dataclass(slots=True)
class Outcome:
    rows: int = 0
    tables: int = 0
    notes: list[str] = field(default_factory=list)
    """Whatever was left out or had to be changed."""


class Transfer:
    def __init__(self, source: Source, target: Target, on_progress: OnProgress) -> None:
        self._source, self._target = source, target
        self._on_progress = on_progress
        self._outcome = Outcome()
        self._done: dict[Stage, int] = {"Copying": 0, "Checking": 0}

    def run(self) -> Outcome:
        source, target = self._source, self._target
        counts = {name: source.count(name) for name in source.tables}
        with target.transaction():
            target.lock_out_starting_nodes()
            require_vacant(target, source)
            target.mark_unfinished()
        with target.transaction():
            tables = target.create_schema(source.revision)
            self._compare_schemas(tables)
            self._outcome.tables = len(tables)
            self._outcome.rows = sum(counts[table.name] for table in tables)
            digests = {table.name: self._copy(table) for table in tables}
            source.require_unchanged()
            for table in tables:
                self._check(table, digests[table.name], counts[table.name])
            if source.revision != HEAD:
                upgrade(target.connection, HEAD)
                digests = digests_of(target)
            target.analyse()
            target.write_receipt(receipt_for(source, digests))
            source.require_unchanged()
        return self._outcome

    def _compare_schemas(self, tables: list[Table]) -> None:
        wanted = {str(column) for table in tables for column in table.columns}
        found = {f"{table}.{each}" for table, its in self._source.tables.items() for each in its}
        if missing := wanted - found:
            raise CopyError(f"{self._source.path} is not a whole store: it lacks {min(missing)}")
        if extra := sorted(found - wanted):
            self._outcome.notes.append(f"Left out, as no part of a hall: {', '.join(extra)}")

    def _copy(self, table: Table) -> Digest:
        fitter, digest = Fitter(table), Digest()
        for batch in self._source.batches(table.name, table.columns.keys()):
            rows = [fitter.fit(row) for row in batch]
            try:
                self._target.write(table, rows)
            except (
                psycopg.DataError,
                psycopg.IntegrityError,
                psycopg.errors.ProgramLimitExceeded,
            ) as error:
                raise CopyError(f"PostgreSQL refuses a row of {table}: {cause_of(error)}") from None
            digest += Digest.of(rows)
            self._advance("Copying", table, len(rows))
        self._target.continue_numbers(table, self._source.last_numbers.get(table.name, 0))
        for change, count in fitter.changes.items():
            self._outcome.notes.append(f"Changed {count:,} of the values in {change}")
        return digest

    def _check(self, table: Table, sent: Digest, count: int) -> None:
        rows, stored = self._target.read(table), Digest()
        while (part := Digest.of(islice(rows, _ROWS_PER_REPORT))).rows:
            stored += part
            self._advance("Checking", table, part.rows)
        if stored != sent or stored.rows != count:
            raise CopyError(
                f"the copy of {table} differs from its source ({stored.rows:,} rows for "
                f"{count:,}), so nothing was kept"
            )

    def _advance(self, stage: Stage, table: Table, rows: int) -> None:
        self._done[stage] += rows
        self._on_progress(stage, table.name, self._done[stage], self._outcome.rows)
