"""One life of one node, as its supervisor sees it."""

import asyncio
import itertools
import logging
import os
import signal
import socket
import subprocess
import sys
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from dataclasses import fields

from wyrmhall.settings import Settings, variable_of
from wyrmhall.supervisor import messages
from wyrmhall.supervisor.messages import (
    Exposition,
    Family,
    Poll,
    Report,
    Scrape,
    Started,
    StartFailed,
)
from wyrmhall.supervisor.totals import counters

PLACE_VARIABLE = "WYRMHALL_SUPERVISED"
"""Gives `wyrmhall serve` its number, and the descriptors of the port and of its supervisor."""
STOP_SECONDS = 15
"""How long a node may take to stop. The supplied systemd unit and Compose files allow 20 s."""
POLL_SECONDS = 4
"""How long a report may take. A node itself waits 3 s for a database that hangs."""
REST_SECONDS = 1
MISSED_POLLS = 6
"""After so many in a row, a node is hung. A count, so that a machine's sleep is not one."""

log = logging.getLogger(__name__)


class NodeProcess:
    _writer: asyncio.StreamWriter

    def __init__(
        self,
        number: int,
        on_started: Callable[[Started], None],
        scrape_all: Callable[[], Awaitable[bytes]],
        mean_sockets: Callable[[], float],
    ) -> None:
        self.number = number
        self.started = False
        self.start_error: str | None = None
        self.last_report: list[Family] = []
        self._on_started, self._scrape_all = on_started, scrape_all
        self._mean_sockets = mean_sockets
        self._process: asyncio.subprocess.Process | None = None
        self._signal: signal.Signals | None = None
        self._poll_numbers = itertools.count()
        self._polls: dict[int, asyncio.Event] = {}

    async def run(self, settings: Settings, listener: socket.socket) -> int:
        """Returns the exit status."""
        ours, theirs = socket.socketpair()
        with ours:
            with theirs:
                self._process = await self._spawn(settings, listener.fileno(), theirs.fileno())
            if self._signal:
                self.send_signal(self._signal)
            reader, self._writer = await asyncio.open_connection(sock=ours)
            with closing(self._writer):
                async with asyncio.TaskGroup() as tasks:
                    watching = tasks.create_task(self._watch())
                    await self._listen(reader, tasks)
                    status = await self._process.wait()
                    watching.cancel()
        return status

    def send_signal(self, number: signal.Signals) -> None:
        """It is sent later if the process does not exist yet."""
        self._signal = number
        if self._process and self._process.returncode is None:
            # The process's own method would race with asyncio for its exit status.
            with suppress(ProcessLookupError):
                os.kill(self._process.pid, number)

    async def poll(self, *, for_scrape: bool) -> bool:
        """Bring `last_report` up to date, and say whether the node has answered."""
        number = next(self._poll_numbers)
        if not self.started or self._writer.is_closing():
            return False
        self._polls[number] = answered = asyncio.Event()
        messages.send(self._writer, Poll(number, for_scrape, self._mean_sockets()))
        with suppress(TimeoutError):
            await asyncio.wait_for(answered.wait(), POLL_SECONDS)
        del self._polls[number]
        return answered.is_set() and not self._writer.is_closing()

    @property
    def sockets(self) -> float:
        gauges = (each for each in self.last_report if each.name == "wyrmhall_sockets")
        return sum(value for gauge in gauges for _, _, value in gauge.samples)

    def families(self, *, answering: bool) -> list[Family]:
        return self.last_report if answering else counters(self.last_report)

    async def _spawn(
        self, settings: Settings, listener: int, channel: int
    ) -> asyncio.subprocess.Process:
        # As variables, since other users can read a command line.
        given = {variable_of(s.name): str(getattr(settings, s.name)) for s in fields(settings)}
        given[PLACE_VARIABLE] = f"{self.number},{listener},{channel}"
        given["PYTHONPATH"] = os.pathsep.join(sys.path)
        return await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "wyrmhall", "serve"),
            env=os.environ | given,
            stdin=subprocess.PIPE,
            pass_fds=(listener, channel),
            # Ctrl-C must reach only the supervisor, which would otherwise see its nodes die.
            start_new_session=True,
        )

    async def _listen(self, reader: asyncio.StreamReader, tasks: asyncio.TaskGroup) -> None:
        async for message in messages.received(reader):
            match message:
                case Started():
                    self.started = True
                    self._on_started(message)
                case StartFailed(reason):
                    self.start_error = reason
                case Report(poll, families):
                    self.last_report = families
                    if poll in self._polls:
                        self._polls[poll].set()
                case Scrape():
                    tasks.create_task(self._answer_scrape())
        self._writer.close()
        for answered in self._polls.values():
            answered.set()

    async def _answer_scrape(self) -> None:
        messages.send(self._writer, Exposition(await self._scrape_all()))

    async def _watch(self) -> None:
        """A check of `/healthz` cannot find a hung node, since another would answer it."""
        missed = 0
        while missed < MISSED_POLLS:
            await asyncio.sleep(REST_SECONDS)
            if self.started:
                missed = 0 if await self.poll(for_scrape=False) else missed + 1
        log.error("process %d has stopped answering, and is killed", self.number)
        self.send_signal(signal.SIGKILL)
