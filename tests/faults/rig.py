"""A hall whose nodes each reach Redis and PostgreSQL over links of their own."""

import asyncio
import contextlib
from urllib.parse import urlsplit

import psycopg

from tests.faults import release
from tests.faults.hall import Hall
from tests.faults.link import Link
from tests.faults.redis_pair import SERVICE, RedisPair
from tests.support.servers import COMMAND


class Rig:
    """`links[node]` maps "redis" and "database", as `/readyz` names them, to that node's links."""

    def __init__(self, folder, postgres, settings, *, sentinel=False, released=False):
        """`settings` has one map for each node. With `released`, the nodes begin as the release."""
        self.hall = Hall(folder, settings)
        self.redis, self.postgres = RedisPair(folder, sentinel=sentinel), postgres
        self.database_url = postgres.new_url()
        self.links = {node: {"redis": Link(), "database": Link()} for node in self.hall.nodes}
        self.outdated = list(self.hall.nodes) if released else []
        self._folder = folder
        self._current_env = {}

    async def __aenter__(self):
        async with contextlib.AsyncExitStack() as stack:
            stack.callback(self.redis.stop)
            await asyncio.to_thread(self.redis.start)
            for links in self.links.values():
                for link in links.values():
                    stack.push_async_callback(link.close)
            stack.push_async_callback(self.hall.close)
            old_env = release.unpack(self._folder / "release") if self.outdated else {}
            for node in self.hall.nodes:
                await self._connect(node, old_env)
            await self.hall.start()
            assert not self.outdated or self._schema() == release.SCHEMA, "this is not the release"
            self._stack = stack.pop_all()
        return self

    async def __aexit__(self, *_):
        await self._stack.aclose()

    async def _connect(self, node, old_env):
        to_redis, to_database = self.links[node]["redis"], self.links[node]["database"]
        far = urlsplit(self.database_url).port
        near = await to_database.open(far)
        node.env["WYRMHALL_DATABASE"] = self.database_url.replace(f":{far}/", f":{near}/")
        plain = url = f"redis://127.0.0.1:{await to_redis.open(self.redis.primary.port)}"
        if self.redis.sentinel:
            await to_redis.open(self.redis.replica.port)
            port = await to_redis.open(self.redis.sentinel.port, translate=True)
            url = f"redis+sentinel://127.0.0.1:{port}/{SERVICE}"
        node.env = self._current_env[node] = node.env | {"WYRMHALL_REDIS": url}
        if node in self.outdated:
            # The release knows no Sentinel. With a command, it is not forked from today's code.
            node.env, node.command = node.env | old_env | {"WYRMHALL_REDIS": plain}, COMMAND

    def _schema(self):
        with psycopg.connect(self.database_url) as connection:
            return connection.execute("SELECT * FROM alembic_version").fetchone()[0]

    def upgrade(self, node):
        """The node's next start is of today's code."""
        self.outdated.remove(node)
        node.env, node.command = self._current_env[node], None

    async def fail_over(self, *, crash):
        """Without a Sentinel, the nodes' address for Redis then leads to the new primary."""
        await asyncio.to_thread(self.redis.fail_over, crash=crash)
        if self.redis.sentinel is None:
            for links in self.links.values():
                links["redis"].redirect(self.redis.replica.port, self.redis.primary.port)
