"""Brings a database up to this release's schema."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

from wyrmhall.settings import StartError

HEAD = "0003"
_ADVISORY_LOCK = 0x5779726D


def migrate(connection: Connection) -> None:
    """Runs in one transaction, so that a failed upgrade leaves the store as it was."""
    if connection.dialect.name == "postgresql":
        connection.execute(text("SET LOCAL statement_timeout = 0"))
        connection.execute(text("SET LOCAL idle_in_transaction_session_timeout = 60000"))
        connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _ADVISORY_LOCK})
    current = None
    if inspect(connection).has_table("alembic_version"):
        current = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if current == HEAD:
        return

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
    command.upgrade(config, HEAD)
