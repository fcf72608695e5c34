"""Turns a table's answer into the reply to a client."""

from msgspec import Struct

from wyrmhall.gateway.socket.session import OnReply, Reply, Session
from wyrmhall.gateway.viewers.fanout import Fanout
from wyrmhall.match.answers import Answer
from wyrmhall.tables.orders import PlayerOrder
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.play import Stored


class PendingOrder(Struct):
    """An order that awaits its answer. One small object costs a move less than a closure would."""

    fanout: Fanout
    session: Session
    order: PlayerOrder
    on_reply: OnReply

    def answered(self, answer: Answer | Refusal) -> None:
        """The sender gets the reply only after they have been sent what their order caused."""
        order = self.order
        if isinstance(answer, Refusal):
            self.on_reply(order, answer)
            return
        reply = {"seq": answer.seq} if order.reply is Stored else _fields(answer, order.reply)
        subscription = self.session.watching.get(order.table)
        if subscription is None or (subscription.in_step and subscription.seq >= answer.seq):
            self.on_reply(order, reply)
        else:
            self._reply_after_snapshot(reply)

    def _reply_after_snapshot(self, reply: Reply) -> None:
        def shown(refusal: Refusal | None) -> None:
            self.on_reply(self.order, refusal or reply)

        self.fanout.send_snapshot(self.session, self.order.table, shown)


def _fields(answer: Answer, reply: type) -> Reply:
    return {name: getattr(answer, name) for name in reply.__annotations__}
