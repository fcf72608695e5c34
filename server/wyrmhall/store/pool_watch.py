"""Rids the pool of connections to PostgreSQL that hang, or that lead to the wrong server."""

import contextlib
import os
import socket
import threading
import time
from typing import Any

import psycopg
from sqlalchemy import Engine, event
from sqlalchemy.exc import DisconnectionError

_LOOKS_PER_TIMEOUT = 8


class PoolWatch:
    """A thread that waits on a connection cannot be cancelled, so its socket is shut down.

    TCP's own timeouts do not notice a stalled server or pooler, as its kernel still answers.
    """

    def __init__(self, engine: Engine, timeout: float) -> None:
        self._timeout = timeout
        self._busy: dict[Any, tuple[socket.socket, float]] = {}
        self._generation = 0
        self._lock = threading.Lock()
        self._closed = threading.Event()
        event.listen(engine, "connect", self._opened)
        event.listen(engine, "checkout", self._taken)
        event.listen(engine, "checkin", self._returned)
        threading.Thread(target=self._watch, name="pool watch", daemon=True).start()

    def replace_all(self) -> None:
        """No connection that is open now will be given to another job."""
        self._generation += 1

    def close(self) -> None:
        """The process could not exit while a thread waits."""
        self._closed.set()
        self.cut(0)

    def _opened(self, _: Any, record: Any) -> None:
        record.info["generation"] = self._generation

    def _taken(self, connection: Any, record: Any, _: Any) -> None:
        if record.info.get("generation", 0) != self._generation:
            raise DisconnectionError  # The pool opens another in its place.
        try:
            # A descriptor of our own, since the driver may close its one at any moment.
            copy = socket.socket(fileno=os.dup(connection.fileno()))
        except OSError as error:
            raise psycopg.OperationalError(str(error)) from error
        with self._lock:
            self._busy[record] = (copy, time.monotonic())

    def _returned(self, _: Any, record: Any) -> None:
        with self._lock:
            if busy := self._busy.pop(record, None):
                busy[0].close()

    def _watch(self) -> None:
        while not self._closed.wait(self._timeout / _LOOKS_PER_TIMEOUT):
            self.cut(self._timeout)

    def cut(self, busy_for: float) -> None:
        """Fail every job that has held its connection for this many seconds.

        The idle connections go too. If the link was lost, each would hang a job in its turn.
        """
        with self._lock:
            for copy, since in self._busy.values():
                if time.monotonic() - since >= busy_for:
                    self.replace_all()
                    with contextlib.suppress(OSError):
                        copy.shutdown(socket.SHUT_RDWR)
