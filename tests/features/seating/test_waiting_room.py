"""What a waiting room is told, and what its host can do with a reserved seat."""

import pytest

from tests.features.privacy.kit import member
from wyrmhall.features.conduct.feature import JOINS_IN_TEN_MINUTES, MAX_OPEN_SEATS
from wyrmhall.match.verify import read_replay, verify


async def create(host, seats=3, **fields):
    return (await host.ask("create", game="dragons-breath", seats=seats, **fields))["table"]


async def offered(wire, table, **fields):
    return (await wire.ask("may_join", table=table, **fields))["seats"]


async def rated(hall, host, guest):
    return await create(host, rated=True)


async def private(hall, host, guest):
    return await create(host, private=True)


async def reserved(hall, host, guest):
    return await create(host, 2, reserved={"1": (await hall.dial()).user["id"]})


async def full_behind_a_delay(hall, host, guest):
    table = await create(host, 2, delay_ms=30_000)
    await host.ask("add_bot", table=table)
    return table


async def removed(hall, host, guest):
    table = await create(host, reserved={"1": guest.user["id"]})
    await host.ask("kick", table=table, seat=(await guest.ask("join", table=table))["seat"])
    assert "reserved" not in host.views[table].public
    return table


async def blocked(hall, host, guest):
    await host.ask("block", user=guest.user["id"])
    return await create(host)


async def too_many_tables(hall, host, guest):
    for _ in range(hall.settings.tables_per_user):
        await create(guest)
    return await create(host)


async def too_many_open_seats(hall, host, guest):
    for _ in range(MAX_OPEN_SEATS):
        await guest.ask("join", table=await create(host))
    return await create(host)


async def too_restless(hall, host, guest):
    table = await create(host)
    for _ in range(JOINS_IN_TEN_MINUTES):
        await guest.ask("join", table=table)
        await guest.ask("resign", table=table)
    return table


@pytest.mark.parametrize(
    "obstacle",
    [
        rated,
        private,
        reserved,
        full_behind_a_delay,
        removed,
        blocked,
        too_many_tables,
        too_many_open_seats,
        too_restless,
    ],
)
async def test_asking_first_gets_the_refusal_that_joining_gets(hall, obstacle):
    host, guest = await member(hall, "Ada"), await hall.dial(await hall.start())
    table = await obstacle(hall, host, guest)
    asked, tried = [await guest.refusal(kind, table=table) for kind in ("may_join", "join")]
    assert (asked.code, asked.message) == (tried.code, tried.message)


async def test_only_the_seats_that_can_be_taken_are_offered_and_asking_changes_nothing(hall):
    host, rex, sam = [await hall.dial() for _ in range(3)]
    table = await create(host, 4, reserved={"2": rex.user["id"]})
    for _ in range(JOINS_IN_TEN_MINUTES + 1):
        assert [await offered(each, table) for each in (host, rex, sam)] == [[1, 3], [2], [1, 3]]
    assert len(await hall.journal(table)) == 2
    await rex.ask("join", table=table)
    assert await offered(rex, table) == []


async def test_kick_frees_a_reserved_seat_for_good(hall):
    host, rex, sam = [await hall.dial() for _ in range(3)]
    table = await create(host, 2, reserved={"1": rex.user["id"]})
    await host.ask("kick", table=table, seat=1)
    assert "reserved" not in host.views[table].public
    await hall.kill(hall.nodes[0])
    sam = await hall.dial(token=sam.token)
    await sam.ask("join", table=table)
    await sam.ask("resign", table=table)
    replay = await hall.get(f"/api/tables/{table}/replay")
    assert replay.json()["version"] == 2
    assert verify(read_replay(replay.content)).reservations == {}


async def test_someone_whose_seat_went_to_a_bot_may_take_a_free_one(hall):
    host, rex = await hall.dial(), await hall.dial()
    table = await create(host, reserved={"1": rex.user["id"]})
    await host.ask("add_bot", table=table, seat=1)
    assert (await rex.ask("join", table=table))["seat"] == 2


async def test_handing_over_a_seat_that_a_bot_has_already_is_no_error(hall):
    host = await hall.dial()
    table = await create(host, 2)
    await host.ask("add_bot", table=table)
    await host.ask("hand_over", table=table, seat=1, level="hard")
    await host.ask("watch", table=table)
    assert host.views[table].public["seats"]["1"]["bot"] == "normal"


async def test_only_the_host_gets_the_invite_again(hall):
    host, guest = await hall.dial(), await hall.dial()
    table = await create(host, private=True)
    elsewhere = await hall.dial(await hall.start(), token=host.token)
    invite = (await elsewhere.ask("get_invite", table=table))["invite"]
    await guest.ask("join", table=table, invite=invite)
    assert (await guest.refusal("get_invite", table=table)).code == "forbidden"
    assert (await host.refusal("get_invite", table=await create(host))).code == "not_found"
