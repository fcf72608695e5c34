"""Readers that fall behind or stop, on sockets and on streams."""

import asyncio
import itertools
import json

import pytest
from websockets.frames import Opcode

from tests.limits.kit import (
    complaints,
    frame,
    needs_proc,
    peak_megabytes,
    quiet_server,
    request_frame,
)
from tests.support.metrics import metric, wait_for_metric
from tests.support.wire import mover, start_table

# Pings are out of the way here, since these readers would not answer them.
SMALL = {"max_buffer_bytes": 8192, "tick_ms": 50, "ping_ms": 600_000, "hello_ms": 600_000}


@pytest.fixture(scope="module")
def patient(tmp_path_factory):
    with quiet_server(tmp_path_factory, stall_ms=600_000, **SMALL) as patient:
        yield patient


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    with quiet_server(tmp_path_factory, stall_ms=500, **SMALL) as impatient:
        yield impatient


def socket_reader(client, table):
    client.upgrade().ask("hello")
    client.ask("watch", table=table)
    return iter(client.message, None)


def stream_reader(client, table):
    assert client.get(f"/api/tables/{table}/stream").status() == 200
    events = (json.loads(line[6:]) for line in client.file if line.startswith(b"data: "))
    assert next(events)["type"] == "snapshot"
    return events


READERS = pytest.mark.parametrize("reader", [socket_reader, stream_reader])


async def chatter(talker, table):
    """Spectators' chat is the quickest way to fill every buffer between server and reader."""
    for _ in range(20):
        await talker.ask("chat", table=table, text="\N{DRAGON}" * 500)


async def chatter_until(talker, table, hall, counter, value):
    await talker.ask("watch", table=table)
    for _ in range(2000):
        if metric(hall, counter) >= value:
            return
        await chatter(talker, table)
    pytest.fail(f"{counter} did not reach {value}")


async def play(players, table, moves):
    for _ in range(moves):
        _, stored = await (await mover(players, table)).move(table)
    return stored["seq"]


@READERS
async def test_a_reader_that_falls_behind_skips_to_a_snapshot(patient, dial, raw, reader):
    *players, talker = [await dial(patient) for _ in range(3)]
    table = await start_table(players)
    messages = reader(raw(patient, narrow=True), table)
    skipped = metric(patient, "skipped_readers_total")
    await chatter_until(talker, table, patient, "skipped_readers_total", skipped + 1)
    seen = players[0].views[table].seq
    for _ in range(8):
        # The kernel may find more room, and let the reader catch up before it has read a byte.
        await chatter(talker, table)
        seq = await play(players, table, 1)

    states, skips = (each for each in messages if "seq" in each), 0
    while seen < seq:
        caught_up = next(states)
        assert caught_up["type"] == "snapshot" or caught_up["seq"] == seen + 1
        skips += caught_up["seq"] > seen + 1
        seen = caught_up["seq"]
    assert skips and caught_up["type"] == "snapshot"
    assert caught_up["public"] == (await talker.view(table, lambda view: view.seq == seq)).public
    await play(players, table, 2)
    following = [(each["type"], each["seq"]) for each in itertools.islice(states, 2)]
    assert following == [("patch", seq + 1), ("patch", seq + 2)]
    assert [len(each.pushes("snapshot")) for each in players] == [1, 1]


@READERS
async def test_a_reader_that_stalls_is_cut_off_and_the_match_goes_on(impatient, dial, raw, reader):
    wait_for_metric(impatient, "sockets", 0)
    *players, talker = [await dial(impatient) for _ in range(3)]
    table = await start_table(players)
    client = raw(impatient, narrow=True)
    reader(client, table)
    stalled = metric(impatient, "stalled_readers_total")
    await chatter_until(talker, table, impatient, "stalled_readers_total", stalled + 1)
    wait_for_metric(impatient, "sockets", 3)
    client.rest()
    await play(players, table, 4)
    assert [len(each.pushes("snapshot")) for each in players] == [1, 1]


@needs_proc
@pytest.mark.parametrize("sent", ["websocket pings", "pings", "bad frames", "watches"])
async def test_a_client_that_sends_and_never_reads_is_cut_off(impatient, dial, raw, sent):
    players = [await dial(impatient), await dial(impatient)]
    table = await start_table(players)
    data = {
        "websocket pings": frame(b"x" * 125, Opcode.PING),
        "pings": request_frame("ping"),
        "bad frames": frame(b"{"),
        "watches": request_frame("watch", table=table),
    }[sent]
    client = raw(impatient, narrow=True).upgrade()
    client.ask("hello")
    peak, stalled = peak_megabytes(impatient), metric(impatient, "stalled_readers_total")
    cut, _ = await asyncio.gather(asyncio.to_thread(client.flood, data), play(players, table, 6))
    assert cut and metric(impatient, "stalled_readers_total") == stalled + 1
    assert peak_megabytes(impatient) < peak + 16


@needs_proc
@pytest.mark.parametrize("path", ["/healthz", "/api/tv/dragonheart/stream"])
def test_pipelined_http_requests_cost_bounded_memory(impatient, raw, path):
    peak = peak_megabytes(impatient)
    request = f"GET {path} HTTP/1.1\r\nHost: hall\r\n\r\n".encode()
    assert raw(impatient, narrow=True).flood(request, megabytes=16)
    assert peak_megabytes(impatient) < peak + 16
    wait_for_metric(impatient, "sockets", 0)


def test_a_client_that_does_not_read_an_ordinary_response_is_cut_off(impatient, raw):
    stalled = metric(impatient, "stalled_readers_total")
    raw(impatient, narrow=True).get("/api/spec/asyncapi.json")
    wait_for_metric(impatient, "stalled_readers_total", stalled + 1)


async def test_stalled_readers_do_not_hold_up_a_shutdown(start_server, dial, raw):
    hall = start_server(stall_ms=600_000, **SMALL)
    *players, talker = [await dial(hall) for _ in range(3)]
    table = await start_table(players)
    for reader in (socket_reader, stream_reader):
        reader(raw(hall, narrow=True), table)
    raw(hall).send("GET /api/ser")
    await chatter_until(talker, table, hall, "skipped_readers_total", 2)
    assert await asyncio.to_thread(hall.stop) == 0
    assert [await each.closed() for each in players] == [1012, 1012]
    # A request that meets the stop is refused, and every such refusal is logged.
    assert [line for line in complaints(hall) if "WARNING unavailable (" not in line] == []
