"""Keeps many games running on a hall, and checks each as it ends."""

import asyncio
import contextlib
import itertools
import random
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from tests.faults.checker import (
    NEWCOMER,
    UNRELEASED_FIELDS,
    Ack,
    Evidence,
    game_problems,
    rating_problems,
)
from tests.faults.client import Client, now_ms
from tests.faults.clock_checker import charges, clock_problems
from tests.faults.hall import eventually
from tests.faults.stalls import Stalls
from tests.support.wire import Refused

LONG_CLOCK = {"turn_ms": 600_000, "bank_ms": 600_000}
RATED_GAME = "dragonheart"
_REGULARS = 3
_DAMPED = ("repeated", "new_opponent")
"""The only reasons for which a game that the crowd played may go unrated."""
_ECHO_CHANCE = 0.05


@dataclass(frozen=True)
class Kind:
    game: str
    people: int
    bots: int = 0
    fields: dict = field(default_factory=dict)
    dawdles: bool = False
    """Seat 0 leaves one decision to the clock."""
    punctual: bool = False
    """Its players answer well in time, and their clocks are checked."""

    @property
    def rated(self):
        return self.fields.get("rated", False)


RATED = Kind(RATED_GAME, 2, fields={"rated": True, "clock": LONG_CLOCK})
KINDS = (
    RATED,
    Kind("dragonheart", 2),
    Kind("dragons-breath", 2, 1),
    Kind("dragonheart", 2, fields={"clock": {"turn_ms": 1000, "bank_ms": 0}}, dawdles=True),
    Kind("reign-of-dragoness", 3, 1, {"options": {"rounds": 1}, "delay_ms": 300}),
    RATED,
    Kind("hero-realms", 2, fields={"options": {"max_rounds": 4}, "clock": LONG_CLOCK}),
    Kind("dragonlance", 1, 1, {"options": {"fast_start": True, "max_rounds": 4}}),
    Kind("dragonheart", 0, 2),
    Kind("dragon-arena", 2, fields={"clock": LONG_CLOCK}),
)


def punctual(turn_ms, bank_ms, *, rated=True, dawdles=False):
    fields = {"rated": rated, "clock": {"turn_ms": turn_ms, "bank_ms": bank_ms}}
    return Kind(RATED_GAME, 2, fields=fields, dawdles=dawdles, punctual=True)


PUNCTUAL = (
    *[punctual(2000, 500)] * 2,
    punctual(1000, 0, dawdles=True),
    punctual(0, 600_000),
)
"""Clocks that are shorter than a fault, and one that shows all of a fault's cost."""


class Crowd:
    """Inside `async with`, each lane plays game after game. Leaving it ends and checks them."""

    def __init__(self, hall, lanes=None, *, seed=0, think_ms=60, kinds=KINDS, regulars=_REGULARS):
        self.hall = hall
        self.upgrading = False
        """Whether a game that begins now may meet a node of the release."""
        self._regulars = regulars
        self.totals = Counter()
        self.overcharges = []
        """For each punctual move, the milliseconds charged beyond those that its player took."""
        self.last_game = None
        self._stalls = Stalls()
        self._kinds = list(itertools.islice(itertools.cycle(kinds), lanes or len(kinds)))
        self._seed, self._think_ms = seed, think_ms
        self._steps = [0] * len(self._kinds)
        self._rated = defaultdict(list)
        self._ending = False

    async def __aenter__(self):
        # Few, so that tables which end together contend for the same ratings.
        regulars = await self._register(self._regulars) if RATED in self._kinds else []
        # A punctual player has no other socket, which could pass for their being present.
        self._accounts = [
            await self._register(2) if kind.punctual and kind.rated else regulars
            for kind in self._kinds
        ]
        self._stack = contextlib.AsyncExitStack()
        self._stack.callback(asyncio.create_task(self._stalls.watch()).cancel)
        lanes = await self._stack.enter_async_context(asyncio.TaskGroup())
        for lane, kind in enumerate(self._kinds):
            lanes.create_task(self._run_lane(lane, kind))
        return self

    async def __aexit__(self, *error):
        self._ending = True
        await self._stack.__aexit__(*error)
        if error[0] is None:
            for user, played in self._rated.items():
                await check_rating(self.hall, user, played)

    async def _register(self, count):
        clients = [await Client(self.hall, self.hall.up[0]).register() for _ in range(count)]
        await asyncio.gather(*(each.close() for each in clients))
        return [each.token for each in clients]

    def complain(self, problem):
        raise AssertionError(problem)

    async def progress(self, steps=3):
        """Wait until the spectator of every lane has seen its game move on this many times."""
        goals = [done + steps for done in self._steps]

        async def reached():
            return all(done >= goal for done, goal in zip(self._steps, goals, strict=True))

        await eventually(reached, "every game to go on")

    async def _run_lane(self, lane, kind):
        for number in itertools.count():
            if self._ending:
                return
            if self.upgrading and kind.game not in UNRELEASED_FIELDS:
                # The release lacks this game, so its lane idles and holds up no `progress`.
                self._steps[lane] += 1
                await asyncio.sleep(0.1)
            else:
                await self._run_game(lane, kind, f"{self._seed}:{lane}:{number}")

    async def _run_game(self, lane, kind, key):
        chance, nodes = random.Random(key), self.hall.nodes
        tokens = chance.sample(self._accounts[lane], 2) if kind.rated else [None] * kind.people
        first = chance.randrange(len(nodes))
        clients = [
            Client(self.hall, nodes[(first + place) % len(nodes)], token)
            for place, token in enumerate([*tokens, None])
        ]
        *players, spectator = clients
        upgrading = self.upgrading
        game = Evidence(await self._open(kind, clients[0], key), upgrading=upgrading)
        if kind.dawdles:
            game.dawdled.add((0, chance.randint(2, 8)))
        async with asyncio.TaskGroup() as group:
            group.create_task(self._watch(spectator, game, lane))
            for seat, player in enumerate(players):
                # The host must be playing already: a join can start the game and lose its answer.
                if seat:
                    await player.ask("join", table=game.table)
                group.create_task(self._play(player, game, kind, random.Random(f"{key}:{seat}")))
        game.viewers = [client.sights[game.table] for client in clients]
        game.replay = await self.hall.replay(game.table)
        game.stalls = self._stalls.since(game.replay["entries"][0]["at"])
        if problems := [*game_problems(game), *(clock_problems(game) if kind.punctual else ())]:
            routes = [f"seat {seat} was on {each.route}" for seat, each in enumerate(players)]
            self.complain("\n  ".join([f"table {game.table} ({kind.game}):", *problems, *routes]))
        if kind.punctual:
            self._count_charges(game)
        if kind.rated:
            for player in players:
                self._rated[player.user["id"]].append(game.table)
        self._count(game, clients)
        await asyncio.gather(*(client.close() for client in clients))

    async def _open(self, kind, creator, key):
        seats = kind.people + kind.bots
        request = {"game": kind.game, "seats": seats, "sit": kind.people > 0, "key": key}
        table = (await creator.ask("create", **request, **kind.fields))["table"]
        for bot in range(kind.bots):
            await creator.ask("add_bot", table=table, level="easy", key=str(bot))
        return table

    async def _watch(self, spectator, game, lane):
        view = await spectator.view(game.table)
        while not view.over:
            view = await spectator.view(game.table, _other_than(view.seq))
            self._steps[lane] += 1

    async def _play(self, player, game, kind, chance):
        view, last, sockets = await player.view(game.table), None, player.sockets
        longest_ms = 2 * self._think_ms
        if kind.punctual:
            longest_ms = min(longest_ms, sum(kind.fields["clock"].values()) / 4)
        while not view.over:
            if view.prompt and (view.seat, view.prompt["n"]) in game.dawdled:
                # After a fault, the clock waits for a sign of the player.
                view = await player.keep_watching(game.table, _other_than(view.seq), 1.5)
                continue
            if view.prompt:
                if not self._ending:
                    await asyncio.sleep(chance.uniform(0, longest_ms) / 1000)
                request = (view.seat, view.prompt["n"], chance.choice(view.prompt["moves"]))
                try:
                    await self._move(player, game, *request)
                    last = request
                except Refused as refused:
                    # A clock or another seat came first. The checker sees that nothing was stored.
                    if refused.code not in ("stale_prompt", "illegal_move"):
                        raise AssertionError(f"lost: the prompt for {request}: {refused}") from None
            view = await player.view(game.table, _other_than(view.seq))
            if kind.punctual and view.prompt:
                continue
            if last and (player.sockets > sockets or chance.random() < _ECHO_CHANCE):
                sockets = player.sockets
                try:
                    await self._move(player, game, *last)
                except Refused as refused:
                    raise AssertionError(f"lost: {last} got an ok, and then {refused}") from None
                self.totals["repeats"] += 1

    @staticmethod
    async def _move(player, game, seat, n, move):
        game.sent.setdefault((seat, n), now_ms())
        answer = await player.ask("move", table=game.table, n=n, move=move)
        game.acks.append(Ack(seat, n, move, answer["seq"]))

    def _count_charges(self, game):
        for charge in charges(game):
            self.overcharges.append(charge.charged - charge.took)
            self.totals.update(punctual_moves=1, punctual_timeouts=int(charge.timed_out))

    def _count(self, game, clients):
        entries, self.last_game = game.replay["entries"], game
        self.totals.update(
            games=1,
            rated=int("rated" in entries[0]),
            moves=len({ack.seq for ack in game.acks}),
            bot_moves=sum(entry.get("by") == "bot" for entry in entries),
            clock_moves=sum(entry.get("by") == "clock" for entry in entries),
            takeovers=sum(entry["kind"] == "takeover" for entry in entries),
            views=sum(map(len, game.viewers)),
            reconnects=sum(client.sockets - 1 for client in clients),
            resends=sum(client.resends for client in clients),
        )


def _other_than(seq):
    return lambda view: view.seq != seq


async def check_rating(hall, user, played):
    async def caught_up():
        """A rating that a fault interrupted is applied when its event is next tried."""
        matches, query = [], ""
        while query is not None:
            page = await hall.fetch(f"/api/users/{user}/history{query}")
            matches += [each for each in page["matches"] if {"rating_change", "unrated"} & {*each}]
            query = f"?after={page['next']}" if "next" in page else None
        return len(matches) >= len(played) and matches

    matches = await eventually(caught_up, f"user {user}'s {len(played)} games to be rated")
    ratings = (await hall.fetch(f"/api/users/{user}"))["ratings"]
    rating = ratings.get(RATED_GAME, {"games": 0, "rating": NEWCOMER})
    changes = {m["table"]["id"]: m["rating_change"] for m in matches if "rating_change" in m}
    excused = [m["table"]["id"] for m in matches if m.get("unrated") in _DAMPED]
    problems = list(rating_problems(played, rating, changes, excused))
    assert not problems, f"user {user}: {problems}"
