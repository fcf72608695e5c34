"""Rates and counts, each set low. Every test comes from addresses of its own."""

import asyncio

import pytest
from websockets.frames import Opcode

from tests.limits.kit import (
    coming_from,
    forwarded,
    frame,
    new_address,
    quiet_server,
    request_frame,
    turned_away,
)
from tests.support.accounts import PASSWORD, fresh_name
from tests.support.metrics import metric, wait_for_metric
from tests.support.wire import mover, start_table

LOW = {
    "requests_per_second": 10,
    "http_per_second": 5,
    "sockets_per_address": 4,
    "guests_per_hour": 3,
    "logins_per_hour": 3,
    "tables_per_user": 2,
    "new_tables_per_hour": 4,
    "watches_per_user": 3,
    "chat_per_minute": 3,
    "hints_per_minute": 1,
}
TABLE = {"game": "dragonheart", "seats": 2}


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    settings = LOW | {"limits": True, "trusted_proxies": "127.0.0.1"}
    with quiet_server(tmp_path_factory, ["admin: refused"], **settings) as strict:
        yield strict


@pytest.fixture
def visit(strict, dial):
    return lambda address=None, **fields: dial(
        strict, **coming_from(address or new_address()), **fields
    )


async def assert_limited(wire, named, type, **fields):
    refused = await wire.refusal(type, **fields)
    assert refused.code == "rate_limited" and named in refused.message, refused


async def test_a_socket_over_its_rate_is_refused_and_then_served_again(strict, visit):
    before = metric(strict, "refusals_total", code="rate_limited")
    wire, other = await visit(), await visit()
    replies = [await wire.reply(id) for id in [await wire.send("ping") for _ in range(400)]]
    refused = [reply for reply in replies if reply["type"] == "error"]
    assert all(reply["type"] == "ok" for reply in replies[:39])
    assert {reply["message"] for reply in refused} == {"the limit is 10 requests a second"}
    assert metric(strict, "refusals_total", code="rate_limited") == before + len(refused)
    await other.ask("ping")
    while (await wire.reply(await wire.send("ping")))["type"] == "error":
        await asyncio.sleep(0.1)


@pytest.mark.parametrize(
    "data",
    [request_frame("ping"), frame(b"{"), frame(b"", Opcode.PING)],
    ids=["request", "bad frame", "ping"],
)
def test_a_socket_that_stays_far_over_its_rate_is_closed(strict, raw, data):
    closed = raw(strict).upgrade().send(data * 2000).close_frame()
    assert (closed.code, closed.reason) == (1008, "far too many requests")


def test_a_ping_over_the_rate_still_gets_its_pong(strict, raw):
    pings = [b"%d" % number for number in range(500)]
    client = raw(strict).upgrade().send(b"".join(frame(each, Opcode.PING) for each in pings))
    assert [client.frame() for _ in pings] == [(Opcode.PONG, each) for each in pings]


async def test_http_requests_are_limited_by_address_but_probes_are_not(strict, http):
    headers = forwarded(new_address())
    for served in range(2000):  # noqa: B007
        if (refused := await http.get(f"{strict.url}/api/server", headers=headers)).is_error:
            break
    assert served >= 20 and refused.status_code == 429
    assert "5 requests a second" in refused.json()["message"]
    for probe in ("healthz", "readyz") * 15:
        assert (await http.get(f"{strict.url}/{probe}", headers=headers)).is_success
    assert (await http.get(f"{strict.url}/api/server", headers=forwarded(new_address()))).is_success


async def test_sockets_and_streams_share_one_count_for_an_address(strict, visit, http):
    address = new_address()
    first = await visit(address)
    stream = f"{strict.url}/api/tables/{(await first.ask('create', **TABLE))['table']}/stream"
    async with http.stream("GET", stream, headers=forwarded(address)):
        for _ in range(2):
            await visit(address, token=first.token)
        status, text = await turned_away(visit(address))
        assert status == 429 and "4 sockets" in text
        assert (await http.get(stream, headers=forwarded(address))).status_code == 429
        await visit()
    wait_for_metric(strict, "sockets", 4)
    await visit(address, token=first.token)


async def test_new_guests_are_counted_by_ipv6_network_and_returning_ones_are_not(visit):
    network = new_address().removesuffix("1")
    guests = [await visit(f"{network}{host}") for host in (1, 2, 3)]
    fourth = await visit(f"{network}4", hello=False)
    await assert_limited(fourth, "3 new guests", "hello")
    await fourth.hello(token=guests[0].token)


async def test_guesses_are_counted_by_address(visit):
    wire = await visit(hello=False)
    for _ in range(3):
        assert (await wire.refusal("redeem", code="AAAA-AAAA-AAAA")).code == "unauthorized"
    await assert_limited(wire, "3 tries", "redeem", code="AAAA-AAAA-AAAA")
    await assert_limited(wire, "3 tries", "login", name="Nobody", password=PASSWORD)


async def test_guesses_are_counted_by_account_and_leave_its_tokens_working(visit):
    owner, name = await visit(), fresh_name()
    await owner.ask("register", name=name, password=PASSWORD)
    for _ in range(3):
        refused = await (await visit(hello=False)).refusal("login", name=name, password="wrong")
        assert refused.code == "unauthorized"
    await assert_limited(await visit(), "3 tries", "login", name=name, password=PASSWORD)
    await visit(token=owner.token)
    await owner.ask("change_password", password=PASSWORD, new_password=f"new {PASSWORD}")
    for _ in range(2):
        assert (await owner.refusal("delete_account", password="wrong")).code == "forbidden"
    await assert_limited(owner, "3 tries", "delete_account", password="wrong")


async def test_wrong_admin_tokens_cannot_fill_the_log(strict, http):
    address = new_address()
    headers = forwarded(address) | {"Authorization": "Bearer wrong"}
    url = f"{strict.url}/api/admin/tables"
    statuses = [(await http.get(url, headers=headers)).status_code for _ in range(10)]
    assert statuses == [401] * 3 + [429] * 7
    assert strict.log.count(f"admin: refused tables from {address}") == 3


async def test_a_user_has_only_so_many_unfinished_tables(visit):
    wire, other = await visit(), await visit()
    tables = [(await wire.ask("create", **TABLE))["table"] for _ in range(2)]
    theirs = (await other.ask("create", **TABLE))["table"]
    await assert_limited(wire, "2 unfinished tables", "create", **TABLE)
    await assert_limited(wire, "2 unfinished tables", "queue", **TABLE)
    await assert_limited(wire, "2 unfinished tables", "join", table=theirs)
    await wire.ask("join", table=tables[0])
    await wire.ask("resign", table=tables[0])
    await wire.ask("join", table=theirs)


async def test_a_user_makes_only_so_many_tables_an_hour(visit):
    wire = await visit()
    for _ in range(4):
        await wire.ask("resign", table=(await wire.ask("create", **TABLE))["table"])
    await assert_limited(wire, "4 new tables", "create", **TABLE)


async def test_watches_are_counted_over_all_of_a_users_sockets(visit):
    tables = [(await (await visit()).ask("create", **TABLE))["table"] for _ in range(4)]
    first = await visit()
    second = await visit(token=first.token)
    for table in tables[:3]:
        await first.ask("watch", table=table)
    await second.ask("watch", table=tables[0])
    await assert_limited(second, "3 watched tables", "watch", table=tables[3])
    await first.ask("unwatch", table=tables[1])
    await second.ask("watch", table=tables[3])


async def test_chat_and_hints_are_limited_and_play_goes_on(visit):
    players = [await visit(), await visit()]
    table = await start_table(players)
    player = await mover(players, table)
    for _ in range(3):
        await player.ask("chat", table=table, text="hello")
    await assert_limited(player, "3 lines", "chat", table=table, text="hello")
    waiting = next(each for each in players if each is not player)
    assert (await waiting.refusal("hint", table=table)).code == "not_your_turn"
    await assert_limited(waiting, "1 hints", "hint", table=table)
    await player.move(table)


async def test_no_rate_limits_lifts_the_rates_but_not_a_nodes_capacity(start_server, dial, http):
    hall = start_server(max_sockets=6, max_tables=5, tick_ms=50, **LOW)
    wires = [await dial(hall) for _ in range(6)]
    await asyncio.gather(*(wires[0].ask("ping") for _ in range(200)))
    tables = [(await wires[0].ask("create", **TABLE))["table"] for _ in range(5)]

    status, text = await turned_away(dial(hall))
    assert status == 503 and "full" in text
    assert (await http.get(f"{hall.url}/api/tables/{tables[0]}/stream")).status_code == 503
    refused = await wires[1].refusal("create", **TABLE)
    assert refused.code == "unavailable" and "no more tables" in refused.message

    await wires[1].ask("join", table=tables[0])
    await wires[0].ask("resign", table=tables[1])
    await wires[5].close()
    wait_for_metric(hall, "tables", 4)
    wait_for_metric(hall, "sockets", 5)
    await (await dial(hall)).ask("create", **TABLE)


async def test_joins_sent_at_once_do_not_pass_the_limit_on_tables(visit):
    tables = [(await (await visit()).ask("create", **TABLE))["table"] for _ in range(4)]
    joiner = await visit()

    ids = [await joiner.send("join", table=table) for table in tables]

    codes = [(await joiner.reply(each)).get("code") for each in ids]
    assert codes == [None, None, "rate_limited", "rate_limited"]
