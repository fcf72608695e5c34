"""Keeps tournaments of several formats running on a hall, and checks each as it ends."""

import asyncio
import contextlib
import itertools
import random
from dataclasses import dataclass

from sqlalchemy import NullPool, create_engine
from sqlalchemy.exc import OperationalError

from tests.faults.client import NewClient, unless
from tests.faults.crowd import LONG_CLOCK
from tests.faults.hall import eventually
from tests.faults.tournament_checker import Evidence, games_of, read_tables, tournament_problems

_COMMON = {"name": "Soak", "clock": LONG_CLOCK, "break_ms": 0, "no_show_ms": 80_000}
_DUEL = {"game": "dragonheart", "seats": 2}
_TABLES = {"game": "reign-of-dragoness", "seats": 4, "least_seats": 3, "options": {"rounds": 1}}
_MOST_MOVES = 8
"""A player resigns after up to this many, since it is the rounds that are under test."""
_POLL_SECONDS = 0.5


@dataclass(frozen=True)
class Kind:
    players: int
    fields: dict
    no_shows: int = 0
    """How many never come. The wait is then short, so a fault may make a no-show of anyone."""


KINDS = (
    Kind(5, _DUEL | {"format": "swiss", "rounds": 3}),
    Kind(4, _DUEL | {"format": "arena", "duration_ms": 15_000}),
    Kind(5, _DUEL | {"format": "knockout", "best_of": 3}),
    Kind(
        8,
        _TABLES
        | {"format": "swiss", "rounds": 2, "delay_ms": 300, "no_show_ms": 8000, "round_ms": 12_000},
        no_shows=1,
    ),
    Kind(3, _DUEL | {"format": "league"}),
)


class _Entrant(NewClient):
    async def pushes(self, type, tournament=None):
        """Those that have come, after a short wait for one. Each socket follows `tournament`."""

        async def take(wire):
            if tournament and not hasattr(wire, "follows"):
                wire.follows = await wire.ask("tournament_follow", tournament=tournament)
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(wire.until(lambda: wire.pushes(type)), _POLL_SECONDS)
            found, wire.received = wire.pushes(type), []
            return found

        return await self._persist(take, f"a `{type}` push")


class Tournaments:
    """Inside `async with`, each lane holds one after another. Leaving it lets the last ones end."""

    def __init__(self, rig, crowd, lanes, *, seed, think_ms):
        self._hall, self._crowd = rig.hall, crowd
        url = rig.database_url.replace("postgresql://", "postgresql+psycopg://")
        self._database = create_engine(url, poolclass=NullPool, isolation_level="REPEATABLE READ")
        self._lanes, self._seed, self._think_ms = lanes, seed, think_ms
        self._kinds = itertools.count()
        self._ending = False

    async def __aenter__(self):
        self._group = await asyncio.TaskGroup().__aenter__()
        for _ in range(self._lanes):
            self._group.create_task(self._run_lane())
        return self

    async def __aexit__(self, *error):
        self._ending = True
        await self._group.__aexit__(*error)

    async def _run_lane(self):
        while not self._ending:
            number = next(self._kinds)
            await self._hold(KINDS[number % len(KINDS)], f"{self._seed}:{number}")

    async def _hold(self, kind, key):
        clients = [_Entrant(self._hall, next(self._hall.rotation)) for _ in range(kind.players + 1)]
        organiser, *players = clients
        made = await organiser.ask("tournament_create", key=key, **_COMMON | kind.fields)
        tournament, event = made["tournament"], Evidence()
        for player in players:
            await player.ask("tournament_join", tournament=tournament)
        event.reliable = set() if kind.no_shows else {each.user["id"] for each in players}
        await organiser.ask("tournament_start", tournament=tournament)
        async with asyncio.TaskGroup() as group:
            over = group.create_task(self._follow(organiser, tournament, event))
            for place, player in enumerate(players[kind.no_shows :]):
                chance = random.Random(f"{key}:{place}")
                group.create_task(self._take_part(player, tournament, kind, event, over, chance))
        await asyncio.gather(*(client.close() for client in clients))
        event.tables = await eventually(lambda: self._tables_of(tournament), "the database")
        if problems := tournament_problems(event):
            self._crowd.complain("\n  ".join([f"tournament {tournament} ({kind}):", *problems]))
        counts = {
            f"tournaments: {kind.fields['format']}": 1,
            "tournaments' tables": len(event.tables),
            "tournaments' results": len(games_of(event.pages[-1])),
        }
        self._crowd.totals.update(counts)

    async def _follow(self, organiser, tournament, event):
        """A tournament that stands still for longer than any fault or wait has got stuck."""

        async def has_changed():
            pages = [
                each["tournament"] for each in await organiser.pushes("tournament", tournament)
            ]
            known = event.pages[-1:]
            event.pages += pages
            return event.pages[-1:] != known

        while not event.pages or event.pages[-1]["status"] not in ("finished", "cancelled"):
            await eventually(has_changed, f"tournament {tournament} to go on")

    async def _take_part(self, player, tournament, kind, event, over, chance):
        """It learns of its tables only from `matched`, as a bot of the release would."""
        played = set()
        while not over.done():
            if kind.fields["format"] == "league":
                with unless("forbidden"):
                    await player.ask("tournament_check_in", tournament=tournament)
            for call in await player.pushes("matched"):
                event.calls.add((player.user["id"], table := call["table"]))
                if table not in played:
                    played.add(table)
                    event.seen.append((table, await self._play(player, table, chance)))

    async def _play(self, player, table, chance):
        await player.ask("ready", table=table)
        for _ in range(chance.randint(1, _MOST_MOVES)):
            view = await player.view(table, lambda view: view.prompt or view.over)
            if view.over:
                break
            await asyncio.sleep(0 if self._ending else chance.uniform(0, 2 * self._think_ms) / 1000)
            with unless("stale_prompt", "illegal_move"):
                move = chance.choice(view.prompt["moves"])
                await player.ask("move", table=table, n=view.prompt["n"], move=move)
        await player.ask("resign", table=table)
        return (await player.view(table, lambda view: view.over)).public["result"]

    async def _tables_of(self, tournament):
        def read():
            with contextlib.suppress(OperationalError), self._database.connect() as connection:
                return read_tables(connection, tournament)

        return await asyncio.to_thread(read)
