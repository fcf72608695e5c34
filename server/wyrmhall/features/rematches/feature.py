"""Declares rematches, and handles their requests."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import msgspec
from sqlalchemy import Connection, false, select

from wyrmhall.cluster import Cluster
from wyrmhall.features.rematches.offers import EXPIRY, Offers
from wyrmhall.gateway.feature import Feature
from wyrmhall.gateway.socket.session import Session
from wyrmhall.gateway.viewers.fanout import Fanout
from wyrmhall.match.answers import RematchAnswer
from wyrmhall.match.origin import Origin
from wyrmhall.store.events import EventHandler
from wyrmhall.store.store import Store
from wyrmhall.store.timers import Timer
from wyrmhall.tables.events import TableClosed
from wyrmhall.tables.invited import InvitedChanged
from wyrmhall.tables.opener import TableOpener
from wyrmhall.tables.quota import TableQuota
from wyrmhall.tables.router import Router
from wyrmhall.tables.rows import StoredTable
from wyrmhall.users.blocks import require_no_block
from wyrmhall.users.directory import current_users, users
from wyrmhall.users.events import UserBlocked
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.entries import Aborted, BotAdded, decode_entry
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.fields import DAY_MS
from wyrmhall_protocol.topics.play import Join, Seated
from wyrmhall_protocol.topics.rematches import (
    DeclineRematch,
    ListRematches,
    OfferList,
    Rematch,
    RematchOffered,
)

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
    offers: Offers
    was_challenge: Callable[[str], Awaitable[bool]]
    on_open: Callable[[Connection, str, str], None]
    """Given the last table and its rematch, in the transaction that makes the rematch."""

    def declare(self) -> Feature:
        return Feature(
            requests={
                Rematch: self._rematch,
                ListRematches: self._list,
                DeclineRematch: self._decline,
            },
            events=[
                EventHandler("rematches.reseated", InvitedChanged, self._reseated),
                EventHandler("rematches.blocked", UserBlocked, self._blocked),
                EventHandler(
                    "rematches.close", TableClosed, self.offers.close, when=_was_called_off
                ),
            ],
            timers=[Timer(EXPIRY, self.offers.expire)],
        )

    # Answering an offer

    async def _list(self, session: Session, request: ListRematches) -> OfferList:
        return {"offers": await self.offers.rows.to(session.me["id"])}

    async def _decline(self, session: Session, request: DeclineRematch) -> None:
        if offer := (await self.offers.rows.at(request.next)).get(session.me["id"]):
            await self.cluster.count(_declined(offer["table"], offer["user"]["id"]), DAY_MS)
            await self.offers.decline(session.me, offer)

    async def _reseated(self, changed: InvitedChanged) -> None:
        await self.offers.review(changed.table)

    async def _blocked(self, block: UserBlocked) -> None:
        await self.offers.review_all_of(block.user)

    # Making one

    async def _rematch(self, session: Session, request: Rematch) -> Seated:
        user = session.me
        # Without `sit`, which an older node that owns the table would refuse.
        last = await self.router.ask(user, Rematch(request.id, request.table))
        last.users = await self._as_they_are_now(last.users)
        if last.create.ready_check and await self.was_challenge(request.table):
            # As with the queue's ready check: whoever asks for a rematch is present.
            last.create = msgspec.structs.replace(last.create, ready_check=False)
        others = {each["id"] for each in last.users.values()} - {user["id"]}
        await require_no_block(self.store, user["id"], others)
        await self._require_members(others)
        table = (await self._table_after(request, last, user["id"])).id
        seat = None
        if request.sit:
            async with self.quota.joining(user["id"], table):
                seat = (await self.router.ask(user, Join(0, table))).seat
        else:
            await self.quota.require_room(user["id"], table)
        await self._announce_once(user, request.table, table)
        await self.fanout.watch(session, table)
        return Seated(table=table, seat=seat)

    async def _as_they_are_now(self, seated: dict[str, User]) -> dict[str, User]:
        """A guest of the last match may have signed in since."""
        ids = [each["id"] for each in seated.values()]
        found = await self.store.read(lambda connection: current_users(connection, ids))
        now = {seat: found.get(each["id"], each) for seat, each in seated.items()}
        if len({each["id"] for each in now.values()}) < len(ids):
            raise Refusal("forbidden", "two of that match's players are now one user")
        return now

    async def _require_members(self, ids: set[str]) -> None:
        """A seat that is reserved for a banned or deleted user would never fill."""
        unbanned = select(users.c.id).where(users.c.id.in_(ids), users.c.banned == false())
        if ids and len(await self.store.fetch_column(unbanned)) < len(ids):
            raise Refusal("forbidden", "one of the players can no longer play here")

    async def _announce_once(self, user: User, previous: str, table: str) -> None:
        """This push is all that a client of 0.1.0 hears, and only while it watches the match."""
        if await self.cluster.count(_offered(previous, user["id"]), DAY_MS) == 1:
            offer = RematchOffered(type="rematch", table=previous, next=table, user=user)
            self.fanout.push(previous, offer, to_players=True)

    async def _table_after(self, request: Rematch, last: RematchAnswer, asker: str) -> StoredTable:
        """Whoever asks first makes the table, with every seat reserved for its last player."""
        key = f"rematch:{request.table}"
        for _ in range(MAX_WITHDRAWN):
            if (offered := await self.opener.opened_with(key)) is None:
                return await self._open(key, request, last, asker)
            if not isinstance(decode_entry(offered.entries[-1]), Aborted):
                return offered
            # That offer was withdrawn. The next one takes its key from it.
            key = f"rematch:{offered.id}"
        raise Refusal("forbidden", "this rematch was withdrawn too often; make a new table")

    async def _open(
        self, key: str, request: Rematch, last: RematchAnswer, asker: str
    ) -> StoredTable:
        if await self.cluster.count(_declined(request.table, asker), DAY_MS, 0):
            raise Refusal("forbidden", "your offer of this rematch has been declined")
        await self.quota.spend_new_table(asker)
        again = await self.cluster.count(_offered(request.table, asker), DAY_MS, 0) > 0
        made = []

        def offer(connection: Connection, table: str) -> None:
            self.quota.for_host(asker)(connection, table)
            self.offers.add(connection, table, request=request, last=last, asker=asker, again=again)
            self.on_open(connection, request.table, table)
            made.append(table)

        bots = [BotAdded(seat, level) for seat, level in last.bots]
        table = await self.opener.open(
            last.create, Origin.person(asker), bots, reserved=last.users, key=key, also=offer
        )
        if made:
            await self.offers.announce(table.id)
        return table


def _offered(previous: str, user: str) -> str:
    return f"rematch:{previous}:{user}"


def _declined(previous: str, user: str) -> str:
    return f"rematch_declined:{previous}:{user}"


def _was_called_off(closed: TableClosed) -> bool:
    return closed.origin.host is not None and closed.empty_seats > 0
