"""Looks for corrupt pages in a SQLite store, or in a copy of one."""

import logging
import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)

CHECK_SECONDS = 60.0
"""The longest that a live store is checked for. Its write-ahead log cannot be reused meanwhile."""
START_WAIT_SECONDS = 0.5
"""How long a starting node waits for the first check, which then goes on in the background."""
LEAST_REST_SECONDS = 60.0
_REST_FACTOR = 100
"""A rest is this many times as long as the check before it, so checks take 1% of the time."""

log = logging.getLogger(__name__)


def primary_code(error: BaseException) -> int:
    """SQLite's result code, or 0 for an error that did not come from SQLite."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def fault_in_copy(path: Path, *, thorough: bool) -> str | None:
    """Why a file that nobody writes to is not a whole store, if it is not.

    A thorough check also compares each index with its table.
    """
    try:
        with closing(_connect(path, "immutable=1")) as copy:
            if not copy.execute("SELECT 1 FROM sqlite_master WHERE name = 'journal'").fetchall():
                return "it holds no hall"
            # SQLite reads a missing end of the last page as zeros, which its checks may accept.
            size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            if (actual := path.stat().st_size) < (expected := copy.execute(size).fetchone()[0]):
                return f"it has {actual:,} of its {expected:,} bytes"
            return first_fault(copy, "integrity_check" if thorough else "quick_check")
    except sqlite3.Error as error:
        if primary_code(error) not in DAMAGE_CODES:
            raise
        return str(error)


class Patrol:
    """Checks the live store at the start and then now and again, on a thread of its own."""

    def __init__(self, path: Path, found_damage: Callable[[str], None]) -> None:
        self._path = path
        self._found_damage = found_damage
        self._connection: sqlite3.Connection | None = None
        self._stopped = threading.Event()
        self._checked = threading.Event()
        self._thread = threading.Thread(target=self._run, name="patrol", daemon=True)
        self._thread.start()
        self._checked.wait(START_WAIT_SECONDS)

    def stop(self) -> None:
        self._stopped.set()
        # An interruption is lost if it comes just before the check begins.
        while self._thread.is_alive():
            self._interrupt()
            self._thread.join(0.01)

    def _interrupt(self) -> None:
        with suppress(sqlite3.ProgrammingError):  # It has been closed.
            if self._connection is not None:
                self._connection.interrupt()

    def _run(self) -> None:
        while not self._stopped.is_set():
            began = time.monotonic()
            if fault := self._check():
                self._found_damage(fault)
                self._stopped.set()
            self._checked.set()
            self._stopped.wait(max(LEAST_REST_SECONDS, _REST_FACTOR * (time.monotonic() - began)))

    def _check(self) -> str | None:
        if not self._path.exists():
            return "its file has been removed"
        limit = threading.Timer(CHECK_SECONDS, self._interrupt)
        limit.start()
        try:
            # A new connection has no cache, and so sees what is on the disk.
            with closing(_connect(self._path, "mode=ro")) as self._connection:
                return first_fault(self._connection, "quick_check")
        except sqlite3.Error as error:
            if primary_code(error) in DAMAGE_CODES:
                return str(error)
            if not self._stopped.is_set():
                log.warning("the store was not fully checked (%s); a backup checks it all", error)
            return None
        finally:
            limit.cancel()


def _connect(path: Path, option: str) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?{option}", uri=True)


def first_fault(connection: sqlite3.Connection, check: str) -> str | None:
    verdict: str = connection.execute(f"PRAGMA {check}(1)").fetchall()[0][0]
    # A fault may have a heading above it.
    return None if verdict == "ok" else verdict.splitlines()[-1]
