"""Short ways to put users and tables into a store."""

from wyrmhall.store.matches import Index, Record
from wyrmhall.store.ratings import Outcome


async def add_users(store, ids):
    for id in ids:
        await store.users.add_guest({"id": id, "name": id.upper()}, id, f"token-{id}")


def index(table, seq=1, status="playing", users="", wake_at=10, outcome=None, **listing):
    members = {user: seat for seat, user in enumerate(users)}
    active = set() if wake_at is None else set(users)
    return Index(seq, {"id": table, "status": status, **listing}, members, active, wake_at, outcome)


async def add_table(store, table, *, game="game", key=None, spending=(), **fields):
    record = Record(table, game, 1, "secret", None, [b"first"])
    return await store.matches.create(record, index(table, **fields), key, spending)


async def finish(store, record, winner, loser):
    outcome = Outcome(record.game, [[winner], [loser]], [1, 2])
    closing = index(record.id, 9, "finished", winner + loser, None, outcome)
    await store.matches.reindex(record.number, closing)
