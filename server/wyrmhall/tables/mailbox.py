"""What waits for a table's actor, and what wakes it."""

import asyncio

from wyrmhall.bots.driver import BotMove
from wyrmhall.tables.alarm import Alarm
from wyrmhall.tables.context import TableContext
from wyrmhall.tables.orders import Call, EndTable, GetSnapshot, reloading
from wyrmhall.trouble import unavailable
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics import play

MAX_WAITING = 4096
"""Orders past this many are refused as `unavailable`."""


class Mailbox:
    """`Actor` derives from it, so that a move pays for no further call."""

    __slots__ = (
        "_context",
        "_inbox",
        "_loop",
        "_sleep",
        "_stopping",
        "_unloading",
        "active_at",
        "followers",
    )

    def __init__(self, context: TableContext) -> None:
        self.followers: dict[str, float] = {}
        """The other nodes that want its updates, and when each last said so."""
        self.active_at = context.clock.monotonic()
        self._context = context
        self._loop = asyncio.get_running_loop()
        self._inbox: list[Call | Alarm | BotMove] = []
        self._sleep: asyncio.Future[None] | None = None
        self._stopping = self._unloading = False

    def submit(self, call: Call) -> None:
        if len(self._inbox) >= MAX_WAITING:
            call.on_answer(unavailable("busy", "the table is too busy; try again"))
            return
        self.active_at = call.arrived_at = self._context.clock.monotonic()
        self._inbox.append(call)
        if type(call.order) is play.Move:
            self._context.rows.wake_before_commit(self._wake)
            return
        if call.from_node is not None and type(call.order) is GetSnapshot:
            self.followers[call.from_node] = self.active_at
        self._wake()

    def stop(self) -> None:
        """Finish the entry in flight, refuse the other orders, and exit."""
        self._stopping = True
        self._wake()

    def unload(self) -> None:
        """Exit, unless the table turns out to have work."""
        self._unloading = True
        self._wake()

    def _post(self, item: Alarm | BotMove) -> None:
        self._inbox.append(item)
        self._wake()

    def _replan_soon(self) -> None:
        self._post(Alarm(self._context.clock.steady()))

    def _wake(self) -> None:
        if (sleep := self._sleep) is not None:
            self._sleep = None
            sleep.set_result(None)

    def _is_to_be_ended(self) -> bool:
        return any(type(each) is Call and type(each.order) is EndTable for each in self._inbox)

    def _refuse_waiting(self, refusal: Refusal | None) -> None:
        inbox, self._inbox = self._inbox, []
        for item in inbox:
            if isinstance(item, Call):
                item.on_answer(refusal or reloading())
