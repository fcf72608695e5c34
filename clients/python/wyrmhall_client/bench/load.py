"""Tables that play random legal moves, match after match."""

import asyncio
import random
import time
from collections import Counter
from collections.abc import Callable, Coroutine, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

from msgspec import UNSET

from wyrmhall_client import errors
from wyrmhall_client.address import Address
from wyrmhall_client.bench.figures import Figures
from wyrmhall_client.bench.wire import Frame, Prompt, Wire

CONNECTING_AT_ONCE = 64
RETRY_AFTER = 0.1
WIND_DOWN = 10.0

now = time.perf_counter


@dataclass(frozen=True, slots=True)
class Plan:
    address: Address
    game: str
    seats: int
    options: dict[str, Any]
    tables: int
    spectators: int
    think: float
    rate: float | None
    pass_code: str | None = None


class Load:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.figures = Figures()
        self.errors: Counter[str] = Counter()
        self.running = False
        self.tables = [LoadedTable(self) for _ in range(plan.tables)]
        self.wires: list[Wire] = []
        self._door = asyncio.Semaphore(CONNECTING_AT_ONCE)
        self._tasks: list[asyncio.Task[None]] = []

    async def connect(self) -> Wire:
        async with self._door:
            wire = await Wire.open(self.plan.address)
            self.wires.append(wire)
            await wire.ask("hello", name="Bench", pass_code=self.plan.pass_code)
        return wire

    async def prepare(self) -> None:
        """Connect everyone and deal every table. The first failure ends the run."""
        await _all(table.connect() for table in self.tables)
        await _all(table.deal() for table in self.tables)

    def start(self) -> None:
        self.running = True
        began, rate = now(), self.plan.rate
        for index, table in enumerate(self.tables):
            table.slot = began + index / rate if rate else began
            self._tasks.append(asyncio.create_task(table.run()))

    def overdue(self) -> int:
        """At a fixed rate, the moves whose time has come and that have not been sent."""
        if not self.plan.rate:
            return 0
        interval = self.plan.tables / self.plan.rate
        return sum(max(0, int((now() - table.slot) / interval)) for table in self.tables)

    async def close(self) -> None:
        """Resign what is unfinished, so that the server is left with no running table."""
        self.running = False
        for task in self._tasks:
            task.cancel()
        leaving = [asyncio.create_task(table.leave()) for table in self.tables]
        await asyncio.wait(leaving, timeout=WIND_DOWN)
        for task in leaving:
            task.cancel()
        await asyncio.gather(*self._tasks, *leaving, return_exceptions=True)
        if unanswered := sum(table.unanswered for table in self.tables):
            self.errors["unanswered"] += unanswered
        for wire in self.wires:
            wire.close()
        await asyncio.sleep(0)


async def _all(works: Iterable[Coroutine[Any, Any, Any]]) -> list[Any]:
    """Like `gather`, but the first failure cancels the rest."""
    try:
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(work) for work in works]
    except ExceptionGroup as failures:
        raise failures.exceptions[0] from None
    return [task.result() for task in tasks]


@dataclass(slots=True)
class Player:
    wire: Wire
    seq: int = 0
    heard_at: float = 0.0
    prompt: Prompt | None = None


class LoadedTable:
    """Plays one move at a time, from when it is due until every seat has received its patch."""

    def __init__(self, load: Load) -> None:
        self.load, self.plan = load, load.plan
        self.slot = 0.0
        """At a fixed rate, when the next move is due."""
        self.unanswered = False
        self._players: list[Player] = []
        self._spectators: list[Wire] = []
        self._id: str | None = None
        self._over = asyncio.Event()
        self._broken = self._busy = self._dealt = self._ending = False
        self._mover = self._stored = 0
        self._intended = 0.0
        self._intended_by_seq: dict[int, float] = {}
        self._later: Callable[..., object] = asyncio.get_running_loop().call_later

    async def connect(self) -> None:
        seats = self.plan.seats
        wires = await _all(self.load.connect() for _ in range(seats + self.plan.spectators))
        self._players, self._spectators = [Player(wire) for wire in wires[:seats]], wires[seats:]
        for player in self._players:
            player.wire.on_frame = partial(self._heard, player)
            player.wire.on_lost = self._lost
        for wire in self._spectators:
            wire.on_frame = self._seen
            wire.on_lost = lambda: self.load.errors.update(["disconnected"])

    async def deal(self) -> None:
        plan, (host, *guests) = self.plan, self._players
        self._id, self._intended_by_seq, self._ending = None, {}, False
        self._over.clear()
        for player in self._players:
            player.seq, player.prompt = 0, None
        made = await host.wire.ask(
            "create", game=plan.game, seats=plan.seats, options=plan.options, private=True
        )
        self._id = table = made.table
        # A lost spectator is already counted as an error, and the match does not need it.
        watching = [wire.ask("watch", table=table) for wire in self._spectators]
        for failure in await asyncio.gather(*watching, return_exceptions=True):
            if isinstance(failure, errors.Refused):
                raise failure
        for guest in guests:
            await guest.wire.ask("join", table=table, invite=made.invite)
        self._dealt = True

    async def run(self) -> None:
        while not self._broken:
            try:
                if not self._dealt:
                    await self.leave()
                    await self.deal()
                self._advance()
                await self._over.wait()
                self._dealt = self._busy = False
            except errors.Refused as error:
                self.load.errors[error.code] += 1
                await asyncio.sleep(RETRY_AFTER)
            except errors.Interrupted:
                self.unanswered = not self._broken
                return

    async def leave(self) -> None:
        if self._id is None or self._broken:
            return
        for player in self._players:
            if not self._ending and player.seq:
                await player.wire.ask("resign", table=self._id)
        for wire in (*(player.wire for player in self._players), *self._spectators):
            wire.tell("unwatch", table=self._id)
        self._id = None

    def _heard(self, player: Player, frame: Frame) -> None:
        kind = frame.type
        if kind == "patch" or kind == "snapshot":
            # The host's first snapshot comes before the `ok` that names the table.
            if frame.table != self._id and (self._id or kind == "patch"):
                return
            player.seq, player.heard_at = frame.seq, now()
            if frame.prompt is not UNSET:
                player.prompt = frame.prompt
            if frame.public is not None and frame.public.status in ("finished", "aborted"):
                self._ending = True
        elif kind == "ok":
            self.unanswered, self._stored = False, frame.seq
            self.load.figures.to_ok.add(now() - self._intended)
        elif kind == "error":
            self.unanswered = False
            self.load.errors[frame.code] += 1
            self._later(RETRY_AFTER, self._send)
            return
        else:
            return
        self._advance()

    def _advance(self) -> None:
        """Count the current move once every seat has its patch, then schedule the next."""
        players, figures = self._players, self.load.figures
        if self._busy:
            stored = self._stored
            if not stored or any(player.seq < stored for player in players):
                return
            opponent = players[(self._mover + 1) % len(players)]
            figures.moves += 1
            figures.to_opponent.add(opponent.heard_at - self._intended)
            self._busy = False
        if self._ending:
            figures.matches += not self._over.is_set()
            self._over.set()
        elif self._dealt and self.load.running and any(player.prompt for player in players):
            self._busy, self._stored, moment = True, 0, now()
            if self.plan.rate:
                self._intended = self.slot
                self.slot += self.plan.tables / self.plan.rate
            else:
                self._intended = moment + self.plan.think * (0.5 + random.random())
            if self._intended > moment:
                self._later(self._intended - moment, self._send)
            else:
                self._send()

    def _send(self) -> None:
        if not self.load.running:
            return
        # A timer may fire a little early, which must not reduce the measured latency.
        self._intended = min(self._intended, now())
        for seat, player in enumerate(self._players):
            if prompt := player.prompt:
                self._mover, self.unanswered = seat, True
                self._intended_by_seq[player.seq + 1] = self._intended
                move = random.choice(prompt.moves)
                player.wire.send({"type": "move", "table": self._id, "n": prompt.n, "move": move})
                return
        self._busy = False
        self._advance()

    def _seen(self, frame: Frame) -> None:
        if frame.type == "patch":
            self.load.figures.spectator_frames += 1
            if frame.table == self._id and (intended := self._intended_by_seq.get(frame.seq)):
                self.load.figures.to_spectator.add(now() - intended)

    def _lost(self) -> None:
        self.load.errors["disconnected"] += 1
        self._broken = True
        self._over.set()
