"""The tables that other nodes run: sending them orders, and following their updates."""

import itertools
from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

import msgspec

from wyrmhall.match.answers import Answer
from wyrmhall.match.views import Update
from wyrmhall.tables.audience import Audience
from wyrmhall.tables.context import TableContext
from wyrmhall.tables.messages import LatestSeqs, RelayedAnswer, RelayedOrder
from wyrmhall.tables.orders import ANSWERS, Call
from wyrmhall.trouble import unavailable
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics import play

_HINT_PATIENCE = 5
"""A hint may take this many times as long as another order."""


class _Unanswered(NamedTuple):
    call: Call
    owner: str
    expires_at: float


class RemoteTables:
    def __init__(self, context: TableContext, audience: Audience) -> None:
        self._context = context
        self._cluster = cluster = context.cluster
        self._audience = audience
        self.owners: dict[str, str] = {}
        """The node that was last known to run each table."""
        self._unanswered: dict[int, _Unanswered] = {}
        self._numbers = itertools.count()
        cluster.subscribe(RelayedAnswer, self._answered)
        cluster.subscribe(Update, audience.update)
        cluster.subscribe(LatestSeqs, self._compare_seqs)
        cluster.on_nodes_gone.append(lambda gone: self._forget_nodes(gone.__contains__))
        context.health.on_failure.append(self.forget_all)

    def send(self, owner: str, call: Call) -> None:
        number, patience = next(self._numbers), self._context.settings.store_timeout_ms / 1000
        if isinstance(call.order, play.Hint):
            patience *= _HINT_PATIENCE
        expires_at = self._context.clock.monotonic() + patience
        self._unanswered[number] = _Unanswered(call, owner, expires_at)
        self._cluster.send(owner, RelayedOrder(self._cluster.node, number, call.user, call.order))

    def _answered(self, message: RelayedAnswer) -> None:
        if (sent := self._unanswered.pop(message.call, None)) is None:
            return
        call = sent.call
        if message.moved:
            self.forget(call.order.table, sent.owner)
        if message.refusal:
            call.on_answer(Refusal(*message.refusal))
        else:
            call.on_answer(msgspec.convert(message.body, ANSWERS.get(type(call.order), Answer)))

    def _compare_seqs(self, message: LatestSeqs) -> None:
        self._context.peers.answered(message)
        for table, latest in message.tables.items():
            if latest is None:
                self.forget(table, message.sender)
            else:
                self._audience.catch_up(table, latest)

    def forget(self, table: str, owner: str) -> None:
        """Stop taking `owner` for the node that runs a table."""
        if self.owners.get(table) == owner:
            del self.owners[table]
            self._audience.resync(table)

    def forget_all(self) -> None:
        self._forget_nodes(lambda _: True)

    def _forget_nodes(self, is_gone: Callable[[str], bool]) -> None:
        for table, owner in list(self.owners.items()):
            if is_gone(owner):
                self.forget(table, owner)
        self._give_up(lambda sent: is_gone(sent.owner))

    def _give_up(self, hopeless: Callable[[_Unanswered], bool]) -> None:
        for number in [number for number, sent in self._unanswered.items() if hopeless(sent)]:
            call, owner, _ = self._unanswered.pop(number)
            self.forget(call.order.table, owner)
            call.on_answer(unavailable("other_node", "the table's node did not answer; try again"))

    def tick(self) -> None:
        """Time out old orders, and probe each node, asking for the updates that we need."""
        now = self._context.clock.monotonic()
        self._give_up(lambda sent: sent.expires_at < now)
        self._forget_nodes(lambda node: node not in self._cluster.nodes)
        asked = {sent.call.order.table for sent in self._unanswered.values()}
        followed = defaultdict(list)
        for table, owner in list(self.owners.items()):
            if self._audience.follows(table):
                followed[owner].append(table)
            elif table not in asked:
                del self.owners[table]
        for node in self._cluster.nodes - {self._cluster.node}:
            self._context.peers.probe(node, followed[node])
