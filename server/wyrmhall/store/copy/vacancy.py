"""Decides whether a database may be overwritten by a copy."""

import time
from collections.abc import Mapping
from hashlib import blake2b

from sqlalchemy import exists, select, text

from wyrmhall.store.copy.digest import Digest
from wyrmhall.store.copy.errors import CopyError
from wyrmhall.store.copy.source import Source
from wyrmhall.store.copy.target import Target
from wyrmhall.store.migrate import COPYING, revisions, schema_of
from wyrmhall.store.schema import metadata

_FILLED_BY_STARTING = {"nodes", "downtime", "scheduled"}
"""A node writes these tables even if nobody ever visits it."""
_BEATS_SECONDS = 1.0
"""In this time a node that is behind a pooler needs a connection, and a stopped node's close."""
_OTHER_CONNECTIONS = text(
    "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
    " AND pid <> pg_backend_pid() AND usesysid IS NOT NULL"
    " AND backend_type IS DISTINCT FROM 'autovacuum worker'"
)


def receipt_for(source: Source, digests: Mapping[str, Digest]) -> str:
    """Names a store and all that a copy of it holds, so that an untouched copy can be known."""
    content = sorted((name, each.rows, each.total) for name, each in digests.items() if each.rows)
    return f"copy {blake2b(repr((source.identity(), content)).encode()).hexdigest()[:32]}"


def require_vacant(target: Target, source: Source) -> None:
    """Nothing may be lost: it is empty, an unused hall, or an untouched copy of this store."""
    revision, tables = schema_of(target.connection), target.tables()
    is_hall = revision in revisions()
    foreign = [each.name for each in tables if not (is_hall and each.name in metadata.tables)]
    if foreign or not (is_hall or revision in (None, COPYING)):
        name = min(foreign, default="alembic_version")
        raise _in_use(target, f"it has other data, such as the table {name}")
    if not is_hall:
        return
    time.sleep(_BEATS_SECONDS)
    if others := target.connection.scalar(_OTHER_CONNECTIONS):
        raise CopyError(
            f"{target.address} is in use: a node or another client is connected to its hall "
            f"(connections: {others}). Stop it first"
        )
    used = (
        target.connection.scalar(select(exists().select_from(table)))
        for table in tables
        if table.name not in _FILLED_BY_STARTING
    )
    if any(used) and not _is_untouched_copy(target, source):
        raise _in_use(target, "it holds another hall, or a copy on which a node has run")


def _is_untouched_copy(target: Target, source: Source) -> bool:
    receipt = target.read_receipt()
    return receipt is not None and receipt == receipt_for(source, digests_of(target))


def digests_of(target: Target) -> dict[str, Digest]:
    return {table.name: Digest.of(target.read(table)) for table in target.tables()}


def _in_use(target: Target, reason: str) -> CopyError:
    return CopyError(f"{target.address} is in use: {reason}. Copy to an empty database")
