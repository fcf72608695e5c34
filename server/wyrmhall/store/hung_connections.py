"""Cuts connections to PostgreSQL that hang. A thread that waits on one cannot be cancelled."""

import contextlib
import os
import socket
import threading
import time
from typing import Any

from sqlalchemy import Engine, event


class HungConnections:
    """TCP's own timeouts do not notice a stalled server or pooler, as its kernel still answers."""

    def __init__(self, engine: Engine) -> None:
        self._busy: dict[Any, tuple[socket.socket, float]] = {}
        self._lock = threading.Lock()
        event.listen(engine, "checkout", self._taken)
        event.listen(engine, "checkin", self._returned)

    def _taken(self, connection: Any, record: Any, _: Any) -> None:
        # A descriptor of our own, since the driver may close its one at any moment.
        copy = socket.socket(fileno=os.dup(connection.fileno()))
        with self._lock:
            self._busy[record] = (copy, time.monotonic())

    def _returned(self, _: Any, record: Any) -> None:
        with self._lock:
            if busy := self._busy.pop(record, None):
                busy[0].close()

    def cut(self, busy_for: float) -> None:
        """Fail every job that has held its connection for this many seconds."""
        with self._lock:
            for copy, since in self._busy.values():
                if time.monotonic() - since >= busy_for:
                    with contextlib.suppress(OSError):
                        copy.shutdown(socket.SHUT_RDWR)
