"""A party in the live queue."""

import pytest
from sqlalchemy import delete

from tests.features.parties.kit import (
    DUEL,
    EMPEROR,
    HYDRA,
    THREE,
    endings,
    form_party,
    invite,
    party_of,
    people,
    queue,
    tables,
)
from wyrmhall.features.matchmaking.matcher import ROUND_MS
from wyrmhall.features.matchmaking.queue import KEPT_MS
from wyrmhall.features.matchmaking.rows import tickets
from wyrmhall.features.matchmaking.tickets import TicketQueued
from wyrmhall.users.parties import members


def one_table(*wires):
    (table,) = {table for wire in wires for table in tables(wire)}
    assert all(tables(wire) == [table] for wire in wires)
    return table


def public(*wires):
    return wires[0].views[one_table(*wires)].public


@pytest.mark.parametrize("fields", [HYDRA, EMPEROR], ids=["hydra", "emperor"])
async def test_it_sits_on_one_team_in_a_rated_game(hall, fields):
    party = await party_of(hall, 2, register=True)
    strangers = await people(hall, fields["seats"] - 2, register=True)
    await queue(hall, fields, *strangers, party[0])
    assert public(*party, *strangers)["rated"]
    table = one_table(*party)
    assert len({wire.views[table].seat // (fields["seats"] // 2) for wire in party}) == 1
    for wire in party:
        assert wire.pushes("matched")[0]["seat"] == wire.views[table].seat
        assert "party" in wire.pushes("ticket")[0]["ticket"]


async def test_one_that_cannot_queue_is_told_why(hall):
    ada, bo, cy = await party_of(hall, 3)
    assert "table of 2" in (await ada.refusal("queue", **DUEL)).message
    assert "team of 2" in (await ada.refusal("queue", **HYDRA)).message
    assert "leader" in (await bo.refusal("queue", **THREE)).message
    await cy.close()
    await hall.settle()
    assert f"{cy.user['name']} is offline" in (await ada.refusal("queue", **THREE)).message


async def test_one_that_fills_the_table_plays_unrated(hall):
    party = await party_of(hall, 2, register=True)
    await queue(hall, DUEL, *await people(hall, 1, register=True), party[0])
    assert not public(*party).get("rated")


async def test_without_teams_it_joins_no_rated_game_and_holds_none_up(hall):
    party = await party_of(hall, 2, register=True)
    strangers = await people(hall, 3, register=True)
    await queue(hall, THREE, party[0], strangers[0])
    await hall.run_for(5000)
    assert tables(party[0]) == []
    await queue(hall, THREE, *strangers[1:])
    assert public(*strangers)["rated"]

    guest = await hall.dial()
    await queue(hall, THREE, guest)
    assert not public(*party, guest).get("rated")


async def test_bots_fill_its_table_if_it_asks(hall):
    party = await party_of(hall, 2, register=True)
    await queue(hall, THREE, party[0], fill_after_ms=0)
    assert sum("bot" in seat for seat in public(*party)["seats"].values()) == 1


@pytest.mark.parametrize("change", ["leave", "remove", "join", "leader"])
async def test_a_change_of_members_ends_its_ticket(hall, change):
    ada, bo = await party_of(hall, 2)
    cy, *strangers = await people(hall, 3)
    party = await invite(ada, cy)
    await queue(hall, HYDRA, ada)
    wire, request, fields = {
        "leave": (bo, "party_leave", {}),
        "remove": (ada, "party_remove", {"user": bo.user["id"]}),
        "join": (cy, "party_join", {"party": party}),
        "leader": (ada, "party_leave", {}),
    }[change]
    await wire.ask(request, **fields)
    await hall.settle()
    assert endings(ada) == endings(bo) == ["party"]
    await queue(hall, HYDRA, *strangers)
    assert tables(ada) == []


async def test_the_store_stops_a_match_for_a_change_that_nobody_has_heard_of(hall):
    ada, bo = await party_of(hall, 2)
    strangers = await people(hall, 2)
    for wire in (ada, *strangers):
        await wire.ask("queue", **HYDRA)
    await hall.nodes[0].store.execute(delete(members).where(members.c.user_id == bo.user["id"]))
    await hall.advance(ROUND_MS)
    assert (tables(ada), endings(ada), endings(strangers[0])) == ([], ["party"], [])


async def test_an_invitation_does_not_end_it(hall):
    ada, bo = await party_of(hall, 2)
    await queue(hall, HYDRA, ada)
    await invite(ada, await hall.dial())
    await hall.tick()
    assert endings(ada) == endings(bo) == []


async def test_a_search_of_ones_own_gives_way_to_the_party(hall):
    ada, bo = await people(hall, 2)
    await queue(hall, THREE, ada, bo)
    await form_party(ada, bo)
    await hall.settle()
    assert endings(ada) == endings(bo) == ["party"]
    await queue(hall, THREE, bo, alone=True)
    await hall.tick()
    assert len(ada.pushes("ticket")) == len(endings(bo)) == 1
    await queue(hall, HYDRA, ada)
    assert endings(bo) == ["party", "replaced"]
    await bo.ask("unqueue")
    await hall.settle()
    assert endings(ada) == ["party", "cancelled"]


async def test_a_members_block_keeps_the_whole_party_from_a_stranger(hall):
    ada, bo = await party_of(hall, 2)
    blocked, welcome = await people(hall, 2)
    await blocked.ask("block", user=bo.user["id"])
    await queue(hall, THREE, ada, blocked)
    assert tables(ada) == []
    await queue(hall, THREE, welcome)
    one_table(ada, bo, welcome)


async def test_it_waits_a_minute_for_a_member_who_has_gone(hall):
    ada, bo = await party_of(hall, 2)
    stranger = await hall.dial()
    await queue(hall, THREE, ada)
    await bo.close()
    await queue(hall, THREE, stranger)
    assert tables(ada) == []
    bo = await hall.dial(token=bo.token)
    assert "party" in (await bo.ask("find_ticket"))["ticket"]
    await hall.advance(ROUND_MS)
    one_table(ada, bo, stranger)

    await queue(hall, THREE, ada)
    await bo.close()
    await hall.tick()
    await hall.advance(KEPT_MS)
    assert endings(ada) == ["away"]


async def test_it_survives_lost_messages_and_a_cluster_that_forgets(hall):
    ada, bo = await party_of(hall, 2)
    hall.network.loses = lambda message: type(message).__name__ in ("PartyQueued", "TicketMatched")
    await queue(hall, THREE, ada)
    await hall.tick()
    pool = hall.network.shared.pool("party_tickets", None)
    await pool.drop(await pool.all())
    await hall.tick()
    stranger = await hall.dial()
    await queue(hall, THREE, stranger)
    await hall.tick(2)
    table = one_table(ada, bo, stranger)
    assert bo.pushes("matched")[0]["seat"] == bo.views[table].seat


async def test_a_node_of_the_first_release_would_see_nothing_of_it(hall):
    ada, bo = await party_of(hall, 2)
    sent = []
    hall.network.loses = lambda message: sent.append(type(message))
    await queue(hall, THREE, ada, fill_after_ms=1000)
    assert await hall.network.shared.pool("tickets", None).all() == []
    await hall.run_for(1000)
    by_table = tickets.select().where(tickets.c.table_id == one_table(ada, bo))
    assert await hall.nodes[0].store.fetch_rows(by_table) == []
    assert sent and TicketQueued not in sent


async def test_after_a_failed_ready_check_it_goes_back_whole_or_not_at_all(hall):
    ada, bo = await party_of(hall, 2)
    dodger, stranger, newcomer = await people(hall, 3)
    await queue(hall, THREE, ada, dodger)
    await dodger.ask("resign", table=one_table(ada, bo, dodger))
    await hall.settle()
    assert len(ada.pushes("requeued")) == len(bo.pushes("requeued")) == 1

    await queue(hall, THREE, stranger)
    await bo.ask("resign", table=tables(stranger)[0])
    await hall.settle()
    assert (len(ada.pushes("requeued")), endings(ada)) == (1, ["party"])
    assert stranger.pushes("requeued")
    # The dodge keeps the party from that stranger for a while, but not from each other.
    await queue(hall, THREE, ada, newcomer)
    assert tables(bo)[2:] == tables(newcomer) != []


async def test_a_member_without_room_for_a_table_holds_it_back(hall):
    node = await hall.start(tables_per_user=1)
    ada, bo = await hall.dial(node), await hall.dial(node)
    await form_party(ada, bo)
    await bo.ask("create", **DUEL)
    assert bo.user["name"] in (await ada.refusal("queue", **DUEL)).message
