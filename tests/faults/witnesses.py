"""A few users who are placed before each fault, to check and time what it does to them."""

import asyncio
import itertools

from websockets.exceptions import InvalidStatus

from tests.faults.client import Client, next_move, now_ms, seat_pair
from tests.faults.crowd import LONG_CLOCK
from tests.faults.hall import eventually, journal
from tests.support.wire import Refused, Wire

_DESERTED_CLOCK = {"turn_ms": 20_000, "bank_ms": 0}
_ROUNDS = itertools.cycle(range(10, 100))


class Witnesses:
    """`near` and `idle` are on the victim, and `far` is on another node.

    The victim runs two tables. At one, `far` is to move. The other has a running clock, and is
    watched only from the victim. `near` and `far` have also been matched, and are not ready yet.
    """

    def __init__(self, rig, report, victim, others):
        self.victim, self.others = victim, others
        self._rig, self._hall, self._report = rig, rig.hall, report
        self.fault = self.began = None

    async def take_places(self):
        began = now_ms()
        self._queued, (self._near, self._far) = await self._match(self.victim, self.others[0])
        self._report.note("between faults: two newcomers connect and are matched", began)
        self._idle, pair = Client(self._hall, self.victim), [self._near, self._far]
        self._deserted = await seat_pair(self._near, self._idle, clock=_DESERTED_CLOCK)
        self._table = await seat_pair(*pair, clock=LONG_CLOCK)
        player, self._request = await next_move(pair, self._table)
        while player is self._near:
            await player.ask("move", **self._request)
            player, self._request = await next_move(pair, self._table)
        self._sockets = self._far.sockets

    def begin(self, fault):
        """Times are noted under this name, and from now."""
        self.fault, self.began = fault, now_ms()

    def note(self, what, until=None):
        self._report.note(f"{self.fault}: {what}", self.began, until)

    async def move(self, what="a move is confirmed at its table"):
        seq = (await self._far.ask("move", **self._request))["seq"]
        self.note(what)
        await self._far.view(self._table, lambda view: view.seq >= seq)

    def kept_socket(self):
        wire = self._far.wire
        assert self._far.sockets == self._sockets and wire and wire.socket.close_code is None, (
            "a client was sent away from a node that was no worse off than the others"
        )

    async def get_ready(self):
        """The ready check must wait for players whom the fault keeps from answering it."""
        for player in (self._near, self._far):
            # On a socket of its own, since a client does one thing at a time.
            twin = Client(self._hall, player.node, player.token)
            try:
                await twin.ask("ready", table=self._queued)
            except Refused as refused:
                raise AssertionError(f"not ready: table {self._queued}: {refused}") from None
            await twin.close()

    async def user_goes_offline(self):
        asker = Client(self._hall, self.others[0])

        async def offline():
            return not (await asker.ask("online", users=[self._idle.user["id"]]))["online"]

        await eventually(offline, "the lost node's user to go")
        self.note("its user is offline")
        await asker.close()

    async def deserted_table_is_taken_over(self):
        """Read from the database, since asking a node would wake the table."""

        async def takeover():
            entries = await asyncio.to_thread(journal, self._rig.database_url, self._deserted)
            return [each["at"] for each in entries if each["kind"] == "takeover"]

        taken_at = (await eventually(takeover, f"a takeover of table {self._deserted}"))[0]
        if taken_at >= self.began:
            self.note("its unwatched table is taken over", taken_at)

    async def sent_away(self):
        try:
            code = await self._idle.wire.closed()
        except TimeoutError:
            raise AssertionError("a node that cannot serve kept its client") from None
        assert code == 1012, f"a node that cannot serve closed a socket with {code}"
        self.note("its clients are sent away")
        status = await handshake_status(self.victim)
        assert status == 503, f"a node that cannot serve answered a handshake with {status}"

    async def cause_is_named(self, causes):
        await self._hall.reports(self.victim, causes)
        self.note("/readyz names the cause")

    async def newcomers_are_matched(self):
        table, pair = await self._match(self.others[0], self.others[-1])
        self.note("two newcomers on other nodes are matched")
        for player in pair:
            await player.ask("ready", table=table)
        await pair[0].ask("resign", table=table)
        await asyncio.gather(*(player.close() for player in pair))

    async def _match(self, *nodes):
        while True:
            # Options of their own keep them apart from any ticket that a fault left behind.
            queue = {"game": "hero-realms", "seats": 2, "options": {"max_rounds": next(_ROUNDS)}}
            pair = [Client(self._hall, node) for node in nodes]
            await asyncio.gather(*(player.ask("queue", **queue) for player in pair))
            try:
                first, second = [await player.wire.push("matched") for player in pair]
            except TimeoutError:
                raise AssertionError("gave up waiting for two newcomers to be matched") from None
            except ConnectionError:
                first = None
            if first and [player.node for player in pair] == list(nodes):
                assert first["table"] == second["table"] and first["seat"] != second["seat"]
                return first["table"], pair
            self._report.checked["newcomers who lost a socket in the queue"] += 1
            await asyncio.gather(*(player.close() for player in pair))

    async def leave(self):
        view = await self._far.view(self._queued, lambda view: view.status != "waiting")
        assert view.status == "playing", f"not ready: table {self._queued} is {view.status}"
        await asyncio.gather(
            self._far.ask("resign", table=self._table),
            self._near.ask("resign", table=self._queued),
            self._idle.ask("resign", table=self._deserted),
        )
        await asyncio.gather(*(each.close() for each in (self._near, self._far, self._idle)))


async def handshake_status(node):
    try:
        wire = await Wire.open(node.ws_url, open_timeout=None)
    except InvalidStatus as refusal:
        return refusal.response.status_code
    await wire.close()
    return 101
