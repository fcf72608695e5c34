"""Declares challenges, and handles their requests."""

from dataclasses import dataclass

from wyrmhall.clock import Clock
from wyrmhall.features.challenges.answers import has_begun, may_accept
from wyrmhall.features.challenges.following import Following
from wyrmhall.features.challenges.reviews import REVIEW, Reviews
from wyrmhall.features.challenges.rows import ChallengeRows, without_reasons
from wyrmhall.features.challenges.sending import Sending
from wyrmhall.gateway.feature import Feature
from wyrmhall.gateway.socket.session import Reply, Session
from wyrmhall.gateway.viewers.fanout import Fanout
from wyrmhall.match.games import checked_options, find_game
from wyrmhall.store.events import EventHandler
from wyrmhall.store.timers import Timer
from wyrmhall.tables.events import TableClosed
from wyrmhall.tables.orders import CallOff, GetSnapshot
from wyrmhall.tables.router import Router
from wyrmhall.tables.setups import as_created
from wyrmhall.users.events import GuestCarried, UserBanned, UserBlocked
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.accounts import DeleteAccount
from wyrmhall_protocol.topics.challenges import (
    Accept,
    Challenge,
    ChallengeList,
    ChallengeSent,
    Decline,
    ListChallenges,
    ListTeams,
    Teams,
    Withdraw,
)
from wyrmhall_protocol.topics.play import AddBot, Join, Kick, Ready, Resign, Seated, Watch


@dataclass(frozen=True, slots=True)
class ChallengesFeature:
    clock: Clock
    router: Router
    fanout: Fanout
    rows: ChallengeRows
    sending: Sending
    reviews: Reviews
    following: Following

    def declare(self) -> Feature:
        following = self.following
        return Feature(
            requests={
                Challenge: self._challenge,
                Accept: self._accept,
                Decline: self._decline,
                Withdraw: self._withdraw,
                ListChallenges: self._list,
                ListTeams: _list_teams,
            },
            guards=[
                *((each, following.reseating) for each in (Join, Resign, Kick, AddBot)),
                (Ready, following.readying),
                (Watch, following.watching),
                (DeleteAccount, following.deleting),
            ],
            events=[
                EventHandler("challenges.close", TableClosed, self.reviews.closed, _was_aborted),
                EventHandler("challenges.block", UserBlocked, following.blocked),
                EventHandler("challenges.ban", UserBanned, following.banned),
                EventHandler("challenges.follow_guest", GuestCarried, following.carried),
            ],
            timers=[Timer(REVIEW, self.reviews.on_time)],
        )

    async def _challenge(self, session: Session, request: Challenge) -> ChallengeSent:
        table = await self.sending.send(session.me, request)
        await self.fanout.watch(session, table.id)
        await self.following.arrived(table.id)
        return {"challenge": table.id, **as_created(table, session.me)}

    async def _accept(self, session: Session, request: Accept) -> Reply:
        table, user = request.challenge, session.me["id"]
        challenge = await self.rows.find(table)
        if challenge and may_accept(challenge, user, self.clock.now()):
            return await session.perform(Join(request.id, table, entropy=request.entropy))
        # It may be a resend, and the game may have begun.
        if (seat := await self._seat_in_game(session, table)) is None:
            raise _not_open()
        await self.fanout.watch(session, table)
        return Seated(table=table, seat=seat)

    async def _decline(self, session: Session, request: Decline) -> None:
        table, user = request.challenge, session.me["id"]
        challenge = await self.rows.find(table)
        if challenge and any(each["user"]["id"] == user for each in challenge["invited"]):
            await self.reviews.review(table, {user: request.reason})
        if await self._seat_in_game(session, table) is not None:
            raise _too_late()

    async def _withdraw(self, session: Session, request: Withdraw) -> None:
        table = request.challenge
        if challenge := await self.rows.find(table):
            if challenge["user"]["id"] != session.me["id"]:
                raise Refusal("forbidden", "only the challenger can withdraw a challenge")
            await self.router.ask(None, CallOff(table, "cancelled"))
        elif not await self.rows.made_the_table(table):
            raise _not_open()
        if has_begun((await self.router.ask(None, GetSnapshot(table))).snapshot["public"]):
            raise _too_late()
        await self.reviews.review(table)

    async def _list(self, session: Session, request: ListChallenges) -> ChallengeList:
        found = await self.rows.of(session.me["id"])
        for each in found:
            if each["user"]["id"] != session.me["id"]:
                each["invited"] = without_reasons(each["invited"])
        return {"challenges": found}

    async def _seat_in_game(self, session: Session, table: str) -> int | None:
        """The user's seat, if this is a challenge's table whose game has begun."""
        if not await self.rows.made_the_table(table):
            return None
        snapshot = (await self.router.ask(session.me, GetSnapshot(table))).snapshot
        return snapshot["seat"] if has_begun(snapshot["public"]) else None


async def _list_teams(session: Session, request: ListTeams) -> Teams:
    game = find_game(request.game)
    teams = game.teams(request.seats, checked_options(game, request.seats, request.options))
    return {"teams": [[*team] for team in teams]}


def _was_aborted(closed: TableClosed) -> bool:
    return closed.origin.host is not None and not closed.finished


def _not_open() -> Refusal:
    return Refusal("not_found", "that challenge is not open to you, or no longer stands")


def _too_late() -> Refusal:
    return Refusal("forbidden", "that challenge's game has begun")
