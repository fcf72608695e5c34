import asyncio
import itertools

import pytest

from tests.support.accounts import registered
from wyrmhall.engine import installed_games

_rounds = itertools.count(10)


@pytest.fixture
def own_queue():
    """Options that no other test's ticket has."""
    return {"game": "hero-realms", "seats": 2, "options": {"max_rounds": next(_rounds)}}


async def matched(wire, index=0):
    await wire.until(lambda: len(wire.pushes("matched")) > index)
    table = wire.pushes("matched")[index]["table"]
    await wire.view(table)
    return table


def waiting(feed, queue):
    counts = feed.pushes("lobby")[-1]["queues"]
    return sum(c["waiting"] for c in counts if queue["options"].items() <= c["options"].items())


async def test_two_newcomers_get_a_clock_and_a_ready_check_on_every_socket(nodes, dial, own_queue):
    players = [await dial(node) for node in nodes]
    other_socket = await dial(nodes[1], token=players[0].token)
    for player in players:
        await player.ask("queue", **own_queue)

    (table,) = {await matched(each) for each in (*players, other_socket)}

    assert sorted(player.pushes("matched")[0]["seat"] for player in players) == [0, 1]
    public = players[0].views[table].public
    assert (public["status"], public["ready_check"], "rated" in public) == ("waiting", True, False)
    assert public["clocks"]["turn_ms"] == installed_games()["hero-realms"].clock[0]
    for player in players:
        await player.ask("ready", table=table, entropy="x")
    await other_socket.view(table, lambda view: view.status == "playing")
    assert len(other_socket.pushes("matched")) == 1


async def test_registered_players_are_matched_at_a_rated_table(nodes, dial, own_queue):
    players = [await registered(dial, node) for node in nodes]
    for player in players:
        await player.ask("queue", **own_queue)
    table = await matched(players[0])
    assert players[0].views[table].public["rated"] is True


async def test_a_new_ticket_replaces_the_old_and_a_ticket_goes_with_the_last_socket(
    nodes, dial, own_queue
):
    first, feed = await dial(nodes[0]), await dial(nodes[1])
    second = await dial(nodes[1], token=first.token)
    await feed.ask("lobby")
    for each in (first, second, first):
        await each.ask("queue", **own_queue)
    await feed.until(lambda: waiting(feed, own_queue) == 1)

    await first.close()
    rival = await dial(nodes[0])
    await rival.ask("queue", **own_queue)
    assert await matched(second) == await matched(rival)

    await feed.until(lambda: waiting(feed, own_queue) == 0)
    await second.ask("queue", **own_queue)
    await feed.until(lambda: waiting(feed, own_queue) == 1)
    await second.close()
    await feed.until(lambda: waiting(feed, own_queue) == 0)


async def test_a_cancelled_ticket_is_not_matched(nodes, dial, own_queue):
    quitter, *others = [await dial(nodes[index % 2]) for index in range(3)]
    await quitter.ask("queue", **own_queue)
    assert await quitter.ask("unqueue") == {}

    for each in others:
        await each.ask("queue", **own_queue)

    assert await matched(others[0]) == await matched(others[1])
    assert await quitter.ask("unqueue") == {}
    assert quitter.pushes("matched") == []


async def test_leaving_a_matched_table_sends_the_others_back_to_the_queue(nodes, dial, own_queue):
    stayer, leaver, newcomer = [await dial(nodes[index % 2]) for index in range(3)]
    for each in (stayer, leaver):
        await each.ask("queue", **own_queue)
    table = await matched(leaver)

    await leaver.ask("resign", table=table)
    await stayer.push("requeued", table=table)
    await newcomer.ask("queue", **own_queue)

    assert await matched(stayer, 1) == await matched(newcomer)
    assert leaver.pushes("requeued") == []


async def test_every_game_and_format_can_be_queued_for_and_filled_with_bots(server, dial):
    async def fill(game, preset):
        player, seats = await dial(server), preset.seats[0]
        fields = {"options": dict(preset.options), "fill_after_ms": 0, "fill_level": "easy"}
        await player.ask("queue", game=game.id, seats=seats, **fields)
        table = await matched(player)
        await player.ask("ready", table=table)
        view = await player.view(table, lambda view: view.status == "playing")
        assert len(view.public["seats"]) == seats
        assert dict(preset.options).items() <= view.public["options"].items()
        await player.ask("resign", table=table)

    games = installed_games().values()
    await asyncio.gather(*(fill(game, preset) for game in games for preset in game.presets))
