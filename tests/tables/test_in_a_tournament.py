"""A tournament's table: no-shows, what is switched off, and a round that runs out of time."""

import json

import pytest

from tests.support.wire import mover
from wyrmhall.match.answers import Setup
from wyrmhall.match.origin import Origin
from wyrmhall.match.verify import BadReplay, read_replay, verify
from wyrmhall.tables.events import TableClosed
from wyrmhall.tables.opener import TableOpener
from wyrmhall.tables.orders import Adjudicate
from wyrmhall_client.fairness import _dealt_entropy
from wyrmhall_protocol.entries import Joined
from wyrmhall_protocol.fields import Clock

WAIT_MS = 20_000
LONG = Clock(600_000, 0)


async def seated(
    hall, count=2, game="dragonheart", clock=LONG, tournament="cup", options=None, **setup
):
    players = [await hall.dial() for _ in range(count)]
    node = hall.nodes[0]
    stored = await TableOpener(node.tables, node.router).open(
        Setup(game, count, options or {}, clock, ready_check=True, ready_ms=WAIT_MS, **setup),
        Origin.in_tournament(tournament),
        [Joined(seat, each.user) for seat, each in enumerate(players)],
    )
    return players, stored.id


async def come(players, table):
    for player in players:
        await player.ask("watch", table=table)
        await player.ask("ready", table=table)


async def checked(hall, table):
    """The match as `wyrmhall verify` replays it, and the event that its end stored."""
    await hall.settle()
    match = verify(read_replay((await hall.get(f"/api/tables/{table}/replay")).content))
    return match.result, TableClosed.of(match, match.result)


async def closed(hall, table):
    match = hall.owner(table).router.local.actors[table].table.match
    return TableClosed.of(match, match.result)


def absent(event):
    return [player.seat for player in event.players if player.absent]


async def adjudicate(hall, table):
    await hall.nodes[0].router.ask(None, Adjudicate(table))
    await hall.settle()


async def test_a_table_with_one_side_present_is_aborted_at_the_time_that_it_shows(hall):
    (here, _), table = await seated(hall)
    await come([here], table)
    assert here.views[table].public["ready_by"] == hall.clock.now() + WAIT_MS
    await hall.advance(WAIT_MS - 1)
    assert here.views[table].public["status"] == "waiting"
    await hall.advance(1)
    event = await closed(hall, table)
    assert (event.finished, event.reason, absent(event)) == (False, "not_ready", [1])
    assert "ready_by" not in here.views[table].public


async def test_leaving_a_table_of_two_ends_it_and_blames_only_the_leaver(hall):
    (leaver, _), table = await seated(hall)
    await come([leaver], table)
    await leaver.ask("resign", table=table)
    event = await closed(hall, table)
    assert (event.reason, absent(event), len(event.players)) == ("not_ready", [0], 2)


async def test_the_rest_of_a_larger_table_plays_on_and_no_shows_share_the_last_place(hall):
    players, table = await seated(hall, 4, "reign-of-dragoness")
    await come(players[:3], table)
    await players[2].ask("resign", table=table)
    await players[2].ask("ready", table=table)
    assert players[0].views[table].public["status"] == "waiting"
    await hall.advance(WAIT_MS)
    public = players[0].views[table].public
    assert public["status"] == "playing"
    assert [seat for seat, each in public["seats"].items() if "bot" in each] == ["2", "3"]
    assert (await players[3].refusal("reclaim", table=table)).code == "forbidden"
    await players[1].ask("resign", table=table)
    result, event = await checked(hall, table)
    assert (result["ranks"], absent(event)) == ({"0": 1, "1": 2, "2": 3, "3": 3}, [2, 3])


async def test_a_player_who_never_moves_loses_a_rated_game(hall):
    players, table = await seated(hall, clock=Clock(10_000, 0), rated=True)
    await come(players, table)
    late = players.index(await mover(players, table))
    await hall.advance(10_000)
    result, event = await checked(hall, table)
    assert (result["winners"], result["reason"], absent(event)) == ([1 - late], "forfeit", [late])


async def test_a_team_is_there_if_any_of_it_is(hall):
    players, table = await seated(hall, 4, "hero-realms", options={"format": "hydra"})
    await come(players[1:3], table)
    await hall.advance(WAIT_MS)
    await players[2].ask("resign", table=table)
    result, event = await checked(hall, table)
    assert (result["winners"], absent(event)) == ([1], [0, 3])


async def test_three_timeouts_forfeit_an_unrated_game(hall):
    players, table = await seated(hall, clock=Clock(10_000, 0))
    await come(players, table)
    idler = await mover(players, table)
    await idler.move(table)
    while not idler.views[table].over:
        await hall.settle()
        player = await mover(players, table)
        await (hall.advance(10_000) if player is idler else player.move(table))
    result, event = await checked(hall, table)
    assert (result["reason"], absent(event)) == ("forfeit", [])
    assert result["winners"] == [1 - players.index(idler)]


async def test_the_sdk_finds_the_entropy_of_a_deal_that_began_without_someone(hall):
    players, table = await seated(hall, 3, "reign-of-dragoness")
    for seat in (0, 1):
        await players[seat].ask("ready", table=table, entropy=f"mine{seat}")
    await hall.advance(WAIT_MS)
    assert _dealt_entropy(await hall.journal(table)) == ["mine0", "mine1", None]


async def test_hints_pauses_and_rematches_are_off(hall):
    players, table = await seated(hall)
    await come(players, table)
    player = await mover(players, table)
    for request in ("hint", "pause"):
        assert "tournament" in (await player.refusal(request, table=table)).message
    await player.ask("resign", table=table)
    assert "tournament" in (await player.refusal("rematch", table=table)).message


@pytest.mark.parametrize("request_", [{"type": "claim", "outcome": "win"}, {"type": "resign"}])
async def test_whoever_is_left_alone_wins_and_cannot_call_the_game_off(hall, request_):
    players, table = await seated(hall, rated=True)
    await come(players, table)
    gone = await mover(players, table)
    stayer = players[players[0] is gone]
    await gone.close()
    await hall.run_for(hall.settings.absence_ms + hall.settings.reconnect_ms + 5_000)
    assert (await stayer.refusal("claim", table=table, outcome="abort")).code == "forbidden"
    fields = dict(request_)
    await stayer.ask(fields.pop("type"), table=table, **fields)
    result, event = await checked(hall, table)
    assert (result["winners"], absent(event)) == ([players.index(stayer)], [players.index(gone)])


async def test_whoever_resigns_loses_though_the_opponent_has_missed_turns(hall):
    players, table = await seated(hall, clock=Clock(10_000, 0))
    await come(players, table)
    idler = await mover(players, table)
    quitter = players[players[0] is idler]
    await idler.move(table)
    for _ in range(2):
        await hall.settle()
        while quitter.views[table].prompt:
            await quitter.move(table)
            await hall.settle()
        await hall.advance(10_000)
    assert hall.owner(table).router.local.actors[table].table.match.departures.left_to_the_clock(())
    await quitter.ask("resign", table=table)
    result, _ = await checked(hall, table)
    assert (result["reason"], result["winners"]) == ("resigned", [players.index(idler)])


async def test_adjudication_ends_the_wait_and_then_the_game(hall):
    players, table = await seated(hall, 3, "reign-of-dragoness")
    await come(players[:2], table)
    await adjudicate(hall, table)
    assert players[0].views[table].public["status"] == "playing"
    await adjudicate(hall, table)
    await adjudicate(hall, table)
    result, _ = await checked(hall, table)
    assert (result["reason"], result["ranks"]) == ("adjudicated", {"0": 1, "1": 1, "2": 3})

    replay = json.loads((await hall.get(f"/api/tables/{table}/replay")).content)
    del replay["entries"][0]["tournament"]
    with pytest.raises(BadReplay, match="not a tournament's"):
        verify(read_replay(json.dumps(replay).encode()))


async def test_a_level_game_is_adjudicated_as_a_draw(hall):
    players, table = await seated(hall)
    await come(players, table)
    await adjudicate(hall, table)
    result, _ = await checked(hall, table)
    assert (result["winners"], result["ranks"]) == ([0, 1], {"0": 1, "1": 1})
