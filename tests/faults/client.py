"""A client that reconnects and resends, and notes all that it is shown."""

import asyncio
import contextlib
import time
from collections import defaultdict
from datetime import datetime
from typing import NamedTuple

from websockets.exceptions import ConnectionClosed, WebSocketException

from tests.faults.hall import PATIENCE
from tests.support.accounts import PASSWORD, fresh_name
from tests.support.wire import Refused, Wire
from wyrmhall.features.ratings.fairness import LEAVER_MOVES

_RETRY_SECONDS = 0.1
_FIRST_HANDSHAKE_SECONDS = 10
"""Patient, because a test chooses a client's first node."""
_HANDSHAKE_SECONDS = 1


class Sight(NamedTuple):
    """A table as one viewer held it at `at`, in epoch milliseconds."""

    seq: int
    seat: int | None
    public: dict
    private: dict | None
    prompt: dict | None
    at: int


def now_ms():
    return time.time_ns() // 1_000_000


def time_of_day(at):
    """Epoch milliseconds, as the nodes' logs show them."""
    return "never" if at is None else f"{datetime.fromtimestamp(at / 1000):%T.%f}"[:-3]


class _NotingWire(Wire):
    sights = None

    def _take(self, message):
        super()._take(message)
        if message["type"] in ("snapshot", "patch"):
            view = self.views[message["table"]]
            sight = Sight(view.seq, view.seat, view.public, view.private, view.prompt, now_ms())
            self.sights[message["table"]].append(sight)


class Client:
    """It stays on a socket until that closes, and then tries nodes as a round-robin balancer would.

    It watches again only on a new socket, so a push that the server loses leaves it stuck.
    """

    def __init__(self, hall, node, token=None):
        self.hall, self.node, self.token = hall, node, token
        self.wire = self.user = None
        self.sights = defaultdict(list)
        self.sockets = self.resends = 0
        self.route = []
        """Where and when each socket was opened."""
        self._handshake_seconds = _FIRST_HANDSHAKE_SECONDS
        self._greeting = asyncio.Lock()
        """Requests that are made at once share one new socket."""
        hall.clients.add(self)

    async def connect(self):
        await self.ask("ping")
        return self

    async def register(self):
        try:
            await self.ask("register", name=fresh_name(), password=PASSWORD)
        except Refused as refused:
            # An `unavailable` may have been stored all the same.
            assert self.resends and "registered already" in refused.message, refused
        return self

    async def ask(self, type, **fields):
        """Send a request until it gets an answer other than `unavailable`."""
        return await self._persist(lambda wire: wire.ask(type, **fields), f"an answer to {type}")

    async def view(self, table, condition=lambda view: True):
        async def look(wire):
            if table not in wire.views:
                await wire.ask("watch", table=table)
            return await wire.view(table, condition)

        return await self._persist(look, f"news of table {table}")

    async def keep_watching(self, table, condition, seconds):
        """As `view`, but it sends `watch` every so many seconds, which shows that it is there."""

        async def look(wire):
            while True:
                await wire.ask("watch", table=table)
                with contextlib.suppress(TimeoutError):
                    return await asyncio.wait_for(wire.view(table, condition), seconds)

        return await self._persist(look, f"a timeout at table {table}")

    async def _persist(self, attempt, what):
        try:
            async with asyncio.timeout(PATIENCE):
                while True:
                    try:
                        async with self._greeting:
                            wire = await self._greeted()
                        if wire:
                            return await attempt(wire)
                    except Refused as refused:
                        if refused.code != "unavailable":
                            raise
                        self.resends += 1
                    except (ConnectionError, ConnectionClosed):
                        self.resends += 1
                        await self._hang_up()
                        self._move_on()
                    await asyncio.sleep(_RETRY_SECONDS)
        except TimeoutError:
            raise AssertionError(f"gave up waiting for {what} on {self.node.url}") from None

    async def _greeted(self):
        if self.wire is None:
            try:
                self.wire = await _NotingWire.open(
                    self.node.ws_url, ping_interval=None, open_timeout=self._handshake_seconds
                )
            except (OSError, EOFError, WebSocketException):
                self._move_on()
                return None
            self.wire.sights = self.sights
            self.sockets += 1
            self.route.append(f"{self.node.folder.name} at {time_of_day(now_ms())}")
        wire = self.wire
        if wire.user is None:
            await wire.hello(token=self.token)
            self.user, self.token = wire.user, wire.token
        return wire

    def _move_on(self):
        self.node, self._handshake_seconds = next(self.hall.rotation), _HANDSHAKE_SECONDS

    def cut(self):
        """Lose the socket without a word, with whatever it has in flight."""
        if self.wire is not None:
            self.wire.socket.transport.abort()

    async def _hang_up(self):
        self.cut()
        wire, self.wire = self.wire, None
        if wire is not None:
            await wire.close()

    async def close(self):
        self.hall.clients.discard(self)
        await self._hang_up()


class NewClient(Client):
    """It passes over the nodes of the release, which know no tournaments and no Eyrie."""

    async def _greeted(self):
        wire = await super()._greeted()
        if wire is None or "tournament_join" in wire.welcome["server"]["features"]:
            return wire
        await self._hang_up()
        self._move_on()
        return None


@contextlib.contextmanager
def unless(*codes):
    try:
        yield
    except Refused as refused:
        if refused.code not in codes:
            raise


async def seat_pair(first, second, **fields):
    """Start a game of Dragonheart, and return its id."""
    request = {"game": "dragonheart", "seats": 2, "key": fresh_name()} | fields
    table = (await first.ask("create", **request))["table"]
    await second.ask("join", table=table)
    return table


async def next_move(players, table):
    """The player who is to move, and the request for their default move."""
    views = [await each.view(table, lambda view: view.status == "playing") for each in players]
    seat = max(views, key=lambda view: view.seq).public["to_move"][0]
    newest = max(view.seq for view in views)
    prompt = (await players[seat].view(table, lambda view: view.seq >= newest)).prompt
    return players[seat], {"table": table, "n": prompt["n"], "move": prompt["moves"][0]}


async def play_until_it_counts(players, table):
    """Play enough of a rated game that a resignation is rated."""
    made = dict.fromkeys(players, 0)
    while min(made.values()) < LEAVER_MOVES:
        player, request = await next_move(players, table)
        seq = (await player.ask("move", **request))["seq"]
        await player.view(table, lambda view, seq=seq: view.seq >= seq)
        made[player] += 1
