"""The key with which all of a hall's nodes sign pushes. Browsers subscribe to it, so it is kept."""

import asyncio

from sqlalchemy import Column, Connection, LargeBinary, Table, Text, select

from wyrmhall.store.schema import metadata
from wyrmhall.store.store import Store

_NAME = "vapid"

keys = Table(
    "push_keys",
    metadata,
    Column("name", Text, primary_key=True),
    Column("private_key", LargeBinary, nullable=False),
)


async def hall_key(store: Store) -> bytes:
    """Every node offers a new one, and the first to be stored is the hall's."""
    offered = await asyncio.to_thread(_new_key)
    row = store.insert(keys).values(name=_NAME, private_key=offered)

    def job(connection: Connection) -> bytes:
        connection.execute(row.on_conflict_do_nothing())
        stored = select(keys.c.private_key).where(keys.c.name == _NAME)
        return bytes(connection.execute(stored).scalar_one())

    return await store.write(job)


def _new_key() -> bytes:
    # Imported here, because it is slow and a hall may never send a push.
    from cryptography.hazmat.primitives.asymmetric import ec

    return ec.generate_private_key(ec.SECP256R1()).private_numbers().private_value.to_bytes(32)
