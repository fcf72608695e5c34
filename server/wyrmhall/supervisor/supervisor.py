"""Keeps the nodes running until it is told to stop, or none of them can start."""

import asyncio
import logging
import signal
import socket
import time
from contextlib import suppress
from statistics import fmean

from wyrmhall.gateway import server
from wyrmhall.settings import Settings, StartError
from wyrmhall.supervisor.messages import Started
from wyrmhall.supervisor.node_process import STOP_SECONDS, NodeProcess
from wyrmhall.supervisor.totals import Totals

_FIRST_PAUSE_SECONDS = 0.25
_LONGEST_PAUSE_SECONDS = 30
_STEADY_SECONDS = 60
"""A node that has lived this long is restarted after the first pause again."""

log = logging.getLogger(__name__)


def supervise(settings: Settings, announce: server.Announce) -> None:
    """All nodes accept from one socket, so a connection never waits for a dead or busy one."""
    with server.listen(settings) as listener:
        asyncio.run(Supervisor(settings, listener, announce).run())


def next_pause(last_pause: float, lived_seconds: float) -> float:
    if lived_seconds >= _STEADY_SECONDS:
        return _FIRST_PAUSE_SECONDS
    return min(max(2 * last_pause, _FIRST_PAUSE_SECONDS), _LONGEST_PAUSE_SECONDS)


class Supervisor:
    def __init__(
        self, settings: Settings, listener: socket.socket, announce: server.Announce
    ) -> None:
        self._settings, self._listener, self._announce = settings, listener, announce
        self._nodes: dict[int, NodeProcess] = {}
        self._totals = Totals()
        self._announced = False
        self._stopping = asyncio.Event()
        self._failure: str | None = None

    async def run(self) -> None:
        loop = asyncio.get_running_loop()
        for each in (signal.SIGINT, signal.SIGTERM):
            loop.add_signal_handler(each, self._stopping.set)
        async with asyncio.TaskGroup() as keepers:
            for number in range(1, self._settings.processes + 1):
                keepers.create_task(self._keep(number))
            await self._stopping.wait()
            for node in self._nodes.values():
                node.send_signal(signal.SIGTERM)
            # Once the nodes have closed theirs too, newcomers are refused and not left waiting.
            self._listener.close()
            loop.call_later(STOP_SECONDS, self._kill_the_rest)
        if self._failure:
            raise StartError(self._failure)

    async def _keep(self, number: int) -> None:
        pause = 0.0
        while not self._stopping.is_set():
            began = time.monotonic()
            node, ending = await self._run_node(number)
            if self._stopping.is_set():
                return
            if self._is_hopeless(node):
                self._failure = node.start_error or f"process {number} {ending}"
                self._stopping.set()
                return
            pause = next_pause(pause, time.monotonic() - began if node.started else 0)
            log.error("process %d %s; it is restarted in %g s", number, ending, pause)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stopping.wait(), pause)
            self._totals.restarts += 1

    async def _run_node(self, number: int) -> tuple[NodeProcess, str]:
        """Returns it when it has ended, with the words for how."""
        node = NodeProcess(number, self._on_started, self._scrape_all, self._mean_sockets)
        self._nodes[number] = node
        try:
            status = await node.run(self._settings, self._listener)
        except OSError as error:
            node.start_error = f"cannot start a process: {error.strerror}"
        finally:
            del self._nodes[number]
            self._totals.retire(node.last_report)
        if node.start_error:
            return node, f"could not start: {node.start_error}"
        ending = f"exited with status {status}" if status >= 0 else f"was ended by signal {-status}"
        return node, ending if node.started else f"{ending} before it was ready"

    def _is_hopeless(self, ended: NodeProcess) -> bool:
        """It has failed to start, and either the first start is not over or nobody serves."""
        anyone_serves = any(node.started for node in self._nodes.values())
        return not ended.started and not (self._announced and anyone_serves)

    def _on_started(self, started: Started) -> None:
        running = sum(node.started for node in self._nodes.values())
        if self._announced:
            log.info("%d of %d processes are running", running, self._settings.processes)
        elif running == self._settings.processes and not self._stopping.is_set():
            self._announced = True
            self._announce(started.local, started.shared)

    def _mean_sockets(self) -> float:
        """Only a node that has started asks."""
        return fmean(node.sockets for node in self._nodes.values() if node.started)

    def _kill_the_rest(self) -> None:
        for node in self._nodes.values():
            log.error("process %d did not stop in %d s, and is killed", node.number, STOP_SECONDS)
            node.send_signal(signal.SIGKILL)

    async def _scrape_all(self) -> bytes:
        asked = list(self._nodes.values())
        answers = await asyncio.gather(*(node.poll(for_scrape=True) for node in asked))
        answering = {node for node, answered in zip(asked, answers, strict=True) if answered}
        # Those that have ended meanwhile are in the totals already.
        return self._totals.exposition(
            family
            for node in self._nodes.values()
            for family in node.families(answering=node in answering)
        )
