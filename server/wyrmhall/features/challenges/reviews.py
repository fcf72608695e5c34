"""Keeps a challenge's rows and its table in step.

The table decides who has accepted, and the rows hold every other answer until the table has
followed it. A stored timer is set before either changes, so a crash only delays the other.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection, select, true, update

from wyrmhall.clock import Clock
from wyrmhall.features.challenges.answers import Circumstances, Scene, answer_of
from wyrmhall.features.challenges.news import News
from wyrmhall.features.challenges.rows import ChallengeRows, forget, invitees, is_in, lock
from wyrmhall.store.scheduler import Effect
from wyrmhall.store.store import Store
from wyrmhall.store.timers import Timers
from wyrmhall.tables.events import TableClosed
from wyrmhall.tables.orders import CallOff, GetSnapshot
from wyrmhall.tables.quota import HOLD_MS
from wyrmhall.tables.router import Router
from wyrmhall.users.blocks import blockers_among, blocks_made_by
from wyrmhall.users.directory import current_users, users
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.fields import DAY_MS
from wyrmhall_protocol.topics.challenges import DeclineReason, Invitee, OpenChallenge
from wyrmhall_protocol.topics.play import Kick

REVIEW = "challenges.review"

Declines = Mapping[str, DeclineReason | None]


@dataclass(frozen=True, slots=True)
class Reviews:
    clock: Clock
    store: Store
    timers: Timers
    router: Router
    rows: ChallengeRows
    news: News

    async def plan(self, challenge: str) -> None:
        """Call it before a change that a review must follow."""
        await self.store.write(partial(self._plan, challenge))

    def _plan(self, challenge: str, connection: Connection) -> None:
        self.timers.set(connection, REVIEW, challenge, self.clock.now() + HOLD_MS)

    async def review(self, table: str, declines: Declines | None = None) -> OpenChallenge | None:
        """Returns the challenge if it is still open. It is safe to repeat, on any node."""
        # The rows before the table, or a seat that was taken in between would look given up.
        while challenge := await self.rows.find(table):
            scene = await self._look(table)
            now = await self.store.read(partial(self._circumstances, challenge, declines or {}))
            changes = _changes(challenge, scene, now, declines or {})
            if changes or scene.state != "waiting":
                await self.store.write(partial(self._record, challenge, scene, changes))
            elif not await self._free_seats(challenge, scene):
                return challenge
        return None

    async def on_time(self, table: str) -> Effect:
        if (challenge := await self.review(table)) is None:
            # A deleted challenger takes only their own row along.
            return lambda connection: forget(connection, table)
        now, expiry = self.clock.now(), challenge["expires_at"]
        next_at = expiry if expiry > now else now + DAY_MS
        return lambda connection: self.timers.set(connection, REVIEW, table, next_at)

    async def closed(self, closed: TableClosed) -> Effect:
        """The table is waiting for this handler, so it cannot be asked anything."""
        if (challenge := await self.rows.find(closed.table)) is None:
            return None
        scene = Scene.closed(closed)
        changes = _changes(challenge, scene, Circumstances(), {})
        return partial(self._record, challenge, scene, changes)

    async def _look(self, table: str) -> Scene:
        """As nobody, since a player's look counts as their being there."""
        seen = await self.router.ask(None, GetSnapshot(table))
        reserved = seen.snapshot["public"].get("reserved", {}).values()
        ids = [*seen.seated, *(user["id"] for user in reserved)]
        return Scene.of(seen, await self.store.read(lambda c: current_users(c, ids)))

    def _circumstances(
        self, challenge: OpenChallenge, declines: Declines, connection: Connection
    ) -> Circumstances:
        host, ids = challenge["user"]["id"], [each["user"]["id"] for each in challenge["invited"]]
        banned = select(users.c.id).where(users.c.id.in_(ids), users.c.banned == true())
        blockers = blockers_among(connection, host, ids)
        return Circumstances(
            expired=challenge["expires_at"] <= self.clock.now(),
            unwilling={*declines, *blockers, *connection.scalars(banned)},
            unwanted={host, *(blocked for _, blocked in blocks_made_by(connection, [host]))},
        )

    def _record(
        self,
        challenge: OpenChallenge,
        scene: Scene,
        changes: list[tuple[Invitee, Invitee]],
        connection: Connection,
    ) -> None:
        table, is_open = challenge["id"], scene.state == "waiting"
        if is_open:
            self._plan(table, connection)
        else:
            self.timers.cancel(connection, REVIEW, table)
        if not lock(connection, table):
            return
        for before, after in changes:
            if _store_answer(connection, table, before, after):
                self.news.answered(connection, challenge, after)
        self.news.changed(connection, challenge, is_open=is_open)
        if scene.state == "begun":
            self.news.started(connection, challenge)
        elif not is_open:
            self.news.called_off(connection, challenge, lapsed=scene.state == "lapsed")
        if not is_open:
            forget(connection, table)

    async def _free_seats(self, challenge: OpenChallenge, scene: Scene) -> bool:
        """Free one seat of those who will not come, or abort a table to which nobody will.

        Returns whether the table has changed.
        """
        table, host = challenge["id"], challenge["user"]
        gone = {each["user"]["id"] for each in challenge["invited"] if not is_in(each)}
        seats = [*scene.deleted, *(scene.kept[e] for e in gone - {host["id"]} if e in scene.kept)]
        if scene.deleted:
            await self.store.write(lambda connection: self.news.deleted(connection, challenge))
        if {*scene.seated, *scene.kept} - {host["id"], *gone}:
            return bool(seats) and await self._kick(host, table, seats[0])
        # A challenger who has freed the last seat themselves wants the table for someone else.
        if not seats and host["id"] not in gone:
            return False
        answers = {each.get("answer") for each in challenge["invited"]}
        reason = next((each for each in ("declined", "expired") if each in answers), "cancelled")
        await self.router.ask(None, CallOff(table, reason))
        return True

    async def _kick(self, host: User, table: str, seat: int) -> bool:
        """It is refused if the game has just begun, or the table has yet to learn of an heir."""
        with suppress(Refusal):
            await self.router.ask(host, Kick(0, table, seat))
            return True
        await self.plan(table)
        return False


def _changes(
    challenge: OpenChallenge, scene: Scene, now: Circumstances, declines: Declines
) -> list[tuple[Invitee, Invitee]]:
    """Each invitee who has a new answer, without and with it."""
    changes = []
    for before in challenge["invited"]:
        answer = answer_of(before, scene, now)
        if answer is not None and answer != before.get("answer"):
            after = Invitee(user=before["user"], seat=before["seat"], answer=answer)
            if answer == "declined" and (reason := declines.get(before["user"]["id"])):
                after["reason"] = reason
            changes.append((before, after))
    return changes


def _store_answer(connection: Connection, challenge: str, before: Invitee, after: Invitee) -> bool:
    """It does nothing if another review came first."""
    own = invitees.c.challenge == challenge, invitees.c.user_id == before["user"]["id"]
    change = update(invitees).where(*own, invitees.c.outcome == before.get("answer"))
    stored = connection.execute(change.values(outcome=after["answer"], reason=after.get("reason")))
    return bool(stored.rowcount)
