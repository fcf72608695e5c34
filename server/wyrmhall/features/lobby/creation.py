"""Makes the table that a person asks for."""

from dataclasses import dataclass

from sqlalchemy import Connection

from wyrmhall.gateway.socket.session import Session
from wyrmhall.gateway.viewers.fanout import Fanout
from wyrmhall.match.answers import Setup
from wyrmhall.match.origin import Origin
from wyrmhall.store.store import Store
from wyrmhall.tables.opener import TableOpener
from wyrmhall.tables.quota import TableQuota
from wyrmhall.tables.reserved_seats import ReservedSeats
from wyrmhall.tables.rows import StoredTable
from wyrmhall.tables.setups import (
    as_created,
    checked_setup,
    find_reserved,
    seat_creator,
    with_casters,
)
from wyrmhall.users.blocks import require_no_block
from wyrmhall.users.directory import UserDirectory
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.lobby import Create
from wyrmhall_protocol.topics.play import Seated


@dataclass(frozen=True, slots=True)
class TableCreation:
    store: Store
    users: UserDirectory
    opener: TableOpener
    quota: TableQuota
    fanout: Fanout
    reserved_seats: ReservedSeats

    async def create(self, session: Session, request: Create) -> Seated:
        user = session.me
        key = None if request.key is None else f"{user['id']}:{request.key}"
        setup = checked_setup(request, user)
        try:
            table = await self._open(user, request, setup, key)
        except Refusal:
            # A resent request may be refused because of the table that its first try made.
            if key is None or (earlier := await self.opener.opened_with(key)) is None:
                raise
            table = earlier
        await self.fanout.watch(session, table.id)
        return as_created(table, user)

    async def _open(
        self, user: User, request: Create, setup: Setup, key: str | None
    ) -> StoredTable:
        host, reserved = user["id"], await find_reserved(self.users, request)
        invited = [each["id"] for each in reserved.values() if each["id"] != host]
        await require_no_block(self.store, host, invited)
        setup = await with_casters(self.store, setup, request, user, reserved.values())
        seating = [seat_creator(user, request.seats, reserved)] if request.sit else []
        await self.quota.spend_new_table(host)
        told = await self.reserved_seats.whom_to_tell(host, invited)

        def also(connection: Connection, table: str) -> None:
            self.quota.for_host(host)(connection, table)
            self.reserved_seats.tell(connection, told, host=host, table=table, setup=setup)

        return await self.opener.open(
            setup, Origin.person(host), seating, reserved=reserved, key=key, also=also
        )
