"""A fight with a wild dragon, which is a private duel in the arena against a house bot."""

import contextlib
from dataclasses import dataclass

import msgspec
from sqlalchemy import Connection

from wyrmhall.clock import Clock
from wyrmhall.features.eyrie.deed_runner import DeedRunner
from wyrmhall.features.eyrie.master import Master
from wyrmhall.features.eyrie.numbers import ARENA
from wyrmhall.features.eyrie.travels import Trip
from wyrmhall.features.eyrie.world import trips
from wyrmhall.features.eyrie.world.atlas import RULES, SITES
from wyrmhall.features.eyrie.world.outcomes import wild_dragon
from wyrmhall.games.dragon_arena.teams import Team
from wyrmhall.match.answers import Setup
from wyrmhall.match.origin import NO_HOST
from wyrmhall.store.store import Store
from wyrmhall.tables.opener import TableOpener
from wyrmhall.tables.quota import TableQuota
from wyrmhall.users.moderation import silenced_among
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.entries import BotAdded, Joined
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.expeditions import ExploreChoose
from wyrmhall_protocol.topics.eyrie import EyrieAfter

DUEL = Setup(ARENA, 2, {"strength": "true", "format": "duel"}, private=True)


@dataclass(frozen=True, slots=True)
class Fights:
    clock: Clock
    store: Store
    deeds: DeedRunner
    opener: TableOpener
    quota: TableQuota

    async def begin(self, user: User, request: ExploreChoose) -> EyrieAfter | None:
        """Start a fight, if that is what the request asks for and no other request has done so.

        The table and the deed are one transaction, so a crash leaves both or neither.
        """
        user_id, master = user["id"], await self.deeds.master(user["id"])
        try:
            trip, choice = trips.chosen(master, request)
        except Refusal:
            # It may be a resend, which the deed's key will answer.
            return None
        if choice.kind != "fight":
            return None
        replies: list[EyrieAfter] = []

        def do_deed(connection: Connection, table: str) -> None:
            self.quota.for_host(user_id)(connection, table)
            reply = self.deeds.do_within(
                connection, user_id, request, lambda d: trips.begin_fight(d.master, request, table)
            )
            if reply["outcome"].get("table") != table:
                raise _AlreadyFought
            replies.append(reply)

        await self.deeds.rate.spend(user_id)
        await self.quota.spend_new_table(user_id)
        silenced = await self.store.read(lambda c: silenced_among(c, [user_id], self.clock.now()))
        seating = _seating(user, master, trip, named=not silenced)
        key = f"wild:{trip.id}:{trip.fights}"
        with contextlib.suppress(_AlreadyFought):
            await self.opener.open(DUEL, NO_HOST, seating, key=key, also=do_deed)
        return replies[-1] if replies else None


class _AlreadyFought(Refusal):
    """Stops a new table for a request that was resent after its first one was called off."""

    def __init__(self) -> None:
        super().__init__("forbidden", "that fight is over; choose again")


def _seating(user: User, master: Master, trip: Trip, *, named: bool) -> list[Joined | BotAdded]:
    site, wild = SITES[trip.site], trips.scene_of(trip).wild
    assert wild is not None
    artifact = master.artifact if master.artifact in master.artifacts else None
    own = Team((master.dragon(trip.dragon).fighter(named=named),), artifact)
    other = Team((wild_dragon(wild, site),))
    return [
        Joined(0, user, loadout=msgspec.to_builtins(own)),
        BotAdded(1, RULES.bots[site.place.wilds], loadout=msgspec.to_builtins(other)),
    ]
