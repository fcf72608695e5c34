"""Whole nodes in the test's own process, on a clock that the test moves."""

import asyncio
import dataclasses
import json

import httpx
import pytest

from tests.support.clock import ManualClock
from tests.support.compiled_sql import compile_once
from tests.support.disk import Disk
from tests.support.hashes import hash_cheaply
from tests.support.memory_cluster import MemoryCluster, Network
from tests.support.memory_socket import MemorySocket
from tests.support.stores import copy_store
from tests.support.wire import Wire
from wyrmhall.app import Node
from wyrmhall.settings import Settings
from wyrmhall.store.database import open_database

_QUIET_TURNS = 40
"""More turns of the event loop than any work takes without using the database."""


class InProcessHall:
    """Nodes that share a database and a cluster. Nothing in it waits for real time."""

    def __init__(self, settings, database):
        self.settings = settings
        self.clock = ManualClock()
        self.disk = Disk(database)
        self.network = Network(self.clock, settings.lease_ms)
        self.nodes = []
        self._wires = []

    async def start(self, **settings):
        """Start one more node. The arguments change its settings."""
        own = dataclasses.replace(self.settings, **settings)
        node = Node(own, self.clock, cluster=MemoryCluster(self.network))
        await node.start()
        self.nodes.append(node)
        await self.settle()
        return node

    async def stop(self, node):
        """As a deploy does it."""
        self.nodes.remove(node)
        await node.hand_over()
        await node.close()
        await self.settle()

    async def kill(self, node):
        """The node stores and sends nothing more."""
        self.network.remove(node.cluster)
        for socket in list(node.gateway.sockets.context.open):
            socket.abort()
        for actor in node.router.local.actors.values():
            actor.task.cancel()
        await node.background.close()
        await self.stop(node)

    async def dial(self, node=None, encoding="msgpack", *, hello=True, **fields):
        """A client of the given node, or else of the first, which is started if need be."""
        node = node or (self.nodes[0] if self.nodes else await self.start())
        wire = Wire(await MemorySocket(node, encoding).opened(), encoding)
        self._wires.append(wire)
        return await wire.hello(**fields) if hello else wire

    async def get(self, path, **options):
        return await self.request("GET", path, **options)

    async def request(self, method, path, **options):
        transport = httpx.ASGITransport(self.nodes[0].gateway.http_app)
        async with httpx.AsyncClient(transport=transport, base_url="http://node") as client:
            return await client.request(method, path, **options)

    async def journal(self, table):
        """A table's stored entries."""
        stored = await self.nodes[0].tables.rows.load(table)
        return [json.loads(entry) for entry in stored.entries]

    def owner(self, table):
        """The node that has a table in memory, if any has."""
        return next((node for node in self.nodes if table in node.router.local.actors), None)

    async def settle(self):
        """Wait until all that can happen without time passing has happened."""
        quiet = 0
        while quiet < _QUIET_TURNS:
            quiet = 0 if self.disk.busy else quiet + 1
            await asyncio.sleep(0.001 if self.disk.busy else 0)

    async def advance(self, ms):
        await self.settle()
        self.clock.advance(ms)
        await self.settle()

    async def tick(self, times=1):
        for _ in range(times):
            await self.advance(self.settings.tick_ms)

    async def run_for(self, ms):
        """Unlike `advance`, this runs every tick on the way."""
        await self.tick(ms // self.settings.tick_ms)

    async def close(self):
        self.disk.release()
        for node in list(self.nodes):
            await self.stop(node)
        for wire in self._wires:
            await wire.close()


@pytest.fixture
async def hall(tmp_path, monkeypatch, migrated_sqlite):
    settings = Settings(data=tmp_path / "data", commit_ms=0, store_timeout_ms=60_000)
    hash_cheaply(monkeypatch.setattr)
    compile_once(monkeypatch.setattr)
    copy_store(migrated_sqlite, settings.data)
    database = open_database(settings)
    hall = InProcessHall(settings, database)
    monkeypatch.setattr("wyrmhall.store.store.open_database", lambda _: hall.disk)
    yield hall
    await hall.close()
    database.close()
