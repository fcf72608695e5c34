"""The queue for games over days."""

import pytest
from sqlalchemy import select

from tests.features.parties.kit import DUEL, HYDRA, endings, items, members, party_of, people
from wyrmhall.clock import HOUR_MS
from wyrmhall.features.matchmaking.slow.matcher import MATCH_TIMER, RETRY_MS
from wyrmhall.features.matchmaking.slow.rows import MAX_SLOW_TICKETS, slow_tickets
from wyrmhall.store.scheduler import scheduled
from wyrmhall_protocol.fields import DAY_MS


async def wait(hall, *wires, fields=DUEL, days=3, **more):
    for wire in wires:
        reply = await wire.ask("queue_slow", **fields, days=days, **more)
    await hall.tick(2)
    return reply.get("ticket")


async def waiting(wire):
    return (await wire.ask("slow_tickets"))["tickets"]


async def games(wire):
    return [item["table"] for item in await items(wire, "matched")]


async def test_a_ticket_outlives_every_node_and_starts_a_game_for_the_absent(hall):
    ada, bo = await people(hall, 2, register=True)
    await wait(hall, ada)
    for node in list(hall.nodes):
        await hall.kill(node)
    hall.clock.advance(2 * DAY_MS)
    bo = await hall.dial(token=bo.token)
    await wait(hall, bo)

    ada = await hall.dial(token=ada.token)
    (table,) = await games(ada)
    assert await games(bo) == ada.welcome["tables"] == [table]
    await ada.ask("watch", table=table)
    public = (await ada.view(table)).public
    assert (public["status"], public["rated"]) == ("playing", True)
    assert (public["clocks"]["turn_ms"], public["clocks"]["bank_ms"]) == (3 * DAY_MS, 0)
    assert await waiting(ada) == await waiting(bo) == []


async def test_a_node_that_dies_before_it_has_matched_leaves_that_to_another(hall):
    ada, bo = await people(hall, 2)
    for wire in (bo, ada):
        await wire.ask("queue_slow", **DUEL, days=1)
    await hall.kill(hall.nodes[0])
    await hall.tick(2)
    assert len(await games(bo)) == 1


async def test_each_pace_has_its_queue_and_waiting_leaves_no_work(hall):
    ada, bo, cy = await people(hall, 3)
    await wait(hall, ada, days=1)
    await wait(hall, bo, days=7)
    await cy.ask("queue", **DUEL)
    await hall.tick(2)
    assert await games(ada) == await games(bo) == cy.pushes("matched") == []
    timers = select(scheduled).where(scheduled.c.handler == MATCH_TIMER)
    assert await hall.nodes[0].store.fetch_rows(timers) == []


async def test_its_game_does_not_end_a_live_search(hall):
    ada, bo = await people(hall, 2)
    await ada.ask("queue", **DUEL, keep=True)
    await wait(hall, ada, bo)
    await hall.tick(2)
    assert await games(ada)
    assert endings(ada) == ada.pushes("matched") == []


async def test_a_user_has_a_few_tickets_and_one_in_each_queue(hall):
    ada, bo = await people(hall, 2)
    wanted = [{**fields, "days": days} for fields in (DUEL, HYDRA) for days in (1, 3, 7)]
    for fields in [*wanted[:MAX_SLOW_TICKETS], wanted[0]]:
        ticket = (await ada.ask("queue_slow", **fields))["ticket"]
    assert (await ada.refusal("queue_slow", **wanted[-1])).code == "rate_limited"
    assert (await ada.refusal("queue_slow", **DUEL, days=2)).code == "bad_request"
    await bo.ask("unqueue_slow", ticket=ticket["id"])
    assert len(await waiting(ada)) == MAX_SLOW_TICKETS
    await ada.ask("unqueue_slow", ticket=ticket["id"])
    await wait(hall, bo, days=1)
    assert (await games(bo), len(await waiting(ada))) == ([], MAX_SLOW_TICKETS - 1)


async def test_a_repeat_or_a_late_cancel_gives_the_table(hall):
    ada, bo = await people(hall, 2)
    ticket = await wait(hall, bo, ada, key="once")
    (table,) = await games(ada)
    assert await ada.ask("queue_slow", **DUEL, days=3, key="once") == {"table": table}
    assert await ada.ask("unqueue_slow", ticket=ticket["id"]) == {"table": table}
    assert await waiting(ada) == []


async def test_a_ticket_expires(hall):
    ada, bo = await people(hall, 2)
    await wait(hall, ada)
    await hall.advance(hall.settings.slow_waiting_ms + HOUR_MS)
    assert await hall.nodes[0].store.fetch_rows(select(slow_tickets)) == []
    assert len(ada.pushes("slow_tickets_changed")) == 2
    (item,) = await items(ada, "search_expired")
    assert item["text"] == "Your search for Dragonheart, at 3 days a turn, has ended with no game."
    await wait(hall, bo)
    assert await games(bo) == []


async def test_a_block_holds_until_it_is_undone(hall):
    ada, bo = await people(hall, 2)
    await ada.ask("block", user=bo.user["id"])
    await wait(hall, ada, bo)
    assert await games(ada) == []
    await ada.ask("block", user=bo.user["id"], blocked=False)
    await hall.advance(RETRY_MS)
    assert len(await games(ada)) == 1


async def test_a_guests_ticket_follows_them_and_a_deleted_users_goes(hall):
    guest, leaver, other = await people(hall, 3)
    (heir,) = await people(hall, 1, register=True)
    await wait(hall, leaver)
    await leaver.send("delete_account")
    await leaver.closed()
    ticket = await wait(hall, guest)
    await heir.ask("carry_over", token=guest.token)
    assert await waiting(heir) == [ticket]
    await wait(hall, other)
    assert await games(heir) == await games(other) != []


async def test_a_party_waits_for_days_and_sits_on_one_team(hall):
    ada, bo = await party_of(hall, 2)
    ticket = await wait(hall, ada, fields=HYDRA)
    await hall.advance(5 * DAY_MS)
    assert await members(bo)
    assert await waiting(bo) == [ticket]
    await wait(hall, *await people(hall, 2), fields=HYDRA)
    (table,) = await games(bo)
    for wire in (ada, bo):
        await wire.ask("watch", table=table)
    assert len({(await wire.view(table)).seat // 2 for wire in (ada, bo)}) == 1


@pytest.mark.parametrize("request_type", ["party_leave", "unqueue_slow"])
async def test_any_member_can_end_a_partys_ticket(hall, request_type):
    ada, bo = await party_of(hall, 2)
    ticket = await wait(hall, ada, fields=HYDRA)
    await bo.ask(request_type, **({"ticket": ticket["id"]} if "slow" in request_type else {}))
    await wait(hall, *await people(hall, 3), fields=HYDRA)
    assert await games(ada) == await waiting(ada) == []
    assert len(bo.pushes("slow_tickets_changed")) >= 2
