"""One worker process, which runs one job at a time and is stopped if the job hangs."""

import asyncio
import multiprocessing
import pickle
import socket
from collections.abc import Callable
from typing import Any, Literal

import psutil

from wyrmhall.bots import child

Reason = Literal["raised", "hung", "crashed", "skipped", "busy"]

_START_SECONDS = 60
_LOOK_SECONDS = 0.05


class JobFailed(Exception):
    """The message is for the log, and not for a client."""

    def __init__(self, reason: Reason, message: str) -> None:
        super().__init__(message)
        self.reason = reason


class WorkerProcess:
    """It runs at a lower priority than the server."""

    def __init__(self, limit_seconds: float) -> None:
        self._limit = limit_seconds
        self._started = False
        self._closed = False
        try:
            self._socket, theirs = socket.socketpair()
            self._socket.setblocking(False)
            self._process = multiprocessing.get_context("spawn").Process(
                target=child.serve, args=(theirs, limit_seconds), daemon=True
            )
            with theirs:
                self._process.start()
            self._meter = psutil.Process(self._process.pid)
        except (OSError, psutil.Error) as error:
            raise JobFailed("crashed", f"no process could be started: {error}") from None

    @property
    def alive(self) -> bool:
        return not self._closed and self._process.is_alive()

    async def run(self, call: bytes, on_progress: Callable[[float], None]) -> Any:
        """Make a pickled `(function, arguments)` call. `on_progress` is told the seconds used."""
        try:
            if not self._started:
                await self._exchange(b"", _START_SECONDS, lambda seconds: None)
                self._started = True
            answer = await self._exchange(child.framed(call), self._limit, on_progress)
        except (OSError, EOFError, psutil.Error):
            self.close()
            await asyncio.to_thread(self._process.join)
            status = self._process.exitcode
            raise JobFailed("crashed", f"its process died with status {status}") from None
        except BaseException:
            self.close()
            raise
        try:
            value, raised = pickle.loads(answer)
        except Exception as error:
            raise JobFailed("raised", f"its answer cannot be unpickled: {error!r}") from None
        if raised:
            raise JobFailed("raised", raised)
        return value

    def close(self) -> None:
        """`multiprocessing` reaps the process when it next starts one."""
        self._closed = True
        self._process.kill()
        self._socket.close()

    async def _exchange(
        self, request: bytes, limit: float, on_progress: Callable[[float], None]
    ) -> bytes:
        """A job uses time while it computes or is blocked, but not while it waits for a core."""
        used, cpu = 0.0, self._cpu_seconds()
        answer = asyncio.create_task(self._send_and_receive(request))
        try:
            while not (await asyncio.wait([answer], timeout=_LOOK_SECONDS))[0]:
                before, cpu = cpu, self._cpu_seconds()
                blocked = self._meter.status() != psutil.STATUS_RUNNING
                used += max(cpu - before, _LOOK_SECONDS if blocked else 0)
                if used >= limit:
                    raise JobFailed("hung", f"it was stopped after {limit:g} s")
                on_progress(used)
            return answer.result()
        finally:
            if answer.cancel():
                # It must let go of the socket before that is closed.
                await asyncio.wait([answer])

    def _cpu_seconds(self) -> float:
        times = self._meter.cpu_times()
        return times.user + times.system

    async def _send_and_receive(self, request: bytes) -> bytes:
        await asyncio.get_running_loop().sock_sendall(self._socket, request)
        (length,) = child.LENGTH.unpack(await self._receive(child.LENGTH.size))
        return await self._receive(length)

    async def _receive(self, length: int) -> bytes:
        data = bytearray()
        while len(data) < length:
            part = await asyncio.get_running_loop().sock_recv(self._socket, length - len(data))
            if not part:
                raise EOFError
            data += part
        return bytes(data)
