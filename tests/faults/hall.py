"""Real nodes that form one service, and the things that can be done to them."""

import asyncio
import itertools
import json
import signal

import httpx
import psycopg

from tests.support.servers import Server

PATIENCE = 90

ROOMY = dict.fromkeys(
    (
        "requests_per_second",
        "http_per_second",
        "sockets_per_address",
        "guests_per_hour",
        "logins_per_hour",
        "new_tables_per_hour",
    ),
    1_000_000,
)
"""Limits stay on, as in production and so that bots keep their pace, but one address is a crowd."""
SHORT_RATED_CLOCKS = {"rated_turn_ms": 1000}
"""Some rated games must have clocks that are shorter than a fault."""


async def eventually(check, what):
    """Poll an async function until it returns something true."""
    try:
        async with asyncio.timeout(PATIENCE):
            while not (value := await check()):
                await asyncio.sleep(0.05)
    except TimeoutError:
        raise AssertionError(f"gave up waiting for {what}") from None
    return value


def journal(url, table):
    """A table's entries so far, straight from PostgreSQL."""
    query = "SELECT entry FROM journal JOIN tables ON number = table_number WHERE id = %s"
    with psycopg.connect(url) as connection:
        return [json.loads(row[0]) for row in connection.execute(f"{query} ORDER BY seq", [table])]


class Hall:
    """`up` holds the nodes that are running. Clients are not told: they follow `rotation`."""

    def __init__(self, folder, settings):
        """`settings` has one map for each node."""
        self.nodes = [
            Server(folder / f"node-{number}", limits=True, **(ROOMY | SHORT_RATED_CLOCKS | each))
            for number, each in enumerate(settings)
        ]
        self.up = []
        self.rotation = itertools.cycle(self.nodes)
        self.clients = set()
        # A kept connection can be closed by its node just as it is used again.
        unkept = httpx.Limits(max_keepalive_connections=0)
        self.http = httpx.AsyncClient(timeout=PATIENCE, trust_env=False, limits=unkept)

    async def start(self, *nodes):
        for node in nodes or self.nodes:
            await asyncio.to_thread(node.launch)
        for node in nodes or self.nodes:
            await self._admit(node)

    async def _admit(self, node):
        await asyncio.to_thread(node.wait_ready)
        self.up.append(node)

    def clients_of(self, node):
        return [client for client in self.clients if client.node is node]

    def kill(self, node):
        node.kill()
        self.up.remove(node)

    def freeze(self, node):
        node.process.send_signal(signal.SIGSTOP)
        self.up.remove(node)

    async def resume(self, node):
        node.process.send_signal(signal.SIGCONT)
        await self._admit(node)

    async def terminate(self, node):
        """Returns the exit status. Clients may still be sent to the node while it stops."""
        status = await asyncio.to_thread(node.stop)
        self.up.remove(node)
        return status

    async def fetch(self, path):
        """The body of a GET, from the first node that gives one."""

        async def attempt():
            for node in list(self.up):
                try:
                    response = await self.http.get(node.url + path)
                except httpx.TransportError:
                    continue
                # A replay is forbidden until its table has been closed.
                if response.status_code not in (403, 503):
                    return response.raise_for_status().json()
            return None

        return await eventually(attempt, path)

    async def replay(self, table):
        return await self.fetch(f"/api/tables/{table}/replay")

    async def ended(self, table):
        """Wait for a table's end by its listing, which unlike its replay does not wake it."""

        async def result():
            return (await self.fetch(f"/api/tables/{table}")).get("result")

        return await eventually(result, f"the end of table {table}")

    async def failing(self, node):
        response = await self.http.get(f"{node.url}/readyz")
        failing = response.json().get("failing", [])
        assert response.status_code == (503 if failing else 200)
        return failing

    async def reports(self, node, causes):
        async def named():
            return set(causes) <= set(await self.failing(node))

        await eventually(named, f"/readyz on {node.folder.name} to name {causes}")

    async def all_report(self, failing):
        async def agreed():
            return all([await self.failing(node) == failing for node in self.up])

        await eventually(agreed, f"/readyz to report {failing}")

    async def close(self):
        started = [node for node in self.nodes if node.process is not None]
        for node in started:
            node.kill()
        await asyncio.gather(*(client.close() for client in list(self.clients)))
        await self.http.aclose()
        for node in started:
            assert "Traceback" not in node.log, node.log
