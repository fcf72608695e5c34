"""Brings a database up to this release's schema."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

from wyrmhall.settings import StartError

HEAD = "0029"
_ADVISORY_LOCK = 0x5779726D


def schema_of(connection: Connection) -> str | None:
    """The last migration that the database has had."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    current: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return current


def migrate_one_step(connection: Connection) -> bool:
    """Run the next migration, or all of them on an empty database. Returns whether any ran."""
    if connection.dialect.name == "postgresql":
        connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _ADVISORY_LOCK})
    current = schema_of(connection)
    if current == HEAD:
        return False

    # Imported late: most starts have nothing to migrate, and Alembic is slow to load.
    from alembic import command
    from alembic.config import Config
    from alembic.script import ScriptDirectory

    config = Config(attributes={"connection": connection})
    folder = Path(__file__).parent / "migrations"
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    if current is not None and current not in known:
        raise StartError(
            f"the store has schema {current}, from a newer Wyrmhall than this one ({HEAD}); "
            "upgrade the server"
        )
    command.upgrade(config, "+1" if current else HEAD)
    return True
