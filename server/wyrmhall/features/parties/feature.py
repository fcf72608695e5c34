"""Declares parties, and handles their requests."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from sqlalchemy import Connection

from wyrmhall.clock import HOUR_MS, MINUTE_MS
from wyrmhall.cluster import Cluster
from wyrmhall.cluster.rate_limit import RateLimit
from wyrmhall.features.parties.membership import Membership, PartyDisturbed
from wyrmhall.gateway.feature import Feature
from wyrmhall.gateway.socket.online import OnlineUsers
from wyrmhall.gateway.socket.session import Session
from wyrmhall.settings import Settings
from wyrmhall.store.events import EventHandler
from wyrmhall.store.scheduler import Effect
from wyrmhall.store.store import Store
from wyrmhall.store.timers import RepeatingTimer
from wyrmhall.users.directory import UserDirectory
from wyrmhall.users.events import GuestCarried, UserBanned, UserBlocked, UserRenamed
from wyrmhall.users.invitations import require_may_invite
from wyrmhall.users.parties import RosterChanged, roster_of
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.parties import (
    GetParty,
    OwnParty,
    Party,
    PartyChanged,
    PartyDecline,
    PartyId,
    PartyInvite,
    PartyJoin,
    PartyLeave,
    PartyRemove,
)

T = TypeVar("T")

INVITATIONS_PER_HOUR = 30
INVITATIONS_TO_ONE_PER_HOUR = 3


class PartiesFeature:
    def __init__(
        self,
        settings: Settings,
        store: Store,
        cluster: Cluster,
        online: OnlineUsers,
        users: UserDirectory,
        membership: Membership,
    ) -> None:
        self._store = store
        self._online = online
        self._users = users
        self._membership = membership
        rate = partial(RateLimit, cluster, settings)
        self._to_all = rate("party", INVITATIONS_PER_HOUR, HOUR_MS, "party invitations an hour")
        self._to_one = rate(
            "party_to",
            INVITATIONS_TO_ONE_PER_HOUR,
            HOUR_MS,
            "party invitations an hour to one player",
        )

    def declare(self) -> Feature:
        return Feature(
            requests={
                PartyInvite: self._invite,
                PartyJoin: self._join,
                PartyDecline: self._decline,
                PartyLeave: self._leave,
                PartyRemove: self._remove,
                GetParty: self._get,
            },
            events=[
                EventHandler("parties.tell", RosterChanged, self._tell),
                EventHandler("parties.restore", PartyDisturbed, self._restore),
                EventHandler("parties.renamed", UserRenamed, self._renamed),
                EventHandler("parties.blocked", UserBlocked, self._blocked),
                EventHandler("parties.banned", UserBanned, self._banned),
                EventHandler("parties.carried", GuestCarried, self._carried),
            ],
            timers=[RepeatingTimer("parties.expire", MINUTE_MS, self._expire)],
        )

    async def _invite(self, session: Session, request: PartyInvite) -> PartyId:
        user, other = session.me["id"], await self._find(request.user)
        if other == user:
            raise Refusal("bad_request", "you cannot invite yourself")
        party = await self._party_of(user)
        if party and any(each["id"] == other for each in party["members"] + party["invited"]):
            return {"party": party["id"]}
        await require_may_invite(self._store, user, [other])
        async with self._to_all.counting(user), self._to_one.counting(f"{user}:{other}"):
            invite = partial(self._membership.invite, user=user, other=other)
            return {"party": await self._store.write(invite)}

    async def _join(self, session: Session, request: PartyJoin) -> PartyId:
        user = session.me["id"]
        join = partial(self._membership.join, user=user, party=request.party)
        if leader := await self._store.write(join):
            # An invitation that is accepted has bothered nobody.
            await self._to_one.give_back(f"{leader}:{user}")
        return {"party": request.party}

    async def _decline(self, session: Session, request: PartyDecline) -> None:
        await self._change(self._membership.decline, session, request.party)

    async def _leave(self, session: Session, request: PartyLeave) -> None:
        await self._change(self._membership.leave, session, request.party)

    async def _remove(self, session: Session, request: PartyRemove) -> None:
        await self._change(self._membership.remove, session, await self._find(request.user))

    async def _get(self, session: Session, request: GetParty) -> OwnParty:
        party = await self._party_of(session.me["id"])
        return {"party": party} if party else {}

    async def _change(
        self, change: Callable[[Connection, str, T], None], session: Session, argument: T
    ) -> None:
        await self._store.write(lambda connection: change(connection, session.me["id"], argument))

    async def _find(self, id_or_name: str) -> str:
        return (await self._users.find_person(id_or_name)).user["id"]

    async def _party_of(self, user: str) -> Party | None:
        return await self._store.read(partial(self._membership.party_of, user=user))

    async def _tell(self, changed: RosterChanged) -> None:
        # The push has no state, because two nodes' pushes could arrive in the wrong order.
        for user in changed.users:
            self._online.push(user, PartyChanged(type="party_changed"))

    async def _restore(self, disturbed: PartyDisturbed) -> Effect:
        return partial(self._membership.restore, party=disturbed.party)

    async def _renamed(self, renamed: UserRenamed) -> None:
        if roster := await self._store.read(partial(roster_of, user=renamed.user)):
            await self._tell(RosterChanged(roster.party, roster.ids))

    async def _blocked(self, blocked: UserBlocked) -> Effect:
        return partial(self._membership.part_blocked, user=blocked.user)

    async def _banned(self, banned: UserBanned) -> Effect:
        return partial(self._membership.expel, user=banned.user)

    async def _carried(self, carried: GuestCarried) -> Effect:
        return partial(self._membership.welcome_heir, heir=carried.heir)

    async def _expire(self) -> None:
        while parties := await self._store.read(self._membership.expired):
            await self._store.write(partial(self._membership.expire, parties=parties))
