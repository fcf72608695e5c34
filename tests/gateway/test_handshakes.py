"""Handshakes that arrive together are spread over turns of the event loop."""

import asyncio
from collections import Counter

import pytest

from tests.support.clock import ManualClock
from wyrmhall.gateway import handshakes
from wyrmhall.gateway.handshakes import MAX_WAIT_MS, PER_TURN, Handshakes

UPGRADE = b"GET /ws HTTP/1.1\r\n"


class Connection:
    """A transport, and its own protocol too."""

    def __init__(self, line, data=UPGRADE):
        self.line, self.protocol = line, self
        self.read = self.written = b""
        self.closed = self.lost = False
        self.data_received(data)

    def data_received(self, data):
        if not self.line.defers(self, data):
            self.read += data

    def connection_lost(self, error):
        self.lost = True

    def get_protocol(self):
        return self.protocol

    def set_protocol(self, protocol):
        self.protocol = protocol

    def pause_reading(self):
        pass

    resume_reading = pause_reading

    def write(self, data):
        self.written += data

    def close(self):
        self.closed = True

    def is_closing(self):
        return self.closed


@pytest.fixture
def clock():
    return ManualClock()


@pytest.fixture
def line(clock):
    return Handshakes(clock)


async def test_a_turn_has_only_so_many_handshakes_and_other_requests_do_not_wait(line):
    crowd = [Connection(line) for _ in range(3 * PER_TURN)]
    assert Connection(line, b"GET /readyz HTTP/1.1\r\n").read
    crowd[-1].protocol.data_received(b"Host: node\r\n")
    for turn in (1, 2, 3):
        assert [each for each in crowd if each.read] == crowd[: turn * PER_TURN]
        await asyncio.sleep(0)
    assert crowd[-1].read == UPGRADE + b"Host: node\r\n"


async def test_a_client_that_gives_up_takes_no_turn(line):
    crowd = [Connection(line) for _ in range(2 * PER_TURN + 1)]
    quitter = crowd[PER_TURN]
    quitter.protocol.connection_lost(None)
    await asyncio.sleep(0)
    assert (quitter.lost, quitter.read, crowd[-1].read) == (True, b"", UPGRADE)


async def test_too_many_or_too_long_a_wait_gets_503(clock, line, monkeypatch):
    monkeypatch.setattr(handshakes, "MAX_WAITING", 2)
    crowd = [Connection(line) for _ in range(PER_TURN + 3)]
    assert [each for each in crowd if each.closed] == crowd[-1:]
    clock.advance(MAX_WAIT_MS)
    await asyncio.sleep(0)
    assert Counter(each.written[:12] for each in crowd) == {b"": PER_TURN, b"HTTP/1.1 503": 3}


async def test_a_real_server_lets_in_a_crowd_with_its_early_requests(server, dial):
    async def arrive():
        wire = await dial(server, hello=False)
        await wire.send("hello")
        return (await wire.ask("rename", name="Quick"))["user"]["id"]

    assert len(set(await asyncio.gather(*(arrive() for _ in range(8 * PER_TURN))))) == 8 * PER_TURN
