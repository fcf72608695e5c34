"""The key with which all of a hall's nodes sign pushes. Browsers subscribe to it, so it is kept."""

import secrets

from sqlalchemy import Column, Connection, LargeBinary, Table, Text, select

from wyrmhall.store.schema import metadata
from wyrmhall.store.store import Store

_NAME = "vapid"
_P256_ORDER = 0xFFFFFFFF00000000FFFFFFFFFFFFFFFFBCE6FAADA7179E84F3B9CAC2FC632551

keys = Table(
    "push_keys",
    metadata,
    Column("name", Text, primary_key=True),
    Column("private_key", LargeBinary, nullable=False),
)


async def hall_key(store: Store) -> bytes:
    """Every node offers a new one, and the first to be stored is the hall's."""
    offered = (1 + secrets.randbelow(_P256_ORDER - 1)).to_bytes(32)
    row = store.insert(keys).values(name=_NAME, private_key=offered)

    def job(connection: Connection) -> bytes:
        connection.execute(row.on_conflict_do_nothing())
        stored = select(keys.c.private_key).where(keys.c.name == _NAME)
        return bytes(connection.execute(stored).scalar_one())

    return await store.write(job)
