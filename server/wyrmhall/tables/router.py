"""Takes an order to its table, on whichever node runs it. Every order goes through `submit`."""

from typing import Any, overload

from wyrmhall.callbacks import wait_for_answer
from wyrmhall.match.answers import Answer, RematchAnswer, SeatAnswer, SnapshotAnswer
from wyrmhall.tables.actor import MAX_WAITING
from wyrmhall.tables.audience import Audience
from wyrmhall.tables.context import TableContext
from wyrmhall.tables.local import LocalTables
from wyrmhall.tables.messages import RelayedAnswer, RelayedOrder
from wyrmhall.tables.orders import Call, GetSnapshot, Order, node_full, reloading
from wyrmhall.tables.remote import RemoteTables
from wyrmhall.tables.rows import StoredTable
from wyrmhall.trouble import unavailable
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics import play, rematches


class Router:
    def __init__(self, context: TableContext, audience: Audience) -> None:
        self._background = context.background
        self._cluster = context.cluster
        self.local = LocalTables(context, audience)
        self._remote = RemoteTables(context, audience)
        self._claiming: dict[str, list[Call]] = {}
        """The calls that wait while we find out who owns their table."""
        self._closed = False
        self._cluster.subscribe(RelayedOrder, self._receive)

    def submit(self, call: Call) -> None:
        """Calls for one table reach it in the order in which they were submitted."""
        table = call.order.table
        if self._closed or not self._cluster.connected():
            call.on_answer(unavailable("redis", "this node cannot run tables now; try again"))
        elif (actor := self.local.actors.get(table)) is not None:
            actor.submit(call)
        elif (waiting := self._claiming.get(table)) is not None:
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
    async def ask(self, user: User, order: play.Join) -> SeatAnswer: ...
    @overload
    async def ask(self, user: User, order: rematches.Rematch) -> RematchAnswer: ...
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

    def adopt(self, new: StoredTable) -> None:
        """Run a table that this node has just stored, without reading it back."""
        if not (new.id in self.local.actors or new.id in self._claiming or self._closed):
            self._claiming[new.id] = []
            self._background.spawn(self._claim(new.id, new))

    async def _claim(self, table: str, new: StoredTable | None) -> None:
        """Take a table's lease or learn who holds it, and pass on the calls that waited."""
        try:
            owner = await self._cluster.claim(table)
            if owner == self._cluster.node and (self._closed or self.local.full):
                self._cluster.release(table)
                raise node_full()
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

    def reaches(self, table: str) -> bool:
        """Whether the table's updates should be arriving at this node."""
        return table in self.local.actors or table in self._remote.owners or table in self._claiming

    def tick(self) -> None:
        self.local.tick()
        self._remote.tick()

    async def close(self, timeout: float) -> None:
        """Give up every table: store the entries in flight, and take no more orders."""
        self._closed = True
        await self.local.close(timeout)
        self._remote.forget_all()
