"""Brings a database up to this release's schema."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

from wyrmhall.settings import StartError

HEAD = "0031"
_ADVISORY_LOCK = 0x5779726D
_FOLDER = Path(__file__).parent / "migrations"

COPYING = "unfinished copy"
"""Stands for the schema's number until `wyrmhall store copy` has filled the database."""


def schema_of(connection: Connection) -> str | None:
    """The last migration that the database has had."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    current: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return current


def migrate_one_step(connection: Connection) -> bool:
    """Run the next migration, or all of them on an empty database. Returns whether any ran."""
    if connection.dialect.name == "postgresql":
        lock_schema(connection)
    current = schema_of(connection)
    if current == HEAD:
        return False
    if current == COPYING:
        raise StartError(
            "the database holds an unfinished copy; let `wyrmhall store copy` finish, "
            "or run it again"
        )
    if current is not None and current not in revisions():
        raise StartError(
            f"the store has schema {current}, from a newer Wyrmhall than this one ({HEAD}); "
            "upgrade the server"
        )
    upgrade(connection, "+1" if current else HEAD)
    return True


def lock_schema(connection: Connection) -> None:
    """On PostgreSQL, make nodes that are starting wait for the end of this transaction."""
    connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _ADVISORY_LOCK})


def revisions() -> set[str]:
    # Imported late: most starts have nothing to migrate, and Alembic is slow to load.
    from alembic.script import ScriptDirectory

    return {script.revision for script in ScriptDirectory(_FOLDER).walk_revisions()}


def upgrade(connection: Connection, revision: str) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
    command.upgrade(config, revision)
