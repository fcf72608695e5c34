"""What becomes of a ticket, on both databases."""

import asyncio
from functools import partial

import pytest

from wyrmhall.cluster.local import LocalCluster
from wyrmhall.features.matchmaking.rows import TicketRows, TicketSpent
from wyrmhall.features.matchmaking.tickets import Ticket
from wyrmhall.settings import Settings
from wyrmhall.tables.quota import TableQuota
from wyrmhall_protocol.fields import DAY_MS


@pytest.fixture
def tickets(rows):
    cluster = LocalCluster(rows.clock, 1000)
    quota = TableQuota(Settings(), rows.clock, rows.store, rows.timers, cluster)
    return TicketRows(rows.store, rows.clock, quota)


def ticket(id):
    return Ticket(id, {"id": id, "name": id}, "game", 2, {}, 1500, 0)


def spending(tickets, *ids):
    return partial(tickets.spend, [*map(ticket, ids)], {id: (n,) for n, id in enumerate(ids)})


async def test_a_ticket_leads_to_one_table_or_to_none(rows, tickets):
    await rows.add_table("s", also=spending(tickets, "y", "x"))
    assert await tickets.cancel("x") == ("s", (1,))
    assert await tickets.cancel("gone") is None
    for spent in ("x", "gone"):
        with pytest.raises(TicketSpent):
            await rows.add_table("t", also=spending(tickets, "free", spent))
    fates = await tickets.spent(["x", "y", "gone", "free"])
    assert fates == {"x": ("s", (1,)), "y": ("s", (0,)), "gone": None}
    assert sorted(await tickets.of_table("s"), key=str) == [ticket("x"), ticket("y")]
    assert await rows.tables.load("t") is None


async def test_a_spent_ticket_is_remembered_for_a_day(rows, tickets):
    await tickets.cancel("old")
    rows.clock.advance(1)
    await tickets.cancel("new")
    rows.clock.advance(DAY_MS)
    await tickets.forget_old()
    assert await tickets.spent(["old", "new"]) == {"new": None}


async def test_a_cancel_and_a_match_that_race_have_one_winner(rows, tickets):
    for number in map(str, range(10)):
        racers = [rows.add_table(number, also=spending(tickets, number)), tickets.cancel(number)]
        order = -1 if int(number) % 2 else 1
        made, place = (await asyncio.gather(*racers[::order], return_exceptions=True))[::order]
        assert place == (None if isinstance(made, TicketSpent) else (made.id, (0,)))
