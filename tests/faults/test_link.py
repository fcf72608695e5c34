"""The soak's link fails as it is told to, so a fault that passes was really made."""

import asyncio
import contextlib

import pytest

from tests.faults.link import Link
from tests.support.go_between import copy


@pytest.fixture
async def echo():
    """A link to a server that sends back what it gets, and a way to connect over it."""
    link, writers, serving = Link(), [], []
    server = await asyncio.start_server(
        lambda *stream: serving.append(asyncio.create_task(copy(*stream))), "127.0.0.1", 0
    )
    port = await link.open(server.sockets[0].getsockname()[1])

    async def connect():
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        writers.append(writer)

        async def ask(line):
            writer.write(line)
            return await reader.readline()

        return ask

    yield link, connect
    await link.close()
    await asyncio.gather(*serving)
    server.close()
    for writer in writers:
        writer.close()
        with contextlib.suppress(ConnectionError):
            await writer.wait_closed()


@pytest.mark.parametrize("resume", [True, False])
async def test_a_black_hole_is_silent_and_its_connections_resume_or_stay_dead(echo, resume):
    link, connect = echo
    old = await connect()
    assert await old(b"before\n") == b"before\n"
    link.black_hole()
    asked = [asyncio.create_task(ask(b"during\n")) for ask in (old, await connect())]
    assert not (await asyncio.wait(asked, timeout=0.1))[0]

    link.heal(resume=resume)
    assert await (await connect())(b"after\n") == b"after\n"
    if resume:
        assert await asyncio.gather(*asked) == [b"during\n"] * 2
    else:
        assert asked[0].cancel()
        asked[1].cancel()


async def test_a_refusing_link_resets_old_connections_and_new_ones(echo):
    link, connect = echo
    old = await connect()
    await old(b"before\n")
    link.refuse()
    with pytest.raises(ConnectionError):
        await old(b"during\n")
    with pytest.raises(ConnectionError):
        await (await connect())(b"during\n")


async def test_a_slow_link_delays_both_directions(echo):
    link, connect = echo
    ask, now = await connect(), asyncio.get_running_loop().time
    link.slow(0.05)
    began = now()
    assert await ask(b"slowly\n") == b"slowly\n"
    assert now() - began > 0.09
