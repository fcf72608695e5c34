"""A node that dies between a challenge's table and its rows loses and doubles nothing."""

import asyncio

import pytest

from tests.features.challenges.kit import LIVE, challenge, ending, listed, news, people, wait
from wyrmhall.features.challenges.reviews import Reviews
from wyrmhall.tables.quota import HOLD_MS


async def dies_in(hall, monkeypatch, step, wire, request, **fields):
    """The second node is killed as the request reaches this step of its review."""
    reached = asyncio.Event()

    async def hang(*_):
        reached.set()
        await asyncio.Future()

    with monkeypatch.context() as patch:
        patch.setattr(Reviews, step, hang)
        await wire.send(request, **fields)
        await reached.wait()
        await hall.kill(hall.nodes[1])


@pytest.mark.parametrize("resent", [False, True])
async def test_the_challenger_hears_of_a_seat_that_was_taken(hall, monkeypatch, resent):
    ada, bo = await people(hall, nodes=2)
    table = await challenge(ada, bo)
    await dies_in(hall, monkeypatch, "review", bo, "accept", challenge=table)
    assert await news(hall, ada) == []
    bo = await hall.dial(token=bo.token)
    if resent:
        assert await bo.ask("accept", challenge=table) == {"table": table, "seat": 1}
    await wait(hall, HOLD_MS)
    assert (await news(hall, ada), await news(hall, bo)) == (["challenge_accepted"], [])
    assert await listed(ada) == []


async def test_the_table_follows_a_decline_that_was_stored(hall, monkeypatch):
    ada, bo = await people(hall, nodes=2)
    table = await challenge(ada, bo)
    await dies_in(hall, monkeypatch, "_free_seats", bo, "decline", challenge=table)
    assert await ending(hall, table) is None
    await wait(hall, HOLD_MS)
    assert (await ending(hall, table), await news(hall, ada)) == ("declined", ["challenge_ended"])


async def test_a_kept_ready_outlives_the_node_that_had_the_table(hall):
    ada, bo = await people(hall, nodes=2)
    table = await challenge(ada, bo, clock=LIVE)
    await ada.ask("ready", table=table)
    await hall.kill(hall.nodes[0])
    await hall.run_for(2 * hall.settings.lease_ms)
    await bo.ask("accept", challenge=table)
    await bo.ask("ready", table=table)
    assert bo.views[table].status == "waiting"
    await (await hall.dial(token=ada.token)).ask("watch", table=table)
    await bo.view(table, lambda view: view.status == "playing")


@pytest.mark.parametrize("rival", ["withdraw", "decline"])
async def test_of_two_answers_at_once_everyone_hears_the_one_that_counted(hall, rival):
    ada, bo = await people(hall, nodes=2)
    table = await challenge(ada, bo)
    other = ada if rival == "withdraw" else await hall.dial(token=bo.token)
    sent = [(bo, await bo.send("accept", challenge=table))]
    sent.append((other, await other.send(rival, challenge=table)))
    accepted, called_off = [(await wire.reply(each))["type"] == "ok" for wire, each in sent]
    assert accepted != called_off
    assert (await ending(hall, table) is None) == accepted
    assert ("challenge_accepted" in await news(hall, ada)) == accepted
    assert await listed(ada) == await listed(bo) == []


async def test_requests_that_cross_on_real_nodes_make_one_game_each(nodes, dial):
    ada, bo = [await dial(node) for node in nodes]
    twin = {ada: await dial(nodes[1], token=ada.token), bo: await dial(nodes[0], token=bo.token)}
    pairs = [(ada, bo), (twin[ada], bo), (bo, ada), (twin[bo], ada)]
    tables = await asyncio.gather(*(challenge(*pair, key="k", clock=LIVE) for pair in pairs))
    assert tables[0] == tables[1] != tables[2] == tables[3]

    table, everyone = tables[0], [ada, twin[ada], bo, twin[bo]]
    first, second = await asyncio.gather(*(w.ask("accept", challenge=table) for w in everyone[2:]))
    assert first == second
    await asyncio.gather(*(wire.ask("ready", table=table) for wire in everyone))
    await ada.view(table, lambda view: view.status == "playing")
    kinds = sorted(item["kind"] for item in (await ada.ask("inbox"))["items"])
    assert kinds == ["challenge", "challenge_accepted"]
