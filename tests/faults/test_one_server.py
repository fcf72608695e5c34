"""One server on SQLite, killed with SIGKILL and started again."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from tests.faults.client import Client, next_move, now_ms, play_until_it_counts, seat_pair
from tests.faults.crowd import Crowd, check_rating


def sql(server, statement):
    with closing(sqlite3.connect(server.data / "wyrmhall.sqlite", timeout=60)) as connection:
        return connection.execute(statement).fetchall()


async def test_every_game_survives_kills_and_other_hash_seeds(open_hall):
    hall = await open_hall({"env": {"PYTHONHASHSEED": "1"}})
    (server,) = hall.nodes
    async with Crowd(hall, 18) as crowd:
        for hash_seed in "23":
            await crowd.progress()
            hall.kill(server)
            server.env["PYTHONHASHSEED"] = hash_seed
            await hall.start()
        await crowd.progress()
    assert crowd.totals["takeovers"] and crowd.totals["repeats"] and crowd.totals["rated"]


async def test_the_checker_notices_a_store_that_forgets(open_hall):
    hall = await open_hall({})
    (server,) = hall.nodes
    with pytest.raises(ExceptionGroup) as failure:
        async with Crowd(hall, 2) as crowd:
            await crowd.progress(8)
            hall.kill(server)
            with closing(sqlite3.connect(server.data / "wyrmhall.sqlite")) as store, store:
                store.execute("DELETE FROM journal WHERE seq > 3")
            await hall.start()
    assert failure.group_contains(AssertionError, match="lost: ")


async def test_a_restart_costs_no_move_or_time_and_keeps_the_delay(open_hall):
    hall = await open_hall({"reconnect_ms": 100})
    (server,), turn_ms = hall.nodes, 1000
    pair, spectator = [Client(hall, server), Client(hall, server)], Client(hall, server)
    delayed = await seat_pair(*pair, delay_ms=3_600_000)
    mover, request = await next_move(pair, delayed)
    stored = await mover.ask("move", **request)
    timed = await seat_pair(*pair, clock={"turn_ms": turn_ms, "bank_ms": 500})

    hall.kill(server)
    killed_at = now_ms()
    await asyncio.sleep(2 * turn_ms / 1000)
    await hall.start()

    assert await mover.ask("move", **request) == stored
    assert (await mover.view(delayed)).seq == stored["seq"]
    assert "board" not in (await spectator.view(delayed)).public
    assert (await hall.http.get(f"{server.url}/api/tables/{delayed}/replay")).status_code == 403
    assert "shown_at" in await hall.fetch(f"/api/tables/{delayed}")

    def timed_out_since(view):
        late = view.public["clocks"]["at"] > killed_at
        return late and any(event["kind"] == "table.timed_out" for event in view.events)

    await pair[0].view(timed, timed_out_since)
    await pair[0].ask("resign", table=timed)
    takeover, after, *_ = [e for e in (await hall.replay(timed))["entries"] if e["at"] > killed_at]
    assert takeover["kind"] == "takeover" and "used" not in takeover
    assert after.get("used", 0) <= after["at"] - takeover["at"]
    assert after.get("by") != "clock" or after["at"] - takeover["at"] >= turn_ms


@pytest.mark.expect_errors("a database job failed: x, in 'INSERT INTO ratings")
async def test_a_crash_between_the_last_entry_and_the_ratings_rates_once(open_hall):
    hall = await open_hall({})
    (server,) = hall.nodes
    pair = [await Client(hall, server).register() for _ in range(2)]
    table = await seat_pair(*pair, rated=True)
    await play_until_it_counts(pair, table)
    sql(server, "CREATE TRIGGER jam BEFORE INSERT ON ratings BEGIN SELECT RAISE(ABORT, 'x'); END")
    await pair[0].ask("resign", table=table)
    hall.kill(server)
    assert sql(server, "SELECT * FROM ratings") == []
    sql(server, "DROP TRIGGER jam")

    await hall.start()
    assert (await hall.ended(table))["winners"] == [1]
    await pair[0].ask("resign", table=table)
    for player in pair:
        await check_rating(hall, player.user["id"], [table])
