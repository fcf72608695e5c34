"""How long a connection may be silent, how it is closed, and the limits of HTTP."""

import asyncio
import contextlib

import pytest
from websockets.frames import Opcode

from tests.limits.kit import UPGRADE, Raw, complaints, frame, quiet_server
from tests.support.metrics import metric, wait_for_metric
from tests.support.servers import wait_until
from tests.support.wire import Wire


@pytest.fixture(scope="module")
def brisk(tmp_path_factory):
    settings = {"hello_ms": 3000, "ping_ms": 2000, "tick_ms": 50}
    with quiet_server(tmp_path_factory, **settings) as brisk:
        yield brisk


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    with quiet_server(tmp_path_factory) as hall:
        yield hall


async def test_a_client_that_only_answers_pings_keeps_its_seat(brisk, dial, raw):
    asleep = await dial(brisk, socket={"ping_interval": None})
    table = (await asleep.ask("create", game="dragonheart", seats=2))["table"]
    mute = raw(brisk).upgrade()
    mute.ask("hello")
    closed = await asyncio.to_thread(mute.close_frame)
    assert (closed.code, closed.reason) == (1011, "no answer to a ping")

    other = await dial(brisk)
    assert (await other.ask("online", users=[asleep.user["id"]]))["online"] == [asleep.user["id"]]
    await other.ask("join", table=table)
    assert (await asleep.view(table, lambda view: view.status == "playing")).seat == 0


def test_whoever_is_slow_to_say_what_they_want_is_hung_up_on(brisk, raw):
    nameless = raw(brisk).upgrade()
    assert nameless.ask("hello", token="wh_wrong")["code"] == "unauthorized"
    post = "POST /api/server HTTP/1.1\r\nHost: hall\r\nContent-Length: 2\r\n\r\n"
    silent, half_head, half_body = raw(brisk), raw(brisk).send("GET /"), raw(brisk).send(post)
    late_body = raw(brisk).send(post)
    assert late_body.status() == 405
    late_body.send("{}")

    closed = nameless.close_frame()
    assert (closed.code, closed.reason) == (1008, "no hello in time")
    assert silent.rest() == half_head.rest() == b""
    assert half_body.rest().startswith(b"HTTP/1.1 405")
    assert late_body.rest().endswith(b"}")


@contextlib.asynccontextmanager
async def delaying_proxy(port, seconds=0.2):
    """Like a real proxy, it drops what it still holds when either side resets."""

    async def carry(source, sink):
        while data := await source.read(2**16):
            await asyncio.sleep(seconds)
            sink.write(data)
            await sink.drain()
        sink.write_eof()

    async def connected(near_in, near_out):
        far_in, far_out = await asyncio.open_connection("127.0.0.1", port)
        with contextlib.suppress(ExceptionGroup):
            async with asyncio.TaskGroup() as both:
                both.create_task(carry(near_in, far_out))
                both.create_task(carry(far_in, near_out))
        near_out.close()
        far_out.close()
        done.set()

    done = asyncio.Event()
    async with await asyncio.start_server(connected, "127.0.0.1", 0) as proxy:
        yield f"ws://127.0.0.1:{proxy.sockets[0].getsockname()[1]}/ws"
        await done.wait()


@pytest.mark.parametrize("code", [4001, 1009])
async def test_the_last_frame_and_the_close_code_arrive_through_a_delaying_proxy(hall, code):
    async with delaying_proxy(hall.port) as url:
        wire = await (await Wire.open(url)).hello()
        last = await wire.send("logout" if code == 4001 else "ping")
        # Input that the server has not read when it closes is what would cause a reset.
        await wire.socket.send(b"\0" * (100_000 if code == 1009 else 1))
        for _ in range(50):
            await wire.send("ping")
        assert await wire.closed() == code
        assert (await wire.reply(last))["type"] == "ok"


@pytest.mark.parametrize("before", [b"", frame(b"{", fin=False)], ids=["alone", "mid-message"])
@pytest.mark.parametrize(("sent", "code"), [((1001).to_bytes(2), 1001), (b"", 1000)])
def test_a_close_is_answered_with_the_same_code(hall, raw, before, sent, code):
    client = raw(hall).upgrade().send(before + frame(sent, Opcode.CLOSE))
    assert client.message().code == code and client.rest() == b""


@pytest.mark.parametrize(
    ("head", "status"),
    [
        ("POST /api/admin/end HTTP/1.1\r\nContent-Length: 16385\r\n\r\n", 413),
        ("POST /api/admin/end HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n", 413),
        ("GET / HTTP/1.1\r\nCookie: " + "x" * 50_000, 431),
        ("GET /api/tables/%00 HTTP/1.1\r\n\r\n", 400),
        ("\x16\x03\x01 this is TLS", 400),
        (UPGRADE.format("xml"), 400),
        (UPGRADE.format("json").replace("/ws", "/elsewhere"), 404),
        ("GET /healthz HTTP/1.1\r\nConnection: Upgrade\r\nUpgrade: h2c\r\n\r\n", 200),
    ],
    ids=["body", "chunks", "head", "nul", "not http", "subprotocol", "path", "h2c"],
)
def test_an_odd_http_request_is_answered_and_not_logged(hall, raw, head, status):
    assert raw(hall).send(head).status() == status
    assert complaints(hall) == []


@pytest.mark.parametrize(
    "path", ["/../admin.token", "/assets/../../../settings.py", "//etc/passwd"]
)
def test_a_path_cannot_leave_the_apps_folder(hall, raw, path):
    for spelling in (path, path.replace("..", "%2e%2e")):
        answer = raw(hall).send(f"GET {spelling} HTTP/1.0\r\n\r\n").rest()
        assert b"<!doctype html>" in answer.lower() or b'"not_found"' in answer


@pytest.mark.parametrize(
    "second", [UPGRADE.format("json"), "GET / HTTP/1.1\r\n\r\n"], ids=["upgrade", "get"]
)
def test_a_request_behind_an_open_stream_leaves_nothing_behind(hall, second):
    wait_for_metric(hall, "sockets", 0)
    with Raw(hall.port) as client:
        assert client.get("/api/tv/dragonheart/stream").status() == 200
        client.send(second)
        assert metric(hall, "sockets") == 1
    wait_for_metric(hall, "sockets", 0)


def test_of_pipelined_requests_the_first_is_answered_and_the_connection_closes(hall, raw):
    answer = raw(hall).send("GET /healthz HTTP/1.1\r\nHost: hall\r\n\r\n" * 3).rest()
    assert answer.count(b"HTTP/1.1") == 1 and b"connection: close" in answer
    assert answer.endswith(b'{"ok":true}')


def test_an_address_can_hold_only_so_many_idle_connections(start_server):
    hall = start_server(limits=True, sockets_per_address=2, hello_ms=600_000)

    def served():
        with Raw(hall.port) as client, contextlib.suppress(ConnectionError):
            return client.send("GET /healthz HTTP/1.0\r\n\r\n").rest().startswith(b"HTTP/1.1 200")

    with contextlib.ExitStack() as idle:
        for _ in range(8):
            wait_until(served, "a connection within the limit to be served")
            idle.enter_context(Raw(hall.port))
        assert not served()
    wait_until(served, "a connection to be served again")
