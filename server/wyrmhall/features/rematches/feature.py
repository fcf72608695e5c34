"""Declares rematches, and handles the request for one."""

from dataclasses import dataclass

from sqlalchemy import false, select

from wyrmhall.cluster import Cluster
from wyrmhall.gateway.feature import Feature
from wyrmhall.gateway.socket.session import Session
from wyrmhall.gateway.viewers.fanout import Fanout
from wyrmhall.match.answers import RematchAnswer
from wyrmhall.match.origin import Origin
from wyrmhall.store.store import Store
from wyrmhall.tables.opener import TableOpener
from wyrmhall.tables.quota import TableQuota
from wyrmhall.tables.router import Router
from wyrmhall.tables.rows import StoredTable
from wyrmhall.users.blocks import require_no_block
from wyrmhall.users.directory import users
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.entries import Aborted, BotAdded, decode_entry
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.fields import DAY_MS
from wyrmhall_protocol.topics.play import Join, Seated
from wyrmhall_protocol.topics.rematches import Rematch, RematchOffered

MAX_WITHDRAWN = 50
"""After one match. Finding the current offer reads every earlier one."""


@dataclass(frozen=True, slots=True)
class RematchesFeature:
    store: Store
    cluster: Cluster
    router: Router
    opener: TableOpener
    quota: TableQuota
    fanout: Fanout

    def declare(self) -> Feature:
        return Feature(requests={Rematch: self._rematch})

    async def _rematch(self, session: Session, request: Rematch) -> Seated:
        user = session.me
        # Without `sit`, which an older node that owns the table would refuse.
        last = await self.router.ask(user, Rematch(request.id, request.table))
        others = {each["id"] for each in last.users.values()} - {user["id"]}
        await require_no_block(self.store, user["id"], others)
        await self._require_members(others)
        table = (await self._table_after(request.table, last, user["id"])).id
        seat = None
        if request.sit:
            async with self.quota.joining(user["id"], table):
                seat = (await self.router.ask(user, Join(0, table))).seat
        else:
            await self.quota.require_room(user["id"], table)
        await self._announce_once(user, request.table, table)
        await self.fanout.watch(session, table)
        return Seated(table=table, seat=seat)

    async def _require_members(self, ids: set[str]) -> None:
        """A seat that is reserved for a banned or deleted user would never fill."""
        unbanned = select(users.c.id).where(users.c.id.in_(ids), users.c.banned == false())
        if ids and len(await self.store.fetch_column(unbanned)) < len(ids):
            raise Refusal("forbidden", "one of the players can no longer play here")

    async def _announce_once(self, user: User, previous: str, table: str) -> None:
        """A later offer needs no push, since `rematch` always leads to the current table."""
        if await self.cluster.count(f"rematch:{previous}:{user['id']}", DAY_MS) == 1:
            offer = RematchOffered(type="rematch", table=previous, next=table, user=user)
            self.fanout.push(previous, offer, to_players=True)

    async def _table_after(self, previous: str, last: RematchAnswer, asker: str) -> StoredTable:
        """Whoever asks first makes the table, with every seat reserved for its last player."""
        for _ in range(MAX_WITHDRAWN):
            if (offered := await self.opener.opened_with(f"rematch:{previous}")) is None:
                return await self._open(previous, last, asker)
            if not isinstance(decode_entry(offered.entries[-1]), Aborted):
                return offered
            # That offer was withdrawn. The next one takes its key from it.
            previous = offered.id
        raise Refusal("forbidden", "this rematch was withdrawn too often; make a new table")

    async def _open(self, previous: str, last: RematchAnswer, asker: str) -> StoredTable:
        await self.quota.spend_new_table(asker)
        bots = [BotAdded(seat, level) for seat, level in last.bots]
        return await self.opener.open(
            last.create,
            Origin.person(asker),
            bots,
            reserved=last.users,
            key=f"rematch:{previous}",
            also=self.quota.for_host(asker),
        )
