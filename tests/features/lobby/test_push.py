"""The size of the lobby's push, and what it costs to make."""

import json

import pytest

from wyrmhall.features.lobby.push import QUEUES_SHOWN
from wyrmhall.features.matchmaking.matcher import Matcher
from wyrmhall.features.matchmaking.tickets import TICKETS_AT_ONCE, Ticket


@pytest.fixture
async def pool(hall, monkeypatch):
    """Tickets stay in it, because nothing matches them."""
    monkeypatch.setattr(Matcher, "run_round", lambda self: None)
    await hall.start()
    return hall.network.shared.pool("tickets", None)


async def add_tickets(pool, options):
    for number, each in enumerate(options):
        user = {"id": str(number), "name": "A"}
        await pool.put(Ticket(str(number), user, "game", 2, each, 1500, number), replace=True)


async def lobby(hall):
    wire = await hall.dial()
    await wire.ask("lobby")
    return await wire.push("lobby")


async def test_the_busiest_queues_are_shown_and_then_the_oldest(hall, pool):
    await add_tickets(pool, [{"n": n} for n in range(10_000)] + [{"n": 9_999}] * 2)
    queues = [(each["options"]["n"], each["waiting"]) for each in (await lobby(hall))["queues"]]
    assert queues == [(9_999, 3), *((n, 1) for n in range(QUEUES_SHOWN - 1))]


async def test_large_options_do_not_make_a_large_push(hall, pool):
    await add_tickets(pool, [{"text": "x" * 1000, "n": n} for n in range(200)] + [{}])
    push = await lobby(hall)
    assert push["queues"]
    assert len(json.dumps(push)) < 64 * 1024


async def test_more_tickets_are_read_less_often(hall, pool, monkeypatch):
    reads, read_all = [], pool.all
    monkeypatch.setattr(pool, "all", lambda: reads.append(None) or read_all())
    await add_tickets(pool, [{}] * (10 * TICKETS_AT_ONCE))
    await lobby(hall)
    await hall.tick(9)
    assert len(reads) == 2, "once for the lobby and once for the repair"
    await hall.tick(4)
    assert len(reads) == 4
