"""The PostgreSQL database that a store is copied to."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from psycopg import sql
from sqlalchemy import Connection, MetaData, Table, func, select, text

from wyrmhall.store.copy.errors import CopyError
from wyrmhall.store.copy.source import Row
from wyrmhall.store.failures import cause_of, original
from wyrmhall.store.migrate import COPYING, lock_schema, schema_of, upgrade
from wyrmhall.store.postgres import Postgres, begin_statement, make_engine, require_utf8
from wyrmhall.store.postgres_address import PostgresAddress
from wyrmhall.store.prepared import driver

_COPY_LOCK = 0x57797263
_NETWORK_MS = 15_000
_IDLE_MS = 60_000
_LOCK_WAIT = "5s"
"""The server needs a moment to roll back a copy that has just been killed."""
_LOCK_NOT_AVAILABLE = "55P03"


@contextmanager
def open_target(address: PostgresAddress) -> Iterator["Target"]:
    engine = make_engine(address, _NETWORK_MS)
    try:
        with engine.connect() as connection:
            require_utf8(connection, address)
            yield Target(connection, address)
    except Postgres.errors as error:
        cause = address.without_secrets(cause_of(error))
        if getattr(original(error), "sqlstate", None) == _LOCK_NOT_AVAILABLE:
            cause = "it is in use, by another copy or by a node"
        raise CopyError(f"cannot copy to {address}: {cause}") from None
    finally:
        engine.dispose()


class Target:
    def __init__(self, connection: Connection, address: PostgresAddress) -> None:
        self.address = address
        self.connection = connection
        self._raw = driver(connection)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Only one copy at a time has one."""
        try:
            self._raw.execute(
                f"{begin_statement(0, _IDLE_MS)};SET LOCAL lock_timeout='{_LOCK_WAIT}'"
            )
            self.connection.execute(select(func.pg_advisory_xact_lock(_COPY_LOCK)))
            yield
            self._raw.execute("COMMIT")
        except BaseException:
            # Closing rolls it back, even from the middle of a COPY.
            self.connection.invalidate()
            raise

    def tables(self) -> list[Table]:
        """All but Alembic's. A table comes after those that it refers to."""
        schema = MetaData()
        schema.reflect(self.connection)
        return [table for table in schema.sorted_tables if table.name != "alembic_version"]

    def lock_out_starting_nodes(self) -> None:
        lock_schema(self.connection)

    def mark_unfinished(self) -> None:
        """Drop every table, and leave a schema's number on which no release of a node starts."""
        for table in reversed(self.tables()):
            table.drop(self.connection)
        self._raw.execute(
            "CREATE TABLE IF NOT EXISTS alembic_version (version_num VARCHAR(32) NOT NULL,"
            " CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num));"
            f"DELETE FROM alembic_version; INSERT INTO alembic_version VALUES ('{COPYING}')"
        )

    def create_schema(self, revision: str) -> list[Table]:
        """Others see the mark of an unfinished copy until this transaction is committed."""
        if schema_of(self.connection) != COPYING:
            raise CopyError(f"another copy has just filled {self.address}")
        self._raw.execute("DELETE FROM alembic_version")
        upgrade(self.connection, revision)
        tables = self.tables()
        # A row that a migration adds is in the source too, unless it has been deleted there.
        for table in reversed(tables):
            self.connection.execute(table.delete())
        return tables

    def write(self, table: Table, rows: Sequence[Row]) -> None:
        """A statement for each batch, so that unsent rows cannot pile up in the driver."""
        statement = sql.SQL("COPY {} FROM STDIN").format(sql.Identifier(table.name))
        with self._raw.cursor().copy(statement) as copy:
            for row in rows:
                copy.write_row(row)

    def read(self, table: Table) -> Iterator[Row]:
        query = sql.SQL("SELECT * FROM {}").format(sql.Identifier(table.name))
        yield from self._raw.cursor().stream(query, binary=True)

    def continue_numbers(self, table: Table, last_given: int) -> None:
        """Make the table's sequence go on after every number that the source has used."""
        if (column := table.autoincrement_column) is None:
            return
        highest = max(last_given, self.connection.scalar(select(func.max(column))) or 0)
        if highest:
            sequence = func.pg_get_serial_sequence(f'"{table.name}"', column.name)
            self.connection.execute(select(func.setval(sequence, highest)))

    def analyse(self) -> None:
        """Until autovacuum came by, queries would be planned as if the tables were empty."""
        names = sql.SQL(", ").join(sql.Identifier(table.name) for table in self.tables())
        self._raw.execute(sql.SQL("ANALYZE {}").format(names))

    def read_receipt(self) -> str | None:
        query = text("SELECT obj_description('alembic_version'::regclass, 'pg_class')")
        receipt: str | None = self.connection.scalar(query)
        return receipt

    def write_receipt(self, receipt: str) -> None:
        self._raw.execute(sql.SQL("COMMENT ON TABLE alembic_version IS {}").format(receipt))
