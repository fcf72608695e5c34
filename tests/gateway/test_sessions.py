"""One socket: its greeting, the order of its requests, its rate and its heartbeat."""

import pytest

from tests.support.wire import mover, start_table
from wyrmhall.gateway.socket.session import MAX_PENDING, MAX_REFUSED
from wyrmhall.gateway.throttle import BURST_SECONDS
from wyrmhall_protocol.errors import Close
from wyrmhall_protocol.topics.accounts import Rename


def replies(wire):
    return [message for message in wire.received if message["type"] in ("ok", "error")]


def answered(wire):
    return {reply["id"] for reply in replies(wire)}


@pytest.mark.parametrize("encoding", ["msgpack", "json"])
async def test_a_request_is_refused_before_hello_and_answered_after_it(hall, encoding):
    wire = await hall.dial(encoding=encoding, hello=False)
    assert (await wire.refusal("ping")).code == "unauthorized"
    await wire.hello()
    assert await wire.ask("ping") == {"time": hall.clock.now()}


async def test_a_request_sent_right_behind_hello_waits_for_it(hall):
    wire = await hall.dial(hello=False)
    await wire.send("hello")
    assert (await wire.ask("rename", name="Quick"))["user"]["name"] == "Quick"


async def test_a_socket_that_does_not_say_hello_in_time_is_closed(hall):
    silent, greeted = await hall.dial(hello=False), await hall.dial()
    await hall.advance(hall.settings.hello_ms - hall.settings.tick_ms)
    assert silent.socket.close_code is None
    await hall.tick()
    assert (silent.socket.close_code, greeted.socket.close_code) == (Close.POLICY, None)


async def test_a_socket_is_closed_when_a_ping_goes_unanswered(hall):
    gone, alive = await hall.dial(), await hall.dial()
    gone.socket.silent = True
    await hall.advance(hall.settings.ping_ms)
    assert gone.socket.close_code is None
    await hall.advance(hall.settings.ping_ms)
    assert (gone.socket.close_code, alive.socket.close_code) == (Close.SILENT, None)


async def test_a_slow_request_holds_up_only_those_for_its_own_table(hall):
    players = [await hall.dial(), await hall.dial()]
    slow, other = await start_table(players), await start_table(players)
    wire = players[0]

    hall.disk.hold()
    held = [await wire.send(request, table=slow) for request in ("pause", "watch")]
    await wire.ask("watch", table=other)
    assert answered(wire).isdisjoint(held)

    hall.disk.release()
    await hall.settle()
    assert [(reply["type"], reply["id"]) for reply in replies(wire)[-2:]] == [
        ("ok", each) for each in held
    ]


@pytest.mark.parametrize("order", ["move", "pause", "resign"])
async def test_a_request_does_not_overtake_an_order_for_the_same_table(hall, order):
    players = [await hall.dial(), await hall.dial()]
    table = await start_table(players)
    wire = await mover(players, table)
    view = wire.views[table]
    fields = {"n": 1, "move": view.prompt["moves"][0]} if order == "move" else {}

    await wire.send(order, table=table, **fields)
    await wire.ask("unwatch", table=table)

    assert wire.views[table].seq == view.seq + 1


async def test_chat_sent_right_behind_leaving_a_seat_goes_to_the_spectators(hall):
    host, leaver = await hall.dial(), await hall.dial()
    table = (await host.ask("create", game="hero-realms", seats=3))["table"]
    await leaver.ask("join", table=table)

    await leaver.send("resign", table=table)
    await leaver.ask("chat", table=table, text="From the stands")

    assert (await leaver.push("chat"))["room"] == "spectators"
    assert host.pushes("chat") == []


async def test_a_socket_with_too_many_requests_waiting_is_not_read(hall):
    wire = await hall.dial()
    hall.disk.hold()
    sent = [await wire.send("rename", name="Patient") for _ in range(MAX_PENDING)]
    ping = await wire.send("ping")
    await hall.settle()
    assert ping not in answered(wire)

    hall.disk.release()
    assert {(await wire.reply(each))["type"] for each in [*sent, ping]} == {"ok"}


async def test_requests_over_the_rate_are_refused_until_time_has_passed(hall):
    await hall.start(requests_per_second=2)
    wire = await hall.dial()

    async def allowed():
        sent = [await wire.send("ping") for _ in range(20)]
        codes = [(await wire.reply(each)).get("code") for each in sent]
        assert set(codes) == {None, "rate_limited"}
        return codes.count(None)

    assert await allowed() == 2 * BURST_SECONDS - 1, "hello was one of the burst"
    await hall.advance(1500)
    assert await allowed() == 3


async def test_a_socket_that_ignores_its_refusals_is_closed(hall):
    await hall.start(requests_per_second=1)
    wire = await hall.dial(hello=False)
    for _ in range(BURST_SECONDS + MAX_REFUSED + 1):
        await wire.send("ping")
    assert await wire.closed() == Close.POLICY


@pytest.mark.expect_errors("a Rename request failed")
async def test_a_handler_that_raises_costs_one_request_and_tells_the_client_nothing(hall, caplog):
    wire = await hall.dial()

    async def broken(session, request):
        raise RuntimeError("a private detail")

    hall.nodes[0].gateway.sockets.context.handlers[Rename] = broken
    refusal = await wire.refusal("rename", name="Unlucky")

    assert (refusal.code, "private" in refusal.message) == ("unavailable", False)
    assert "a private detail" in caplog.text
    await wire.ask("transfer_code")


async def test_a_stopping_node_asks_its_clients_to_reconnect(hall):
    wire = await hall.dial()
    await hall.stop(hall.nodes[0])
    assert wire.socket.close_code == Close.RESTART
