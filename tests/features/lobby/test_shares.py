"""Nobody can crowd the others out of the lobby's lists."""

from collections import Counter
from functools import partial

from sqlalchemy import insert

from tests.support.addresses import dial_from
from tests.support.clock import ManualClock
from wyrmhall.cluster.local import LocalCluster
from wyrmhall.features.lobby import shares
from wyrmhall.features.lobby.networks import networks
from wyrmhall.features.lobby.push import LobbyPush
from wyrmhall.features.lobby.shares import PER_NETWORK, TABLES_SHOWN, fair_list

TABLE = {"game": "dragonheart", "seats": 2}


async def listed(rows):
    found = await rows.store.read(partial(fair_list, status="playing"))
    return [each["id"] for each in found]


async def test_two_guests_get_three_places_each_in_either_list(hall):
    honest, *pests = [await hall.dial() for _ in range(3)]
    await honest.ask("create", **TABLE)
    for pest in pests:
        for number in range(10):
            table = (await pest.ask("create", **TABLE))["table"]
            if number % 2:
                await pest.ask("add_bot", table=table, level="easy")
    await hall.tick()
    await honest.ask("lobby")
    tables = (await honest.push("lobby"))["tables"]
    assert Counter((each["status"], each["seats"]["0"]["user"]) for each in tables) == {
        ("waiting", honest.user["id"]): 1,
        **{(status, pest.user["id"]): 3 for status in ("waiting", "playing") for pest in pests},
    }


async def test_many_guests_of_one_address_get_only_the_places_that_are_left(hall, monkeypatch):
    for name, value in {"TABLES_SHOWN": PER_NETWORK + 4, "_PAGE": 5}.items():
        monkeypatch.setattr(shares, name, value)
    honest = [await dial_from(hall, f"192.0.2.{number}") for number in range(2)]
    theirs = {(await wire.ask("create", **TABLE))["table"] for wire in honest}
    for _ in range(PER_NETWORK + 6):
        await (await dial_from(hall, "192.0.2.99")).ask("create", **TABLE)
    await honest[0].ask("lobby")
    shown = {each["id"] for each in (await honest[0].push("lobby"))["tables"]}
    assert theirs < shown and len(shown) == PER_NETWORK + 4


async def test_a_table_is_found_behind_a_flood_of_any_length(rows, monkeypatch):
    monkeypatch.setattr(shares, "_PAGE", 4)
    await rows.add_users("hp")
    await rows.users.add_bot({"id": "b", "name": "Bot"}, "p")
    await rows.add_table("honest", users="h")
    await rows.add_table("sat at", users="hp")
    for number in range(30):
        await rows.add_table(str(number), users="pb"[number % 2])
    assert await listed(rows) == ["29", "28", "sat at", "honest"]


async def test_a_club_on_one_address_fills_a_quiet_lobby(rows):
    club = [f"m{number}" for number in range(TABLES_SHOWN + 2)]
    await rows.add_users(club)
    await rows.store.execute(insert(networks).values([(member, 7) for member in club]))
    for member in club:
        await rows.add_table(member, users=[member])
    assert await listed(rows) == club[:1:-1]


async def test_lists_that_were_slow_to_read_are_read_less_often():
    clock, reads = ManualClock(), []

    class SlowStore:
        async def read(self, job):
            return await self.fetch_column(job), {}

        async def fetch_column(self, query):
            reads.append(query)
            clock.advance(500)
            return []

    async def no_queues(limit):
        return []

    push = LobbyPush(clock, SlowStore(), LocalCluster(clock, 1000), no_queues)
    shown = await push.read(None)
    for pause_ms, expected in ((3999, 2), (1, 4)):
        clock.advance(pause_ms)
        await push.read(shown)
        assert len(reads) == expected
