"""Tells players of an offer and of its end, on whichever sockets they have."""

from dataclasses import dataclass

from sqlalchemy import Connection, insert

from wyrmhall.clock import MINUTE_MS, Clock
from wyrmhall.features.rematches.rows import OfferRows, offers
from wyrmhall.gateway.socket.online import OnlineUsers
from wyrmhall.match.answers import RematchAnswer, Setup, SnapshotAnswer
from wyrmhall.match.clocks import is_slow
from wyrmhall.match.deadlines import waiting_ms
from wyrmhall.settings import Settings
from wyrmhall.store.store import Store
from wyrmhall.store.timers import Timers
from wyrmhall.tables.casters import cast_notice
from wyrmhall.tables.events import TableClosed
from wyrmhall.tables.orders import CallOff, GetSnapshot
from wyrmhall.tables.router import Router
from wyrmhall.users.blocks import kept_apart
from wyrmhall.users.inbox import Inbox, NewItem
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.topics.rematches import Offer, OfferEnd, OfferEnded, OfferMade, Rematch

OFFER_MS = 10 * MINUTE_MS
EXPIRY = "rematches.expire"
_CALLED_OFF: dict[str | None, OfferEnd] = {"declined": "declined", "expired": "expired"}


@dataclass(frozen=True, slots=True)
class Offers:
    """The rematch's table decides whether an offer stands, and the rows follow it."""

    settings: Settings
    clock: Clock
    store: Store
    timers: Timers
    online: OnlineUsers
    router: Router
    inbox: Inbox
    rows: OfferRows

    def _lifetime_ms(self, request: Rematch, setup: Setup) -> int:
        """A program of 0.1.0 cannot send `sit: false`, so its table waits as long as it did."""
        if request.sit or is_slow(setup.clock):
            return waiting_ms(setup.clock, self.settings)
        return max(OFFER_MS, setup.clock.turn_ms if setup.clock else 0)

    def add(
        self,
        connection: Connection,
        table: str,
        *,
        request: Rematch,
        last: RematchAnswer,
        asker: str,
        again: bool,
    ) -> None:
        """Offer the other players their seats, in the transaction that makes the table."""
        if others := [each["id"] for each in last.users.values() if each["id"] != asker]:
            expires_at = self.clock.now() + self._lifetime_ms(request, last.create)
            self.timers.set(connection, EXPIRY, table, expires_at)
            row = {"next": table, "offered_by": asker, "previous": request.table}
            shared = {**row, "game": last.create.game, "again": again, "expires_at": expires_at}
            connection.execute(insert(offers), [{**shared, "user_id": each} for each in others])
            item = NewItem(
                id=f"rematch:{table}",
                kind="rematch",
                words="{user} wants a rematch of {game}." + cast_notice(last.create.casters),
                sender=asker,
                table=table,
                game=last.create.game,
                expires_at=expires_at,
                read=again,
            )
            for each in others:
                self.inbox.add(connection, each, item)

    async def announce(self, table: str) -> None:
        for user, offer in (await self.rows.at(table)).items():
            self.online.push(user, OfferMade(type="rematch_offer", offer=offer))

    async def decline(self, user: User, offer: Offer) -> None:
        """At a table of more than two people, the host can still give the seat to someone else."""
        seen = await self._look(offer["next"])
        if {*seen.seated, *_expected(seen)} <= {user["id"], offer["user"]["id"]}:
            await self.router.ask(None, CallOff(offer["next"], "declined"))
        await self.review(offer["next"], decliner=user["id"])

    async def expire(self, table: str) -> None:
        if _expected(await self._look(table)):
            await self.router.ask(None, CallOff(table, "expired"))
        await self.review(table)

    async def review_all_of(self, user: str) -> None:
        for table in await self.rows.tables_of(user):
            await self.review(table)

    async def review(self, table: str, decliner: str | None = None) -> None:
        """End those of a table's offers that no longer stand. It is safe to repeat."""
        if not (standing := await self.rows.at(table)):
            return
        offer = next(iter(standing.values()))
        seen, host = await self._look(table), offer["user"]["id"]
        blocked = (await self.store.read(lambda connection: kept_apart(connection, [host])))[host]
        result = seen.snapshot["public"].get("result", {})
        for user in standing:
            if user in seen.seated:
                await self._end(offer, user, "accepted", seen.seated)
            elif user == decliner:
                await self._end(offer, user, "declined", seen.seated)
            elif user in blocked or user not in _expected(seen):
                await self._end(offer, user, _ending(result.get("reason")), seen.seated)

    async def close(self, closed: TableClosed) -> None:
        """The table is waiting for this handler, so it cannot be asked anything."""
        seated = [player.user for player in closed.players]
        for user, offer in (await self.rows.at(closed.table)).items():
            await self._end(offer, user, _ending(closed.reason), seated)

    async def _end(self, offer: Offer, user: str, reason: OfferEnd, seated: list[str]) -> None:
        """Those who wait are told too, except of a withdrawal, which may be a block."""
        previous, table = offer["table"], offer["next"]
        if invited := await self.rows.remove(table, user):
            ended = OfferEnded(
                type="rematch_ended", table=previous, next=table, reason=reason, user=invited
            )
            waiting = [] if reason == "withdrawn" else [offer["user"]["id"], *seated]
            for each in {user, *waiting}:
                self.online.push(each, ended)

    async def _look(self, table: str) -> SnapshotAnswer:
        """As nobody, since a player's look counts as their being there."""
        return await self.router.ask(None, GetSnapshot(table))


def _ending(aborted_as: str | None) -> OfferEnd:
    return _CALLED_OFF.get(aborted_as, "withdrawn")


def _expected(seen: SnapshotAnswer) -> set[str]:
    """The users for whom an empty seat is being kept."""
    public = seen.snapshot["public"]
    reserved = public.get("reserved", {}) if public["status"] == "waiting" else {}
    return {each["id"] for seat, each in reserved.items() if seat not in public["seats"]}
