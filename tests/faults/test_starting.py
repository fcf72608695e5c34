"""Nodes that start together, and nodes that are given a wrong address."""

import asyncio
import socket

import psycopg
import pytest

from tests.faults.client import Client, seat_pair
from tests.faults.hall import eventually
from tests.support.servers import Server
from wyrmhall.store.migrate import _ADVISORY_LOCK, HEAD


async def test_nodes_that_start_together_migrate_once(open_hall, shared):
    waiting = (
        "SELECT count(*) FROM pg_locks JOIN pg_database ON oid = database "
        "WHERE locktype = 'advisory' AND NOT granted AND datname = current_database()"
    )
    with psycopg.connect(shared["database"], autocommit=True) as gate:

        async def all_at_the_gate():
            return gate.execute(waiting).fetchone() == (3,)

        # Holding the migration's lock lines them up, so that they really do start together.
        gate.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
        opening = asyncio.create_task(open_hall(shared, shared, shared))
        await eventually(all_at_the_gate, "three nodes to reach the migration")
        gate.execute("SELECT pg_advisory_unlock_all()")
        hall = await opening
        assert gate.execute("SELECT * FROM alembic_version").fetchall() == [(HEAD,)]
    first, second, third = (Client(hall, node) for node in hall.nodes)
    assert (await third.view(await seat_pair(first, second))).status == "playing"


@pytest.mark.parametrize(
    ("setting", "url", "cause"),
    [
        ("redis", "redis://:sesame@127.0.0.1:{closed}/0", "cannot use Redis at redis://127.0.0.1"),
        ("redis", "redis://nobody:sesame@127.0.0.1:{redis}/0", "invalid username-password"),
        ("database", "postgresql://me:sesame@127.0.0.1:{closed}/hall", "Connection refused"),
        ("database", "postgresql://wyrmhall:sesame@127.0.0.1:{postgres}/no", '"no" does not exist'),
    ],
)
def test_a_wrong_address_gets_one_line_without_the_password(
    tmp_path, redis_server, postgres_server, setting, url, cause
):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        ports = {"redis": redis_server.port, "postgres": postgres_server.port}
        server = Server(tmp_path, **{setting: url.format(closed=closed.getsockname()[1], **ports)})
        try:
            assert server.launch().process.wait(120) == 1
        finally:
            server.kill()
    (line,) = server.log.splitlines()
    assert line.startswith("wyrmhall: ") and cause in line and "sesame" not in line
