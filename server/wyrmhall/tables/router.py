"""Takes an order to its table, on whichever node runs it. Every order goes through `submit`."""

import itertools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, overload

from wyrmhall.callbacks import wait_for_answer
from wyrmhall.cluster.base import is_of_first_release
from wyrmhall.match.answers import (
    Answer,
    InviteAnswer,
    OpenSeatsAnswer,
    RecapAnswer,
    RematchAnswer,
    SeatAnswer,
    SnapshotAnswer,
    StandingSheetAnswer,
)
from wyrmhall.tables.audience import Audience
from wyrmhall.tables.context import TableContext
from wyrmhall.tables.local import LocalTables
from wyrmhall.tables.mailbox import MAX_WAITING
from wyrmhall.tables.messages import RelayedAnswer, RelayedOrder
from wyrmhall.tables.orders import (
    Call,
    EndTable,
    GetRecap,
    GetSnapshot,
    Order,
    node_full,
    reloading,
    suspended,
)
from wyrmhall.tables.remote import RemoteTables
from wyrmhall.tables.rows import StoredTable
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics import play, rematches, seating
from wyrmhall_protocol.topics.standing import GetStanding, SetStanding


class Router:
    def __init__(self, context: TableContext, audience: Audience) -> None:
        self._background = context.background
        self._cluster = context.cluster
        self._rows = context.rows
        self._health, self._peers = context.health, context.peers
        self.local = LocalTables(context, audience)
        self._remote = RemoteTables(context, audience)
        self._claiming: dict[str, list[Call]] = {}
        """The calls that wait while we find out who owns their table."""
        self._opening: dict[str, list[Call]] = {}
        self._turns = itertools.count()
        self._cluster.subscribe(RelayedOrder, self._receive)

    def submit(self, call: Call) -> None:
        """Calls for one table reach it in the order in which they were submitted."""
        table = call.order.table
        if self._health.stopping or not self._health.serving:
            call.on_answer(self._health.refusal())
        elif (actor := self.local.actors.get(table)) is not None:
            actor.submit(call)
        elif (waiting := self._claiming.get(table, self._opening.get(table))) is not None:
            if len(waiting) < MAX_WAITING:
                waiting.append(call)
            else:
                call.on_answer(reloading())
        elif call.from_node is None and (owner := self._remote.owners.get(table)):
            self._remote.send(owner, call)
        else:
            self._claiming[table] = [call]
            self._background.spawn(self._claim(table, None))

    @overload
    async def ask(self, user: User | None, order: GetSnapshot) -> SnapshotAnswer: ...
    @overload
    async def ask(self, user: User, order: GetRecap) -> RecapAnswer: ...
    @overload
    async def ask(self, user: User, order: play.Join) -> SeatAnswer: ...
    @overload
    async def ask(self, user: User, order: rematches.Rematch) -> RematchAnswer: ...
    @overload
    async def ask(self, user: User, order: seating.MayJoin) -> OpenSeatsAnswer: ...
    @overload
    async def ask(self, user: User, order: seating.GetInvite) -> InviteAnswer: ...
    @overload
    async def ask(self, user: User, order: GetStanding | SetStanding) -> StandingSheetAnswer: ...
    @overload
    async def ask(self, user: User | None, order: Order) -> Answer: ...

    async def ask(self, user: User | None, order: Order) -> Any:
        """Submit an order and wait for its answer. A refusal is raised."""
        return await wait_for_answer(lambda on_answer: self.submit(Call(user, order, on_answer)))

    def _receive(self, message: RelayedOrder) -> None:
        def relay_back(answer: Answer | Refusal) -> None:
            reply = RelayedAnswer(message.call)
            if isinstance(answer, Refusal):
                reply.refusal = (answer.code, answer.message)
                reply.moved = message.order.table not in self.local.actors
            else:
                reply.body = answer
            self._cluster.send(message.sender, reply)

        self.submit(Call(message.user, message.order, relay_back, message.sender))

    @property
    def has_room(self) -> bool:
        """Whether this node can serve, and it or another can take one more table."""
        return self._health.serving and (not self.local.full or bool(self._peers.with_room()))

    @contextmanager
    def opening(self, table: str) -> Iterator[None]:
        """Calls wait until a new table is adopted, or they would load it as an orphan."""
        self._opening[table] = []
        try:
            yield
        finally:
            for call in self._opening.pop(table):
                self.submit(call)

    def adopt(self, new: StoredTable, *, anywhere: bool) -> None:
        """Run a table that this node has just stored: here, or on each node in turn."""
        if self.reaches(new.id) or self._health.stopping:
            return
        node = self._next_node(or_here=not self.local.full) if anywhere or self.local.full else None
        if node is None or node == self._cluster.node:
            self._claiming[new.id] = []
            self._background.spawn(self._claim(new.id, new))
        else:
            self._remote.owners[new.id] = node
            self.submit(Call(None, GetSnapshot(new.id), lambda _: None))

    def _next_node(self, *, or_here: bool) -> str | None:
        """A node of 0.1.0 is the last choice, since it may lack the table's rules."""
        nodes = self._peers.with_room() + [self._cluster.node] * or_here
        nodes = [node for node in nodes if not is_of_first_release(node)] or nodes
        return nodes[next(self._turns) % len(nodes)] if nodes else None

    async def _claim(self, table: str, new: StoredTable | None) -> None:
        """Take a table's lease or learn who holds it, and pass on the calls that waited."""
        try:
            owner = await self._cluster.claim(table)
            if owner == self._cluster.node and (refuse := self._reason_to_decline(table)):
                self._cluster.release(table)
                owner = await self._leave_to_another(table, refuse)
        except Refusal as refusal:
            for call in self._claiming.pop(table):
                call.on_answer(refusal)
            return
        if owner != self._cluster.node:
            self._remote.owners[table] = owner
        else:
            if former := self._remote.owners.get(table):
                self._remote.forget(table, former)
            self.local.start(table, new)
        for call in self._claiming.pop(table):
            if call.from_node is None or owner == self._cluster.node:
                self.submit(call)
            else:
                # An order is relayed only once. Its sender looks for the owner again.
                call.on_answer(reloading())

    def _reason_to_decline(self, table: str) -> Callable[[], Refusal] | None:
        if self._health.stopping or not self._health.serving:
            return self._health.refusal
        if any(type(call.order) is EndTable for call in self._claiming[table]):
            return None
        if unplayable := self.local.unplayable.get(table):
            return partial(suspended, unplayable[0])
        return node_full if self.local.full else None

    async def _leave_to_another(self, table: str, refuse: Callable[[], Refusal]) -> str:
        """The node to ask instead. It claims the table when it gets the first order."""
        calls = self._claiming[table]
        if all(call.from_node is not None for call in calls):
            raise refuse()
        if (node := self._next_node(or_here=False)) is None:
            if refuse is node_full and (user := calls[0].user) is not None:
                await self._rows.stop_clocks(table, user["id"])
            raise refuse()
        await self._cluster.flush()
        return node

    def reaches(self, table: str) -> bool:
        """Whether the table's updates should be arriving at this node."""
        return table in self.local.actors or table in self._remote.owners or table in self._claiming

    def is_run_by_first_release(self, table: str) -> bool:
        """Such a node drops the orders that were added since."""
        return is_of_first_release(self._remote.owners.get(table, self._cluster.node))

    async def tick(self) -> None:
        self._peers.tick()
        self._remote.tick()
        await self.local.tick()

    async def close(self, timeout: float) -> None:
        """Give up every table: store the entries in flight, and refuse the other orders."""
        await self.local.close(timeout)
        self._remote.forget_all()
