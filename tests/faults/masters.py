"""Keeps clans of new dragon masters busy on a hall, and checks that nothing is doubled or lost."""

import asyncio
import itertools
import random
from collections import Counter

from tests.faults.client import NewClient, unless
from tests.faults.crowd import LONG_CLOCK
from tests.faults.hall import eventually
from tests.faults.ledger import Ledger, counted, hoard_problems
from tests.support.accounts import fresh_name
from tests.support.wire import Refused
from wyrmhall.features.eyrie.numbers import NUMBERS

_ELEMENTS = ("flame", "frost", "storm", "stone")
_TRIPS = 2


class Master:
    """One user with two tabs, which begin on different nodes."""

    def __init__(self, hall, chance, think_ms, totals):
        self._hall, self._chance, self._think_ms, self._totals = hall, chance, think_ms, totals
        self.ledger, self.tabs = Ledger(), []

    async def arrive(self):
        first = await NewClient(self._hall, next(self._hall.rotation)).connect()
        self.tabs = [first, NewClient(self._hall, next(self._hall.rotation), first.token)]
        self.ask = first.ask
        hatched = await self.do("hatch", egg=self._chance.choice(_ELEMENTS), name="Pip")
        self.dragon = hatched["dragon"]

    async def do(self, type, **fields):
        """Both tabs send a deed under one key. Returns its outcome, or `None` if it was refused.

        Send only what, once refused, stays refused: a frozen node may act on a copy much later.
        """
        await self._think()
        key = fresh_name()
        replies = await asyncio.gather(*(_try(tab, type, key=key, **fields) for tab in self.tabs))
        outcomes = [reply["outcome"] for reply in replies if reply]
        assert outcomes[:1] * 2 == outcomes, f"one key for {type} had the outcomes {outcomes}"
        self._totals["Eyrie: deeds confirmed" if outcomes else "Eyrie: deeds refused"] += 1
        if outcomes:
            self.ledger.enter(type, fields, outcomes[0])
        return outcomes[0] if outcomes else None

    async def explore(self):
        sites = [each for each in (await self.ask("eyrie_map"))["sites"] if "name" in each]
        await self.do("explore", site=self._chance.choice(sites)["id"], dragon=self.dragon)
        while trip := (await self.ask("eyrie_map")).get("expedition"):
            choice = self._chance.choice(trip["choices"])["id"]
            outcome = await self.do(
                "explore_choose", expedition=trip["id"], scene=trip["scene"], choice=choice
            )
            if table := outcome.get("table"):
                await self._fight(trip, table)

    async def _fight(self, before, table):
        """No answer tells what a fight finds, so that is read from the expedition's own tale."""
        result, _ = await self.play(table)

        async def gone_on():
            seen = await self.ask("eyrie_map")
            trip = seen.get("expedition") or seen["last_expedition"]
            return None if "table" in trip else trip

        after = await eventually(gone_on, f"the end of the fight at {table}")
        self.ledger.goods.update(counted(after["found"]) - counted(before["found"]))
        self.ledger.wins += result["winners"] == [0]
        self._totals["Eyrie: wild fights"] += 1

    async def play(self, table):
        """Returns the result, and how many moves they made."""
        tab, moves = self.tabs[0], 0
        while not (view := await tab.view(table, lambda view: view.prompt or view.over)).over:
            await self._think()
            with unless("stale_prompt"):
                move = self._chance.choice(view.prompt["moves"])
                seq = (await tab.ask("move", table=table, n=view.prompt["n"], move=move))["seq"]
                await tab.view(table, lambda view, seq=seq: view.seq >= seq)
                moves += 1
        return view.public["result"], moves

    async def battle(self, table, seat):
        result, moves = await self.play(table)
        if moves < NUMBERS.rewards.least_moves:
            return
        won = result["winners"] == [seat]
        self.ledger.wins += won
        self.ledger.goods["frost-shard"] += 2 if won else 1

        async def rewarded():
            return (await self.ask("eyrie")).get("last_reward", {}).get("table") == table

        await eventually(rewarded, f"the reward for {table}")
        self._totals["Eyrie: battle rewards"] += 1

    async def spend_all_care(self):
        """More meals at once than there is care for, and than there is of that food."""
        food = next((each for each in +self.ledger.goods if each in NUMBERS.foods), None)
        meals = [food, food, *[None] * (self.ledger.care + 1)]
        await asyncio.gather(*(self.do("feed", dragon=self.dragon, food=each) for each in meals))

    async def _think(self):
        await asyncio.sleep(self._chance.uniform(0, self._think_ms()) / 1000)


async def _try(tab, type, **fields):
    try:
        return await tab.ask(type, **fields)
    except Refused as refused:
        if refused.code not in ("forbidden", "rate_limited"):
            raise
        return None


class Masters:
    """Inside `async with`, each lane has one clan after another. Leaving it lets the last end."""

    def __init__(self, hall, lanes, *, complain, totals=None, seed=0, think_ms=0):
        self._hall, self._lanes, self._complain = hall, lanes, complain
        self._seed, self._think_ms = seed, think_ms
        self.totals = Counter() if totals is None else totals
        self._numbers = itertools.count()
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
            chance = random.Random(f"{self._seed}:{next(self._numbers)}")
            pair = [Master(self._hall, chance, self._pause_ms, self.totals) for _ in range(2)]
            await self._live(*pair)
            await self._check(pair)
            await asyncio.gather(*(tab.close() for each in pair for tab in each.tabs))

    def _pause_ms(self):
        return 0 if self._ending else self._think_ms

    async def _live(self, host, guest):
        pair = host, guest
        await asyncio.gather(*(each.arrive() for each in pair))
        clan = (await host.ask("clan_create", name=fresh_name()))["clan"]
        await guest.ask("clan_join", clan=clan)
        for _ in range(_TRIPS):
            await asyncio.gather(*(each.explore() for each in pair))

        duel = {"game": "dragon-arena", "seats": 2, "options": {"format": "duel"}}
        table = (await host.ask("create", key=fresh_name(), clock=LONG_CLOCK, **duel))["table"]
        await guest.ask("join", table=table)
        await asyncio.gather(host.battle(table, 0), guest.battle(table, 1))

        gifts = [(each, goods) for each in pair for goods in list(+each.ledger.goods)[:2]]
        await asyncio.gather(*(each.do("hoard_give", goods=what, count=1) for each, what in gifts))
        # Both reach for each gift, so half of these must be refused.
        takes = (each.do("hoard_take", goods=what, count=1) for _, what in gifts for each in pair)
        self.totals["Eyrie: things taken from a hoard"] += sum(
            outcome is not None for outcome in await asyncio.gather(*takes)
        )
        await asyncio.gather(*(each.spend_all_care() for each in pair))

    async def _check(self, pair):
        problems = hoard_problems([each.ledger for each in pair], await pair[0].ask("hoard"))
        for each in pair:
            problems += each.ledger.problems(await each.ask("eyrie"))
            if each.ledger.care:
                problems.append(f"{each.ledger.care} care points are left after feeding all day")
        if problems:
            users = " and ".join(each.tabs[0].user["id"] for each in pair)
            self._complain("\n  ".join([f"the masters {users}:", *problems]))
        self.totals["Eyrie: masters checked"] += len(pair)
