"""Two nodes' ways into one listening socket."""

import asyncio
import socket
from contextlib import closing

import pytest

from wyrmhall.gateway import shared_port
from wyrmhall.gateway.shared_port import SharedPort


class Greeter(asyncio.Protocol):
    def __init__(self, name):
        self._name = name

    def connection_made(self, transport):
        transport.write(self._name)
        transport.close()


def node(listener, name, *, gives_way):
    port = SharedPort(listener.dup(), lambda: gives_way)
    port.open(lambda: Greeter(name))
    return closing(port)


async def greeting(listener):
    reader, writer = await asyncio.open_connection(*listener.getsockname())
    with closing(writer):
        return await reader.read()


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener


@pytest.mark.parametrize("emptier", [b"first", b"second"])
async def test_a_fuller_node_lets_an_emptier_one_go_first(listener, emptier, monkeypatch):
    monkeypatch.setattr(shared_port, "_GIVE_WAY_SECONDS", 600)
    with (
        node(listener, b"first", gives_way=emptier != b"first"),
        node(listener, b"second", gives_way=emptier != b"second"),
    ):
        assert [await greeting(listener) for _ in range(5)] == [emptier] * 5


async def test_a_node_that_gives_way_takes_all_that_nobody_else_does(listener):
    with node(listener, b"full", gives_way=True):
        assert await asyncio.gather(*(greeting(listener) for _ in range(40))) == [b"full"] * 40
