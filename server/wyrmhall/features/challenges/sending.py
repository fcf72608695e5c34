"""Makes a challenge: its table, its rows and its items, in one transaction."""

from dataclasses import dataclass

from msgspec.structs import replace
from sqlalchemy import Connection, false, insert

from wyrmhall.clock import HOUR_MS, Clock
from wyrmhall.features.challenges.limits import ChallengeLimits
from wyrmhall.features.challenges.lineup import line_up, own_team
from wyrmhall.features.challenges.news import News
from wyrmhall.features.challenges.reviews import REVIEW
from wyrmhall.features.challenges.rows import KEY_PREFIX, challenges, invitees, load, readies
from wyrmhall.ids import unguessable
from wyrmhall.match.answers import Setup
from wyrmhall.match.clocks import is_slow
from wyrmhall.match.games import find_game
from wyrmhall.match.origin import Origin
from wyrmhall.settings import Settings
from wyrmhall.store.store import Store
from wyrmhall.store.timers import Timers
from wyrmhall.tables.opener import TableOpener
from wyrmhall.tables.quota import TableQuota
from wyrmhall.tables.rows import StoredTable
from wyrmhall.tables.setups import (
    checked_setup,
    find_player,
    find_reserved,
    seat_creator,
    with_casters,
)
from wyrmhall.users.blocks import any_block
from wyrmhall.users.directory import UserDirectory, users
from wyrmhall.users.invitations import require_may_invite
from wyrmhall.users.locks import lock_users
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.entries import Joined
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.challenges import Challenge, Invitee

LIVE_CHALLENGE_MS = 12 * HOUR_MS


@dataclass(frozen=True, slots=True)
class _Draft:
    user: User
    setup: Setup
    seating: list[Joined]
    reserved: dict[str, User]
    invited: list[Invitee]
    must_confirm: bool
    """Whether the challenger asked for a ready check. Otherwise it is enough to be there."""


@dataclass(frozen=True, slots=True)
class Sending:
    settings: Settings
    clock: Clock
    store: Store
    timers: Timers
    users: UserDirectory
    opener: TableOpener
    quota: TableQuota
    limits: ChallengeLimits
    news: News

    async def send(self, user: User, request: Challenge) -> StoredTable:
        key = f"{KEY_PREFIX}{user['id']}:{request.key or unguessable()}"
        if request.key and (earlier := await self.opener.opened_with(key)):
            return earlier
        draft = await self._draft(user, request)
        invited = [each["user"] for each in draft.invited]
        await require_may_invite(self.store, user["id"], [each["id"] for each in invited])
        async with self.limits.counting(user["id"], invited):
            await self.quota.spend_new_table(user["id"])
            return await self.opener.open(
                draft.setup,
                Origin.person(user["id"]),
                draft.seating,
                reserved=draft.reserved,
                key=key,
                also=lambda connection, table: self._store(connection, table, draft),
            )

    async def _draft(self, user: User, request: Challenge) -> _Draft:
        setup = checked_setup(request, user)
        if not is_slow(setup.clock):
            setup = replace(setup, ready_check=True)
        reserved = await find_reserved(self.users, request)
        partners = await self._find(user, request, request.partners or [])
        others = await self._find(user, request, [request.user, *(request.others or [])])
        seating = [seat_creator(user, setup.seats, reserved)] if request.sit else []
        own_seat = seating[0].seat if seating else None
        teams = find_game(setup.game).teams(setup.seats, setup.options)
        reserved = line_up(teams, own_seat, reserved, partners, others)
        setup = await with_casters(self.store, setup, request, user, reserved.values())
        invited = [
            Invitee(user=each, seat=int(seat))
            for seat, each in reserved.items()
            if each["id"] != user["id"]
        ]
        for each in invited:
            if each["seat"] in own_team(teams, own_seat):
                each["partner"] = True
        return _Draft(user, setup, seating, reserved, invited, request.ready_check)

    async def _find(self, user: User, request: Challenge, names: list[str]) -> list[User]:
        found = [await find_player(self.users, request, name) for name in names]
        if any(each["id"] == user["id"] for each in found):
            raise Refusal("bad_request", "you cannot challenge yourself")
        return found

    def _store(self, connection: Connection, table: str, draft: _Draft) -> None:
        host, live = draft.user["id"], not is_slow(draft.setup.clock)
        ids = [each["user"]["id"] for each in draft.invited]
        self._require_all_willing(connection, host, ids)
        self.quota.for_host(host)(connection, table)
        expires_at = self.clock.now() + self._lifetime_ms(live)
        self.timers.set(connection, REVIEW, table, expires_at)
        made = insert(challenges).values(id=table, user_id=host, live=live, expires_at=expires_at)
        connection.execute(made)
        shared = {"challenge": table, "called": False}
        rows = [
            {**shared, "user_id": e["user"]["id"], "seat": e["seat"], "partner": "partner" in e}
            for e in draft.invited
        ]
        connection.execute(insert(invitees), rows)
        if live and not draft.must_confirm:
            ready = [{"challenge": table, "user_id": user} for user in (host, *ids)]
            connection.execute(insert(readies), ready)
        for challenge in load(connection, [table]):
            self.news.made(connection, challenge)
            self.news.changed(connection, challenge, is_open=True)

    def _require_all_willing(self, connection: Connection, host: str, invited: list[str]) -> None:
        """Under the locks, so that no block, ban or deletion comes between this and the commit."""
        everyone = [host, *invited]
        members = lock_users(connection, users.c.id.in_(everyone), users.c.banned == false())
        if len(members) < len(everyone):
            raise Refusal("forbidden", "one of the players can no longer play here")
        if any_block(connection, [host], invited):
            raise Refusal("forbidden", "you and one of these players cannot play together")
        self.limits.require_room(connection, host, invited)

    def _lifetime_ms(self, live: bool) -> int:
        settings = self.settings
        return min(LIVE_CHALLENGE_MS, settings.waiting_ms) if live else settings.slow_waiting_ms
