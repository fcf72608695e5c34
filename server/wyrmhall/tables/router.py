"""A gateway's way to any table: straight to its actor here, or over the relay to its owner."""

import asyncio
import itertools
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from wyrmhall.background import settle
from wyrmhall.cluster.messages import Answered, Follow, Heads, Look, Order, Relayed, Update
from wyrmhall.store.matches import Record
from wyrmhall.tables.actor import MAX_WAITING, Actor, moving
from wyrmhall.tables.host import Audience, Host
from wyrmhall.tables.services import Answer, Done, Services
from wyrmhall_protocol import requests
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.errors import Refusal

_HINT_PATIENCE = 5


class Call(NamedTuple):
    user: User | None
    order: Order
    done: Done
    origin: Relayed | None = None


@dataclass(slots=True)
class Sent:
    table: str
    owner: str
    done: Done
    expires: float


class Router:
    def __init__(self, services: Services, audience: Audience) -> None:
        self._services = services
        self._cluster = cluster = services.cluster
        self._audience = audience
        self.host = Host(services, audience)
        self._owners: dict[str, str] = {}
        self._claiming: dict[str, list[Call]] = {}
        self._sent: dict[int, Sent] = {}
        self._numbers = itertools.count()
        self._closed = False
        cluster.subscribe(Relayed, self._relayed)
        cluster.subscribe(Answered, self._answered)
        cluster.subscribe(Heads, self._heads)
        cluster.subscribe(Update, audience.update)
        cluster.on_gone.append(lambda gone: self._forget(gone.__contains__))
        cluster.on_lapse.append(lambda: self._forget(lambda _: True))

    def call(self, user: User | None, order: Order, done: Done) -> None:
        """Calls for one table reach it in the order in which they were made."""
        actor = self.host.actors.get(order.table)
        if actor is not None and self._cluster.sure():
            actor.submit(user, order, done)
        else:
            self._route(Call(user, order, done))

    async def ask(self, user: User | None, order: Order) -> dict[str, Any]:
        answered: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        self.call(user, order, settle(answered))
        if isinstance(answer := await answered, Refusal):
            raise Refusal(answer.code, answer.message)
        return answer

    def reaches(self, table: str) -> bool:
        """Whether the table's updates should be arriving here."""
        return table in self.host.actors or table in self._owners or table in self._claiming

    def adopt(self, record: Record) -> None:
        """Run a table that was stored a moment ago, without reading it back."""
        known = record.id in self.host.actors or record.id in self._claiming
        if not (known or self._closed):
            self._claiming[record.id] = []
            self._services.background.spawn(self._claim(record.id, record))

    def _route(self, call: Call) -> None:
        table = call.order.table
        if self._closed or not self._cluster.sure():
            call.done(Refusal("unavailable", "this node cannot run tables now; try again"))
        elif (waiting := self._claiming.get(table)) is not None:
            if len(waiting) < MAX_WAITING:
                waiting.append(call)
            else:
                call.done(moving())
        elif (actor := self.host.actors.get(table)) is not None:
            self._hand_to(actor, call)
        elif call.origin is None and (owner := self._owners.get(table)):
            self._send(owner, call)
        else:
            self._claiming[table] = [call]
            self._services.background.spawn(self._claim(table, None))

    async def _claim(self, table: str, fresh: Record | None) -> None:
        try:
            owner = await self._cluster.claim(table)
            if owner == self._cluster.node and (self._closed or self.host.full):
                self._cluster.release(table)
                raise Refusal("unavailable", "this node can take no more tables; try again later")
        except Refusal as refusal:
            for call in self._claiming.pop(table):
                call.done(refusal)
            return
        calls = self._claiming.pop(table)
        if owner == self._cluster.node:
            if self._owners.pop(table, None):
                self._audience.lost(table)
            actor = self.host.start(table, fresh)
            for call in calls:
                self._hand_to(actor, call)
            return
        self._owners[table] = owner
        for call in calls:
            if call.origin is None:
                self._send(owner, call)
            else:
                call.done(moving())

    @staticmethod
    def _hand_to(actor: Actor, call: Call) -> None:
        if call.origin is not None and isinstance(call.order, Look):
            actor.followers[call.origin.sender] = time.monotonic()
        actor.submit(call.user, call.order, call.done)

    def _send(self, owner: str, call: Call) -> None:
        number, patience = next(self._numbers), self._services.settings.store_timeout_ms / 1000
        if isinstance(call.order, requests.Hint):
            patience *= _HINT_PATIENCE
        self._sent[number] = Sent(call.order.table, owner, call.done, time.monotonic() + patience)
        self._cluster.send(owner, Relayed(self._cluster.node, number, call.user, call.order))

    def _relayed(self, message: Relayed) -> None:
        def done(answer: Answer) -> None:
            reply = Answered(message.call)
            if isinstance(answer, Refusal):
                reply.refusal = (answer.code, answer.message)
                reply.moved = message.order.table not in self.host.actors
            else:
                reply.body = answer
            self._cluster.send(message.sender, reply)

        self._route(Call(message.user, message.order, done, message))

    def _answered(self, message: Answered) -> None:
        if (sent := self._sent.pop(message.call, None)) is None:
            return
        if message.moved:
            self._drop_route(sent.table, sent.owner)
        sent.done(Refusal(*message.refusal) if message.refusal else message.body or {})

    def _heads(self, message: Heads) -> None:
        for table, heads in message.tables.items():
            if heads is None:
                self._drop_route(table, message.sender)
            else:
                self._audience.check(table, heads)

    def _drop_route(self, table: str, owner: str) -> None:
        if self._owners.get(table) == owner:
            del self._owners[table]
            self._audience.lost(table)

    def _forget(self, is_gone: Callable[[str], bool]) -> None:
        for table, owner in list(self._owners.items()):
            if is_gone(owner):
                self._drop_route(table, owner)
        self._give_up(lambda sent: is_gone(sent.owner))

    def _give_up(self, hopeless: Callable[[Sent], bool]) -> None:
        for number in [number for number, sent in self._sent.items() if hopeless(sent)]:
            sent = self._sent.pop(number)
            self._drop_route(sent.table, sent.owner)
            sent.done(Refusal("unavailable", "the table's node did not answer; try again"))

    def tick(self) -> None:
        """Renew this node's subscriptions, one message for each owner."""
        self.host.tick()
        now = time.monotonic()
        self._give_up(lambda sent: sent.expires < now)
        self._forget(lambda node: node not in self._cluster.nodes)
        asked = {sent.table for sent in self._sent.values()}
        followed = defaultdict(list)
        for table, owner in list(self._owners.items()):
            if self._audience.follows(table):
                followed[owner].append(table)
            elif table not in asked:
                del self._owners[table]
        for owner, tables in followed.items():
            self._cluster.send(owner, Follow(self._cluster.node, tables))

    async def close(self, timeout: float) -> None:
        """Hand every table over: store what is in flight, and take no more."""
        self._closed = True
        await self.host.close(timeout)
        self._forget(lambda _: True)
