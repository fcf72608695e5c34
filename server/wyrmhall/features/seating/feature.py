"""Declares seating, and answers what a waiting room asks."""

from dataclasses import dataclass

from wyrmhall.features.seating.heirs import Heirs
from wyrmhall.gateway.feature import Feature
from wyrmhall.gateway.socket.session import Session
from wyrmhall.store.events import EventHandler
from wyrmhall.tables.orders import GetSnapshot
from wyrmhall.tables.quota import TableQuota
from wyrmhall.tables.router import Router
from wyrmhall.users.events import GuestCarried
from wyrmhall_protocol.documents import Public
from wyrmhall_protocol.topics.seating import GetInvite, Invitation, MayJoin, OpenSeats


@dataclass(frozen=True, slots=True)
class SeatingFeature:
    """A feature that guards `join` must guard `may_join` alike."""

    router: Router
    quota: TableQuota
    heirs: Heirs

    def declare(self) -> Feature:
        return Feature(
            requests={MayJoin: self._may_join, GetInvite: self._get_invite},
            events=[EventHandler("seating.follow_guest", GuestCarried, self.heirs.carried)],
            timers=[self.heirs.revisit],
        )

    async def _may_join(self, session: Session, request: MayJoin) -> OpenSeats:
        if self.router.is_run_by_first_release(request.table):
            seen = await self.router.ask(session.me, GetSnapshot(request.table))
            return OpenSeats(seats=_seemingly_open(seen.snapshot["public"], session.me["id"]))
        answer = await self.router.ask(session.me, request)
        await self.quota.require_room(session.me["id"], request.table)
        reply = OpenSeats(seats=answer.seats)
        if answer.loadout is not None:
            reply["loadout"] = answer.loadout
        return reply

    async def _get_invite(self, session: Session, request: GetInvite) -> Invitation:
        return Invitation(invite=(await self.router.ask(session.me, request)).invite)


def _seemingly_open(public: Public, user: str) -> list[int]:
    """By the seats alone, so `join` may still be refused."""
    kept_for = {int(seat): each["id"] for seat, each in public.get("reserved", {}).items()}
    wanted = user if user in kept_for.values() else None
    empty = [seat for seat in range(public["size"]) if str(seat) not in public["seats"]]
    return [seat for seat in empty if kept_for.get(seat) == wanted]
