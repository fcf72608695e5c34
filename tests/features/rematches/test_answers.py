"""An offer finds its player wherever they are, and is gone from everywhere once it has ended."""

import pytest

from tests.support.wire import start_table
from wyrmhall.features.rematches.offers import OFFER_MS
from wyrmhall.tables.absence import Absences


async def offer_of(ada, bo, table):
    """As the SDKs make one."""
    following = (await ada.ask("rematch", table=table, sit=False))["table"]
    await ada.ask("join", table=following)
    await bo.until(
        lambda: [p for p in bo.pushes("rematch_offer") if p["offer"]["next"] == following]
    )
    return bo.pushes("rematch_offer")[-1]["offer"]


async def endings(hall, *wires):
    await hall.settle()
    for wire in wires:
        assert await wire.ask("list_rematches") == {"offers": []}
    return [[push["reason"] for push in wire.pushes("rematch_ended")] for wire in wires]


async def test_it_reaches_a_socket_that_watches_nothing_and_one_that_comes_later(hall, ended):
    table, ada, bo = ended
    offer = await offer_of(ada, await hall.dial(hall.nodes[1], token=bo.token), table)
    assert (offer["table"], offer["user"], offer["again"]) == (table, ada.user, False)
    later = await hall.dial(token=bo.token)
    assert await later.ask("list_rematches") == {"offers": [offer]}
    assert await ada.ask("list_rematches") == {"offers": []}


@pytest.mark.parametrize("how", ["join", "rematch"])
async def test_both_hear_that_it_was_accepted_and_the_game_outlasts_the_offer(hall, ended, how):
    table, ada, bo = ended
    following = (await offer_of(ada, bo, table))["next"]
    await bo.ask(how, table=following if how == "join" else table)
    await bo.ask("decline_rematch", next=following)
    await hall.advance(OFFER_MS)
    assert await endings(hall, ada, bo) == [["accepted"], ["accepted"]]
    assert ada.views[following].status == "playing"


async def test_after_a_refusal_only_the_other_player_can_offer(hall, ended):
    table, ada, bo = ended
    following = (await offer_of(ada, bo, table))["next"]
    await (await hall.dial()).ask("decline_rematch", next=following)
    assert (await bo.ask("list_rematches"))["offers"]

    for _ in range(2):
        await bo.ask("decline_rematch", next=following)
    assert await endings(hall, ada, bo) == [["declined"], ["declined"]]
    assert ada.pushes("rematch_ended")[0]["user"] == bo.user
    assert ada.views[following].public["result"]["reason"] == "declined"
    assert "declined" in (await ada.refusal("rematch", table=table)).message

    following = (await offer_of(bo, ada, table))["next"]
    assert (await ada.ask("rematch", table=table))["table"] == following


async def test_one_refusal_of_several_leaves_the_table_to_the_others(hall):
    ada, bo, cy = players = [await hall.dial() for _ in range(3)]
    table = await start_table(players, "dragons-breath")
    for leaver in (bo, cy):
        await leaver.ask("resign", table=table)
    offer = await offer_of(ada, cy, table)
    await bo.ask("decline_rematch", next=offer["next"])
    assert await endings(hall, ada, bo) == [["declined"], ["declined"]]
    assert await cy.ask("list_rematches") == {"offers": [offer]}


@pytest.mark.parametrize("delay_ms", [0, 60_000])
async def test_a_withdrawn_one_goes_at_once_and_the_next_is_marked(hall, delay_ms):
    ada, bo = players = [await hall.dial(await hall.start()) for _ in range(2)]
    table = await start_table(players, delay_ms=delay_ms)
    await ada.ask("resign", table=table)
    await ada.ask("resign", table=(await offer_of(ada, bo, table))["next"])
    assert await endings(hall, bo) == [["withdrawn"]]
    assert (await offer_of(ada, bo, table))["again"]


async def test_it_expires_with_its_table_though_its_node_has_died(hall, ended):
    table, ada, bo = ended
    following = (await offer_of(ada, bo, table))["next"]
    await hall.kill(hall.nodes[0])
    ada = await hall.dial(token=ada.token)
    await hall.run_for(2 * hall.settings.lease_ms)
    await hall.advance(OFFER_MS)
    await hall.run_for(hall.settings.sweep_ms)
    assert await endings(hall, ada, bo) == [["expired"], ["expired"]]
    assert (await bo.refusal("join", table=following)).code == "forbidden"


async def test_that_of_a_released_program_stands_as_long_as_any_waiting_table(hall, ended):
    table, ada, bo = ended
    following = (await ada.ask("rematch", table=table))["table"]
    await hall.advance(2 * OFFER_MS)
    await hall.run_for(hall.settings.sweep_ms)
    assert (await bo.ask("list_rematches"))["offers"]
    assert (await bo.ask("rematch", table=table))["table"] == following
    await ada.view(following, lambda view: view.status == "playing")


async def test_an_answer_is_not_taken_for_a_visit_of_the_offerer(hall, ended, monkeypatch):
    table, ada, bo = ended
    following = (await offer_of(ada, bo, table))["next"]
    await hall.settle()
    seen = set()
    monkeypatch.setattr(Absences, "see", lambda _, seat: seen.add(seat))
    seat = (await bo.ask("join", table=following))["seat"]
    await hall.settle()
    assert seen == {seat}


async def test_nobody_is_left_with_an_offer_from_their_own_guest(hall, ended):
    table, ada, guest = ended
    await offer_of(guest, ada, table)
    await ada.ask("carry_over", token=guest.token)
    assert await ada.ask("list_rematches") == {"offers": []}


@pytest.mark.parametrize("blocker", [0, 1])
async def test_a_block_takes_it_away_and_tells_the_offerer_nothing(hall, ended, blocker):
    table, *players = ended
    await offer_of(*players, table)
    await players[blocker].ask("block", user=players[1 - blocker].user["id"])
    assert await endings(hall, *players) == [[], ["withdrawn"]]


async def test_it_finds_a_guest_who_has_signed_in_since(hall, ended):
    table, ada, guest = ended
    account = await hall.dial()
    await account.ask("register", name="Bo", password="three unrelated words")
    await account.ask("carry_over", token=guest.token)
    offer = await offer_of(ada, account, table)
    await account.ask("join", table=offer["next"])
    assert await endings(hall, ada, account) == [["accepted"], ["accepted"]]


async def test_an_offer_and_its_refusal_cross_real_nodes(nodes, dial):
    ada, bo = players = [await dial(node) for node in nodes]
    table = await start_table(players)
    await ada.ask("resign", table=table)
    offer = await offer_of(ada, bo, table)
    assert await bo.ask("list_rematches") == {"offers": [offer]}
    await bo.ask("decline_rematch", next=offer["next"])
    await ada.push("rematch_ended", reason="declined")
    await ada.view(offer["next"], lambda view: view.status == "aborted")
