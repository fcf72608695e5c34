"""Follows the requests and events of other features that bear on a challenge."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

from wyrmhall.background import Background
from wyrmhall.cluster.rate_limit import RateLimit
from wyrmhall.features.challenges.gathering import Gathering
from wyrmhall.features.challenges.reviews import Reviews
from wyrmhall.features.challenges.rows import ChallengeRows
from wyrmhall.gateway.socket.session import Reply, Session
from wyrmhall.tables.router import Router
from wyrmhall.users.directory import UserDirectory
from wyrmhall.users.events import GuestCarried, UserBanned, UserBlocked
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.messages import AtTable
from wyrmhall_protocol.topics.accounts import DeleteAccount
from wyrmhall_protocol.topics.play import AddBot, Ready, Watch


@dataclass(frozen=True, slots=True)
class Following:
    background: Background
    router: Router
    users: UserDirectory
    rows: ChallengeRows
    reviews: Reviews
    gathering: Gathering
    readies: RateLimit

    # At the table

    @asynccontextmanager
    async def reseating(self, session: Session, request: AtTable) -> AsyncIterator[None]:
        if (live := await self._is_live(request.table)) is None:
            yield
            return
        if live and isinstance(request, AddBot):
            await self.gathering.require_no_early_start(request.table)
        await self.reviews.plan(request.table)
        yield
        # The request is done, and the timer will do the rest if this fails.
        with suppress(Refusal):
            await self.reviews.review(request.table)
        if live:
            await self._gather(request.table)

    @asynccontextmanager
    async def readying(self, session: Session, request: Ready) -> AsyncIterator[Reply | None]:
        table, live = request.table, await self._is_live(request.table)
        if live:
            await self.readies.spend(f"{session.me['id']}:{table}")
        if live and await self.gathering.keep(session.me, request):
            await self._gather(table)
            yield {}
            return
        yield None
        if live is not None:
            self.background.spawn(self.reviews.review(table))

    @asynccontextmanager
    async def watching(self, session: Session, request: Watch) -> AsyncIterator[None]:
        yield
        watch = session.watching.get(request.table)
        if (
            watch
            and watch.viewpoint.live
            and watch.saw_waiting
            and self._may_be_open(request.table)
        ):
            self.background.spawn(self.arrived(request.table))

    async def arrived(self, table: str) -> None:
        if await self._is_live(table):
            await self._gather(table)

    async def _gather(self, table: str) -> None:
        if await self.gathering.check(table):
            await self.reviews.review(table)

    async def _is_live(self, table: str) -> bool | None:
        """`None` if the table is no open challenge's."""
        return await self.rows.is_live(table) if self._may_be_open(table) else None

    def _may_be_open(self, table: str) -> bool:
        """A challenge reserves seats, so most of this node's tables need no read of the store."""
        actor = self.router.local.actors.get(table)
        if actor is None or actor.table is None:
            return True
        return actor.table.match.status == "waiting" and bool(actor.table.match.created.reserved)

    # The people

    @asynccontextmanager
    async def deleting(self, session: Session, request: DeleteAccount) -> AsyncIterator[None]:
        """The rows go with the account, and then only the tables know whom they waited for."""
        bots = [each.user["id"] for each in await self.users.bots_of(session.me["id"])]
        tables = [each["id"] for each in await self.rows.of(session.me["id"], *bots)]
        for table in tables:
            await self.reviews.plan(table)
        yield
        for table in tables:
            self.background.spawn(self.reviews.review(table))

    async def blocked(self, event: UserBlocked) -> None:
        bots = [each.user["id"] for each in await self.users.bots_of(event.blocked)]
        for challenge in await self.rows.of(event.user):
            people = [challenge["user"], *(each["user"] for each in challenge["invited"])]
            if any(each["id"] in (event.blocked, *bots) for each in people):
                await self.reviews.review(challenge["id"])

    async def banned(self, event: UserBanned) -> None:
        await self._review_all_of(event.user)

    async def carried(self, event: GuestCarried) -> None:
        await self._review_all_of(event.heir)

    async def _review_all_of(self, user: str) -> None:
        for challenge in await self.rows.of(user):
            await self.reviews.review(challenge["id"])
