"""Keeps many games running on a hall, and checks each as it ends."""

import asyncio
import contextlib
import itertools
import random
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from tests.faults.checker import NEWCOMER, Ack, Evidence, game_problems, rating_problems
from tests.faults.client import Client
from tests.faults.hall import eventually
from tests.support.wire import Refused

LONG_CLOCK = {"turn_ms": 600_000, "bank_ms": 600_000}
RATED_GAME = "dragonheart"
_REGULARS = 3
_ECHO_CHANCE = 0.05


@dataclass(frozen=True)
class Kind:
    game: str
    people: int
    bots: int = 0
    fields: dict = field(default_factory=dict)
    dawdles: bool = False
    """Seat 0 leaves one decision to the clock."""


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
)


class Crowd:
    """Inside `async with`, each lane plays game after game. Leaving it ends and checks them."""

    def __init__(self, hall, lanes=None, *, seed=0, think_ms=60, kinds=KINDS):
        self.hall = hall
        self.totals = Counter()
        self.last_game = None
        self._kinds = list(itertools.islice(itertools.cycle(kinds), lanes or len(kinds)))
        self._seed, self._think_ms = seed, think_ms
        self._steps = [0] * len(self._kinds)
        self._rated = defaultdict(list)
        self._ending = False

    async def __aenter__(self):
        # Few, so that tables which end together contend for the same ratings.
        regulars = [Client(self.hall, self.hall.up[0]) for _ in range(_REGULARS)]
        self._regulars = [(await each.register()).token for each in regulars]
        await asyncio.gather(*(each.close() for each in regulars))
        self._stack = contextlib.AsyncExitStack()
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
            await self._run_game(lane, kind, f"{self._seed}:{lane}:{number}")

    async def _run_game(self, lane, kind, key):
        chance, nodes = random.Random(key), self.hall.nodes
        tokens = chance.sample(self._regulars, 2) if kind is RATED else [None] * kind.people
        first = chance.randrange(len(nodes))
        clients = [
            Client(self.hall, nodes[(first + place) % len(nodes)], token)
            for place, token in enumerate([*tokens, None])
        ]
        *players, spectator = clients
        game = Evidence(await self._open(kind, clients, key))
        async with asyncio.TaskGroup() as group:
            group.create_task(self._watch(spectator, game, lane))
            for seat, player in enumerate(players):
                dawdle_at = chance.randint(2, 8) if kind.dawdles and seat == 0 else None
                group.create_task(
                    self._play(player, game, random.Random(f"{key}:{seat}"), dawdle_at)
                )
        game.viewers = [client.sights[game.table] for client in clients]
        game.replay = await self.hall.replay(game.table)
        problems = game_problems(game)
        assert not problems, f"table {game.table} ({kind.game}): {problems}"
        if kind is RATED:
            for player in players:
                self._rated[player.user["id"]].append(game.table)
        self._count(game, clients)
        await asyncio.gather(*(client.close() for client in clients))

    async def _open(self, kind, clients, key):
        creator, seats = clients[0], kind.people + kind.bots
        request = {"game": kind.game, "seats": seats, "sit": kind.people > 0, "key": key}
        table = (await creator.ask("create", **request, **kind.fields))["table"]
        for bot in range(kind.bots):
            await creator.ask("add_bot", table=table, level="easy", key=str(bot))
        for player in clients[1 : kind.people]:
            await player.ask("join", table=table)
        return table

    async def _watch(self, spectator, game, lane):
        view = await spectator.view(game.table)
        while not view.over:
            view = await spectator.view(game.table, _other_than(view.seq))
            self._steps[lane] += 1

    async def _play(self, player, game, chance, dawdle_at):
        view, last, sockets = await player.view(game.table), None, player.sockets
        while not view.over:
            if view.prompt and view.prompt["n"] != dawdle_at:
                if not self._ending:
                    await asyncio.sleep(chance.uniform(0, 2 * self._think_ms) / 1000)
                request = (view.seat, view.prompt["n"], chance.choice(view.prompt["moves"]))
                try:
                    await self._move(player, game, *request)
                    last = request
                except Refused as refused:
                    # A clock or another seat came first. The checker sees that nothing was stored.
                    if refused.code not in ("stale_prompt", "illegal_move"):
                        raise AssertionError(f"lost: the prompt for {request}: {refused}") from None
            view = await player.view(game.table, _other_than(view.seq))
            if last and (player.sockets > sockets or chance.random() < _ECHO_CHANCE):
                sockets = player.sockets
                try:
                    await self._move(player, game, *last)
                except Refused as refused:
                    raise AssertionError(f"lost: {last} got an ok, and then {refused}") from None
                self.totals["repeats"] += 1

    @staticmethod
    async def _move(player, game, seat, n, move):
        answer = await player.ask("move", table=game.table, n=n, move=move)
        game.acks.append(Ack(seat, n, move, answer["seq"]))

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
        ratings = (await hall.fetch(f"/api/users/{user}"))["ratings"]
        rating = ratings.get(RATED_GAME, {"games": 0, "rating": NEWCOMER})
        return rating["games"] >= len(played) and rating

    rating = await eventually(caught_up, f"user {user}'s {len(played)} games to be rated")
    changes, query = {}, ""
    while query is not None:
        page = await hall.fetch(f"/api/users/{user}/history{query}")
        rated = [each for each in page["matches"] if "rating_change" in each]
        changes |= {each["table"]["id"]: each["rating_change"] for each in rated}
        query = f"?after={page['next']}" if "next" in page else None
    problems = list(rating_problems(played, rating, changes))
    assert not problems, f"user {user}: {problems}"
