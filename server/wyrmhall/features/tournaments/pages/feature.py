"""Declares what is shown of tournaments, and answers a socket's questions about them."""

from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection, select

from wyrmhall.cluster.rate_limit import RateLimit
from wyrmhall.features.tournaments.loading import head_of
from wyrmhall.features.tournaments.organising.authority import may_organise
from wyrmhall.features.tournaments.pages.downloads import Downloads
from wyrmhall.features.tournaments.pages.followers import Followers
from wyrmhall.features.tournaments.pages.lists import battles_of, own_entries
from wyrmhall.features.tournaments.pages.routes import TournamentRoutes
from wyrmhall.features.tournaments.pages.summaries import summaries
from wyrmhall.features.tournaments.running.check_in import checked_in
from wyrmhall.features.tournaments.running.plan import CHECK_IN_MS
from wyrmhall.features.tournaments.schema import entrants
from wyrmhall.gateway.feature import Feature
from wyrmhall.gateway.socket.session import Session
from wyrmhall.store.store import Store
from wyrmhall.users.clans import membership_of
from wyrmhall_protocol.topics.tournaments import (
    BattleList,
    ClanBattles,
    MyTournaments,
    OwnEntries,
    OwnPart,
    TournamentFollow,
)

READS_PER_MINUTE = 240


@dataclass(frozen=True, slots=True)
class TournamentPagesFeature:
    tick_ms: int
    store: Store
    reads: RateLimit
    followers: Followers
    routes: TournamentRoutes
    downloads: Downloads

    def declare(self) -> Feature:
        return Feature(
            requests={
                TournamentFollow: self._follow,
                MyTournaments: self._list_own,
                ClanBattles: self._list_battles,
            },
            routes={**self.routes.endpoints(), **self.downloads.endpoints()},
            loops=[(self.tick_ms, self.followers.tick)],
        )

    async def _follow(self, session: Session, request: TournamentFollow) -> OwnPart:
        if not request.follow:
            self.followers.unfollow(session, request.tournament)
            return {}
        await self.reads.spend(user := session.me["id"])
        part = await self.store.read(partial(_own_part, tournament=request.tournament, user=user))
        await self.followers.follow(session, request.tournament)
        return part

    async def _list_own(self, session: Session, request: MyTournaments) -> OwnEntries:
        await self.reads.spend(user := session.me["id"])
        return {"entries": await self.store.read(partial(own_entries, user=user))}

    async def _list_battles(self, session: Session, request: ClanBattles) -> BattleList:
        await self.reads.spend(user := session.me["id"])
        return await self.store.read(partial(_own_battles, user=user))


def _own_battles(connection: Connection, user: str) -> BattleList:
    own = membership_of(connection, user)
    return {"tournaments": summaries(connection, battles_of(connection, own.clan) if own else [])}


def _own_part(connection: Connection, tournament: str, user: str) -> OwnPart:
    head, part = head_of(connection, tournament), OwnPart()
    if may_organise(connection, head, user):
        part["organiser"] = True
        if head.code is not None:
            part["code"] = head.code
    if head.terms.needs_check_in and (at := checked_in(connection, tournament).get(user)):
        part["checked_in_until"] = at + CHECK_IN_MS
    membership = membership_of(connection, user) if head.terms.rules.boards else None
    if membership and membership.leads and membership.clan in head.terms.rules.clans:
        named = select(entrants.c.number).where(
            entrants.c.tournament == tournament,
            entrants.c.clan == membership.clan,
            entrants.c.lineup > 0,
        )
        part["lineup"] = list(connection.scalars(named.order_by(entrants.c.lineup)))
    return part
