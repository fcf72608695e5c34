"""The one way to change a master: a transaction that holds their user's row."""

from collections.abc import Mapping
from functools import partial

import msgspec
from sqlalchemy import Connection

from wyrmhall.clock import HOUR_MS, Clock
from wyrmhall.cluster import Cluster
from wyrmhall.cluster.rate_limit import RateLimit
from wyrmhall.engine.randomness import Random, new_secret
from wyrmhall.features.eyrie import rows
from wyrmhall.features.eyrie.deed import Change, Deed
from wyrmhall.features.eyrie.documents import describe_eyrie
from wyrmhall.features.eyrie.master import Master
from wyrmhall.features.eyrie.rows import Receipt, StoredMaster
from wyrmhall.gateway.socket.online import OnlineUsers
from wyrmhall.settings import Settings
from wyrmhall.store.after_commit import after_commit
from wyrmhall.store.store import Store
from wyrmhall.users.directory import current_users, users
from wyrmhall.users.former_guests import heir_of
from wyrmhall.users.locks import lock_users
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.messages import Request
from wyrmhall_protocol.topics.eyrie import DeedOutcome, Eyrie, EyrieAfter, EyrieChanged

DEEDS_PER_HOUR = 1_200


class DeedRunner:
    def __init__(
        self, settings: Settings, clock: Clock, store: Store, cluster: Cluster, online: OnlineUsers
    ) -> None:
        self._clock = clock
        self._store = store
        self._online = online
        unit = "deeds in the Eyrie in an hour"
        self.rate = RateLimit(cluster, settings, "deeds", DEEDS_PER_HOUR, HOUR_MS, unit)

    async def master(self, user: str) -> Master:
        """A copy to read. Changing it stores nothing."""
        return (await self._read(user, self._clock.now())).master

    async def eyrie(self, user: str) -> Eyrie:
        now = self._clock.now()
        return describe_eyrie(*await self._read(user, now), now)

    async def do(self, user: str, request: Request, change: Change) -> EyrieAfter:
        """Answer a request. If its `key` has been seen, `change` is not called again."""
        await self.rate.spend(user)
        return await self._store.write(lambda c: self.do_within(c, user, request, change))

    def do_within(
        self, connection: Connection, user: str, request: Request, change: Change
    ) -> EyrieAfter:
        """As `do`, in the caller's transaction. The caller spends the `rate`."""
        if not _lock(connection, user):
            raise Refusal("unauthorized", "your account has been deleted")
        key, now = getattr(request, "key", None), self._clock.now()
        receipt = None if key is None else Receipt(user, key, request)
        if receipt and (outcome := receipt.earlier_outcome(connection, now)) is not None:
            stored = rows.load(connection, user, now)
        else:
            stored, outcome = self._change(connection, user, change, now)
            if receipt:
                receipt.store(connection, outcome, now)
        return {**describe_eyrie(*stored, now), "outcome": outcome}

    def apply(self, connection: Connection, user: str, change: Change) -> None:
        """Change a master in the caller's transaction, such as a stored event's effect.

        A guest who has signed in is followed to their heir, and a deleted user is skipped.
        """
        found = user if _lock(connection, user) else heir_of(connection, user)
        if found and (found == user or _lock(connection, found)):
            self._change(connection, found, change, self._clock.now())

    def apply_all(self, connection: Connection, changes: Mapping[str, Change]) -> None:
        """As `apply`, for several users. They are locked in order, which avoids a deadlock."""
        known = current_users(connection, list(changes))
        # Two who have become one account get one change.
        by_account = {user["id"]: changes[asked] for asked, user in known.items()}
        for user in sorted(by_account):
            self.apply(connection, user, by_account[user])

    async def _read(self, user: str, now: int) -> StoredMaster:
        return await self._store.read(lambda connection: rows.load(connection, user, now))

    def _change(
        self, connection: Connection, user: str, change: Change, now: int
    ) -> tuple[StoredMaster, DeedOutcome]:
        master, version = rows.load(connection, user, now)
        before = msgspec.json.encode(master)
        outcome = change(Deed(user, master, now, Random(new_secret()), connection))
        if msgspec.json.encode(master) != before:
            version += 1
            rows.save(connection, user, master, version)
            changed = EyrieChanged(type="eyrie_changed", version=version)
            after_commit(connection, partial(self._online.push, user, changed))
        return StoredMaster(master, version), outcome or {}


def _lock(connection: Connection, user: str) -> bool:
    """The user's row, since a newcomer has no other, and since deleting an account takes it too."""
    return bool(lock_users(connection, users.c.id == user))
