"""The SQLite store that is being copied. Nothing here changes its files."""

import fcntl
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

from wyrmhall.store.copy.errors import CopyError
from wyrmhall.store.integrity import fault_in_copy, first_fault
from wyrmhall.store.migrate import HEAD, revisions
from wyrmhall.store.write_ahead_log import find_loss

Row = Sequence[Any]

_BATCH_ROWS = 1000


@contextmanager
def open_source(path: Path) -> Iterator["Source"]:
    try:
        with ExitStack() as opened:
            _keep_servers_out(path, opened)
            yield Source(path.resolve(), opened)
    except sqlite3.Error as error:
        raise CopyError(f"cannot read {path}: {error}") from None


def _keep_servers_out(path: Path, opened: ExitStack) -> None:
    """A store that has no lock file gets none: its owner might be unable to open ours."""
    for lock in filter(Path.exists, (Path(f"{path}.lock"), Path(f"{path.resolve()}.lock"))):
        try:
            fcntl.flock(opened.enter_context(lock.open("rb")), fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            raise CopyError(
                f"a server is using {path}; stop it first, or its later moves would be left behind"
            ) from None


class Source:
    def __init__(self, path: Path, opened: ExitStack) -> None:
        self.path = path
        self._log, self._log_index = Path(f"{path}-wal"), Path(f"{path}-shm")
        self._stamp = self._read_stamp()
        self._connection = opened.enter_context(closing(self._connect()))
        # Text that is not UTF-8 must get as far as `values.py`, which says where it was.
        self._connection.text_factory = lambda data: data.decode(errors="surrogateescape")
        self._require_whole()
        names = self._column("SELECT name FROM sqlite_master WHERE type = 'table'")
        self.revision = self._read_revision(names)
        self.tables: dict[str, list[str]] = {
            name: self._column("SELECT name FROM pragma_table_info(?)", name)
            for name in names
            if name != "alembic_version" and not name.startswith("sqlite_")
        }
        """The names of each table's columns."""
        self.last_numbers: dict[str, int] = {}
        """The highest number that a table has given out, where that may since have been deleted."""
        if "sqlite_sequence" in names:
            self.last_numbers |= self._connection.execute("SELECT name, seq FROM sqlite_sequence")

    def count(self, table: str) -> int:
        return int(self._column(f"SELECT count(*) FROM {_quoted(table)}")[0])

    def batches(self, table: str, columns: Sequence[str]) -> Iterator[list[Row]]:
        query = f"SELECT {', '.join(map(_quoted, columns))} FROM {_quoted(table)}"
        rows = self._connection.execute(query)
        while batch := rows.fetchmany(_BATCH_ROWS):
            yield batch

    def identity(self) -> str:
        """It stays the same as this hall grows, and differs for any other hall or file."""
        first = self._column("SELECT entry FROM journal ORDER BY table_number, seq LIMIT 1")
        return repr((str(self.path), first))

    def require_unchanged(self) -> None:
        if self._read_stamp() != self._stamp:
            raise CopyError(
                f"{self.path} changed during the copy; stop what is using it, and copy it again"
            )

    @property
    def _has_log(self) -> bool:
        """A server that was killed has left its latest commits there."""
        return self._log.exists() and self._log.stat().st_size > 0

    def _connect(self) -> sqlite3.Connection:
        # Even a reader would otherwise make the two side files, or rewrite the log's index. Only a
        # log that has lost its index needs a new one.
        options = "immutable=1"
        if self._has_log:
            options = f"mode=ro&readonly_shm={self._log_index.exists():d}"
        return sqlite3.connect(f"{self.path.as_uri()}?{options}", uri=True)

    def _require_whole(self) -> None:
        if loss := find_loss(self.path, self._log, self._log_index):
            raise CopyError(
                f"the write-ahead log {self._log} is damaged ({loss}), so confirmed moves would "
                "be lost; `wyrmhall serve` on this store says what you can do"
            )
        if self._has_log:
            fault = first_fault(self._connection, "quick_check")
        else:
            fault = fault_in_copy(self.path, thorough=False)
        if fault:
            raise CopyError(f"{self.path} is not a whole store: {fault}")

    def _read_revision(self, tables: Sequence[str]) -> str:
        found = "alembic_version" in tables and self._column("SELECT * FROM alembic_version")
        if not found or "journal" not in tables:
            raise CopyError(f"{self.path} is not a whole store: it holds no hall")
        if found[0] not in revisions():
            raise CopyError(
                f"{self.path} has schema {found[0]}, from a newer Wyrmhall than this one ({HEAD}); "
                "copy it with that release"
            )
        return str(found[0])

    def _read_stamp(self) -> list[tuple[int, int]]:
        files = [self.path, self._log] if self._has_log else [self.path]
        return [(each.st_size, each.st_mtime_ns) for each in map(Path.stat, files)]

    def _column(self, query: str, *parameters: str) -> list[Any]:
        return [row[0] for row in self._connection.execute(query, parameters)]


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
