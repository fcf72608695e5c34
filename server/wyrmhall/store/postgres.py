"""The store on PostgreSQL.

A connection has no state of its own: no startup options, no session settings and no prepared
statements. Each transaction brings its settings, so a pooler may run it on any server connection.
"""

import re
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, ClassVar

import psycopg
from sqlalchemy import Connection, Engine, Table, create_engine
from sqlalchemy.dialects import postgresql

from wyrmhall.settings import StartError
from wyrmhall.store.backend import APPEND, Conflicts, Database, Job, JournalRow, T
from wyrmhall.store.failures import Failure, original
from wyrmhall.store.migrate import migrate_one_step
from wyrmhall.store.pool_watch import PoolWatch
from wyrmhall.store.postgres_address import PostgresAddress
from wyrmhall.store.prepared import driver
from wyrmhall_protocol.errors import Refusal

THREADS = 8
CONNECTIONS = THREADS + 1
"""One is for the journal's commits."""
_HUNG_SHARE = 0.9
"""A job that has timed out counts as hung if it spent this much of its time on a connection."""
_MIGRATION_IDLE_MS = 60_000

_READ_ONLY = "25006"
_FAILURES = {
    "08": Failure.OUTAGE,  # The connection or the pooler failed
    _READ_ONLY: Failure.OUTAGE,
    "25P03": Failure.OUTAGE,  # We were idle in a transaction for too long
    "40": Failure.CONFLICT,  # A deadlock
    "42501": Failure.OUTAGE,  # Our rights have been revoked
    "53": Failure.OUTAGE,  # It is out of disk, memory or connections
    "55P03": Failure.CONFLICT,  # A lock was not available
    "57": Failure.OUTAGE,  # A timeout or a shutdown
    "58": Failure.OUTAGE,  # An I/O error
    "XX": Failure.OUTAGE,  # An internal error
    "XX001": Failure.DAMAGE,
    "XX002": Failure.DAMAGE,
}
"""By SQLSTATE, or else by its class. Any other is a bug in the job."""

_NEEDS_ESCAPE = re.compile(rb"[^ -~]|[\\$]")


class Postgres(Database):
    errors: ClassVar[tuple[type[Exception], ...]] = (*Database.errors, psycopg.Error)

    def __init__(self, address: PostgresAddress, timeout_ms: int) -> None:
        self._engine = make_engine(address, timeout_ms)
        try:
            _prepare(self._engine, address)
        except BaseException:
            self._engine.dispose()
            raise
        super().__init__(THREADS, timeout_ms)
        self._begin = begin_statement(timeout_ms, timeout_ms)
        self._watch = PoolWatch(self._engine, self._timeout)

    def insert(self, table: Table) -> postgresql.Insert:
        return postgresql.insert(table)

    def _run(self, job: Job[T], *, commit: bool) -> T:
        with self._connect() as connection:
            connection.begin()
            driver(connection).execute(self._begin)
            result = job(connection)
            if commit:
                connection.commit()
            return result

    def _commit(self, rows: list[JournalRow], jobs: list[Job[Any]]) -> tuple[Conflicts, list[Any]]:
        """The whole transaction is one message, so a node that freezes holds no lock."""
        # In key order, so that two nodes appending to the same tables cannot deadlock.
        values = ",".join(map(_literal, sorted(rows)))
        append = f"{APPEND}{values} ON CONFLICT DO NOTHING RETURNING table_number"
        with self._connect() as connection:
            results = driver(connection).execute(f"{self._begin};{append};COMMIT")
            while results.pgresult.status != psycopg.pq.ExecStatus.TUPLES_OK:
                results.nextset()
            won = [number for (number,) in results.fetchall()]
        # By count, so that two rows of one table could never both be told that they were stored.
        return set(Counter(row[0] for row in rows) - Counter(won)), []

    @contextmanager
    def _connect(self) -> Iterator[Connection]:
        with self._engine.connect() as connection:
            raw, began = driver(connection), time.monotonic()
            try:
                yield connection
            except self.errors as error:
                # After a failover, every pooled connection leads to the wrong server.
                if raw.closed or _sqlstate(original(error)) == _READ_ONLY:
                    self._watch.replace_all()
                    connection.invalidate()
                if time.monotonic() - began >= self._timeout:
                    # The driver would blame the server for a connection that we have cut.
                    raise TimeoutError from error
                raise

    def _refusal(self, error: Exception, *, all_writes: bool) -> Refusal:
        if isinstance(error, TimeoutError):
            # At once, so that a second try gets a new connection.
            self._watch.cut(_HUNG_SHARE * self._timeout)
        return super()._refusal(error, all_writes=all_writes)

    def _classify(self, error: BaseException) -> Failure:
        if state := _sqlstate(error):
            return _FAILURES.get(state) or _FAILURES.get(state[:2], Failure.BUG)
        return Failure.OUTAGE if isinstance(error, psycopg.OperationalError) else Failure.BUG

    def close(self) -> None:
        super().close()
        self._engine.dispose()
        self._watch.close()


def make_engine(address: PostgresAddress, timeout_ms: int) -> Engine:
    defaults = {
        # It is for each host, and a silent one must leave time for the next.
        "connect_timeout": max(2, timeout_ms // (2000 if address.has_several_hosts else 1000)),
        "tcp_user_timeout": 2 * timeout_ms,
        "keepalives_idle": 10,
    }
    required = {"client_encoding": "utf8", "prepare_threshold": None}
    return create_engine(
        "postgresql+psycopg://",
        connect_args=defaults | address.parameters | required,
        # The driver must not begin transactions, since we do. It still ends them.
        isolation_level="AUTOCOMMIT",
        pool_size=CONNECTIONS,
        max_overflow=0,
        hide_parameters=True,
        use_native_hstore=False,
    )


def begin_statement(statement_ms: int, idle_ms: int) -> str:
    """A node that freezes inside a transaction loses its session, and so its locks."""
    return (
        "BEGIN ISOLATION LEVEL READ COMMITTED;"
        f"SET LOCAL statement_timeout = {statement_ms};"
        f"SET LOCAL idle_in_transaction_session_timeout = {idle_ms};"
        "SET LOCAL synchronous_commit = on"
    )


def require_utf8(connection: Connection, address: PostgresAddress) -> None:
    if (encoding := driver(connection).info.parameter_status("server_encoding")) != "UTF8":
        raise StartError(
            f"the database {address} has the encoding {encoding}, and Wyrmhall needs UTF8; "
            "use one made by `createdb --encoding UTF8 --template template0`"
        )


def _prepare(engine: Engine, address: PostgresAddress) -> None:
    with engine.connect() as connection:
        require_utf8(connection, address)
    # A transaction for each step. Otherwise one step's lock on the journal would stop the other
    # nodes' moves while the next builds its indexes.
    more = True
    while more:
        with engine.begin() as connection:
            driver(connection).execute(begin_statement(0, _MIGRATION_IDLE_MS))
            more = migrate_one_step(connection)


def _literal(row: JournalRow) -> str:
    """A message with several statements cannot have parameters, so the values are written out."""
    number, seq, entry, marked, checksum = row
    escaped = _NEEDS_ESCAPE.sub(lambda byte: b"\\%03o" % byte[0][0], entry).decode("ascii")
    return f"({number:d},{seq:d},$${escaped}$$,{marked},{'NULL' if checksum is None else checksum})"


def _sqlstate(error: BaseException) -> str | None:
    return error.sqlstate if isinstance(error, psycopg.Error) else None
