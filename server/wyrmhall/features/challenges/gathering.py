"""Lets a live challenge's game begin only with everyone there.

Its table has a ready check, but a player may confirm and then be gone for hours. So each `ready` is
kept here, and passed on to the table only while all of its players are watching it. Unless the
challenger asked for that check, the challenge begins with a `ready` kept for each of its people.
"""

from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection, false, select, update

from wyrmhall.features.challenges.answers import has_begun
from wyrmhall.features.challenges.news import News
from wyrmhall.features.challenges.rows import invitees, load, lock, readies
from wyrmhall.gateway.viewers.presence import PresenceTracker
from wyrmhall.store.store import Store
from wyrmhall.tables.orders import GetSnapshot
from wyrmhall.tables.router import Router
from wyrmhall_protocol.documents import Public, User
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.play import Join, Ready


@dataclass(frozen=True, slots=True)
class Gathering:
    store: Store
    router: Router
    presence: PresenceTracker
    news: News

    async def keep(self, user: User, request: Ready) -> bool:
        """Returns false if the table can be left to answer, since this `ready` starts nothing."""
        table = request.table
        players = _players(await self._waiting_table(table))
        if user["id"] not in players:
            return False
        if request.entropy:
            # A seated player's `join` stores their entropy and nothing else.
            await self.router.ask(user, Join(0, table, entropy=request.entropy))
        row = self.store.insert(readies).values(challenge=table, user_id=user["id"])

        def job(connection: Connection) -> None:
            if lock(connection, table):
                connection.execute(row.on_conflict_do_nothing())

        await self.store.write(job)
        return True

    async def check(self, table: str) -> bool:
        """Call it whenever a player may have come. Returns whether it made anyone ready.

        It reports this node's viewers before it reads anything, so of two players who come at once
        on different nodes, at least one finds the other.
        """
        there = (await self.presence.attendance(table)).seats
        public = await self._waiting_table(table)
        if public is None or len(public["seats"]) < public["size"]:
            return False
        players = _players(public)
        if absent := [user for user, seat in players.items() if seat not in there]:
            if players.get(public["creator"]) in there:
                await self.store.write(partial(self._call, table, absent))
            return False
        kept = select(readies.c.user_id).where(readies.c.challenge == table)
        due = [user for user in await self.store.fetch_column(kept) if user in players]
        for user in due:
            name = public["seats"][str(players[user])]["name"]
            await self.router.ask(User(id=user, name=name), Ready(0, table))
        return bool(due)

    async def require_no_early_start(self, table: str) -> None:
        """A bot is always ready, so in the last seat it could start a game for someone who left."""
        public = await self._waiting_table(table)
        if public is None or len(public["seats"]) + 1 < public["size"]:
            return
        there = (await self.presence.attendance(table)).seats
        all_ready = all("ready" in public["seats"][str(seat)] for seat in _players(public).values())
        if all_ready and any(seat not in there for seat in _players(public).values()):
            raise Refusal(
                "forbidden", "a bot in that seat would start the game while a player is away"
            )

    def _call(self, table: str, absent: list[str], connection: Connection) -> None:
        """Each is called once, however often the challenger comes and goes."""
        uncalled = invitees.c.user_id.in_(absent), invitees.c.called == false()
        mark = update(invitees).where(invitees.c.challenge == table, *uncalled).values(called=True)
        for challenge in load(connection, [table]) if lock(connection, table) else ():
            for user in connection.scalars(mark.returning(invitees.c.user_id)).all():
                self.news.awaited(connection, challenge, user)

    async def _waiting_table(self, table: str) -> Public | None:
        public: Public = (await self.router.ask(None, GetSnapshot(table))).snapshot["public"]
        return None if has_begun(public) or "result" in public else public


def _players(public: Public | None) -> dict[str, int]:
    """Each person's seat."""
    seats = public["seats"] if public else {}
    return {each["user"]: int(seat) for seat, each in seats.items() if "user" in each}
