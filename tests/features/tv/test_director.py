import pytest

from tests.support.wire import mover, start_table
from wyrmhall.features.tv.feature import RESULT_LINGERS, RETURN_MS
from wyrmhall.tables.live import STALLED_MS

LINGER_MS = 2000


@pytest.fixture
async def viewer(hall):
    await hall.start(ping_ms=10 * STALLED_MS, tv_linger_ms=LINGER_MS, bot_pace_ms=10 * STALLED_MS)
    wire = await hall.dial()
    await wire.ask("tv", game="dragonheart")
    return wire


def shown(viewer):
    """What was on after the channel's first message, when nothing was."""
    return [push["table"] for push in viewer.pushes("tv")][1:]


async def contest(hall, **fields):
    players = [await hall.dial(), await hall.dial()]
    return players, await start_table(players, **fields)


async def practice(hall, **fields):
    player = await hall.dial()
    table = (await player.ask("create", game="dragonheart", seats=2, **fields))["table"]
    await player.ask("add_bot", table=table)
    return table


async def test_tv_takes_the_newest_public_match_and_stays_on_it(hall, viewer):
    *_, (_, newest) = [await contest(hall) for _ in range(3)]
    await contest(hall, private=True)
    await hall.tick(2)
    await contest(hall)
    await hall.run_for(2 * LINGER_MS)
    assert shown(viewer) == [newest]


async def test_tv_leaves_a_match_whose_players_only_sit_there(hall, viewer):
    _, idle = await contest(hall)
    await hall.tick(2)
    players, lively = await contest(hall)
    await hall.advance(STALLED_MS - 2000)
    await (await mover(players, lively)).move(lively)
    await hall.tick()
    assert shown(viewer) == [idle]
    await hall.run_for(2 * LINGER_MS)
    assert shown(viewer) == [idle, lively]


async def test_a_deserted_match_goes_off_the_air_unless_a_player_returns(hall, viewer):
    players, table = await contest(hall)
    await hall.tick(2)
    for player in players:
        await player.close()
    await hall.run_for(RETURN_MS - 1000)
    assert shown(viewer) == [table]
    await hall.run_for(3000)
    assert shown(viewer) == [table, None]


async def test_a_game_against_bots_is_on_only_until_people_play(hall, viewer):
    against_bots = await practice(hall)
    await hall.tick(2)
    _, table = await contest(hall)
    await practice(hall)
    await hall.run_for(2 * LINGER_MS)
    assert shown(viewer) == [against_bots, table]


@pytest.mark.parametrize("with_bot", [False, True])
async def test_a_delayed_match_is_on_from_its_deal_until_its_ending_is_read(hall, viewer, with_bot):
    delay, players = 4 * LINGER_MS, [await hall.dial() for _ in range(2 - with_bot)]
    made = await players[0].ask("create", game="dragonheart", seats=2, delay_ms=delay)
    table = made["table"]
    await players[-1].ask("add_bot" if with_bot else "join", table=table)
    await hall.run_for(delay - 1000)
    assert shown(viewer) == []
    await hall.run_for(2000)
    await players[0].ask("resign", table=table)
    for player in players:
        await player.close()
    _, following = await contest(hall)

    await hall.run_for(delay + RESULT_LINGERS * LINGER_MS - 500)
    assert shown(viewer) == [table]
    await hall.run_for(1500)
    assert shown(viewer) == [table, following]
