"""All of a node's sockets together: their heartbeats, bans, and closing them at a stop."""

import asyncio
import contextlib

from wyrmhall.background import in_slices
from wyrmhall.gateway.socket.connection import CLOSE_SECONDS, SocketContext
from wyrmhall_protocol.errors import Close


class Sockets:
    def __init__(self, context: SocketContext) -> None:
        self.context = context
        self._open = context.open
        context.admission.on_bans.append(self._end_banned)

    async def tick(self) -> None:
        """One pass over all sockets is cheaper than a timer for each."""
        clock = self.context.clock
        # After a freeze, leave time to read the pongs that arrived during it.
        now = clock.monotonic()
        if now - clock.thawed_at() < self.context.settings.tick_ms / 1000:
            return
        async for some in in_slices(self._open):
            for socket in some:
                if socket.check_at <= now and socket in self._open:
                    socket.check(now)

    def _end_banned(self) -> None:
        for socket in list(self._open):
            socket.end_if_banned()

    def ask_to_reconnect(self, reason: str) -> None:
        for socket in list(self._open):
            socket.close(Close.RESTART, reason)

    async def wait_until_closed(self) -> None:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(CLOSE_SECONDS):
                while self._open:
                    await asyncio.sleep(0.02)
        for socket in list(self._open):
            socket.abort()
