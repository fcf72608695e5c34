"""Declares rematches, and handles the request for one."""

from dataclasses import dataclass

from wyrmhall.gateway.feature import Feature
from wyrmhall.gateway.socket.session import Session
from wyrmhall.gateway.viewers.fanout import Fanout
from wyrmhall.match.answers import RematchAnswer
from wyrmhall.match.origin import Origin
from wyrmhall.tables.opener import TableOpener
from wyrmhall.tables.quota import TableQuota
from wyrmhall.tables.router import Router
from wyrmhall.tables.rows import StoredTable
from wyrmhall_protocol.entries import Aborted, BotAdded, decode_entry
from wyrmhall_protocol.topics.play import Join, Seated
from wyrmhall_protocol.topics.rematches import Rematch, RematchOffered


@dataclass(frozen=True, slots=True)
class RematchesFeature:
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
        table = (await self._table_after(request.table, last, user["id"])).id
        await self.quota.require_room(user["id"], table)
        seat = (await self.router.ask(user, Join(0, table))).seat if request.sit else None
        offer = RematchOffered(type="rematch", table=request.table, next=table, user=user)
        self.fanout.push(request.table, offer, to_players=True)
        await self.fanout.watch(session, table)
        return Seated(table=table, seat=seat)

    async def _table_after(self, previous: str, last: RematchAnswer, asker: str) -> StoredTable:
        """Whoever asks first makes the table, with every seat reserved for its last player."""
        while (offered := await self.opener.opened_with(f"rematch:{previous}")) is not None:
            if not isinstance(decode_entry(offered.entries[-1]), Aborted):
                return offered
            # That offer was withdrawn. The next one takes its key from it.
            previous = offered.id
        await self.quota.spend_new_table(asker)
        bots = [BotAdded(seat, level) for seat, level in last.bots]
        return await self.opener.open(
            last.create, Origin.person(asker), bots, reserved=last.users, key=f"rematch:{previous}"
        )
