import pytest

from tests.features.play.kit import rated_pair, wait
from tests.support.wire import mover, start_table
from tests.tables.kit import kinds, table_from_afar, table_of_two
from wyrmhall.match.verify import read_replay, verify

MINUTE, DAY = 60_000, 86_400_000
ROOMY = {"turn_ms": 10 * MINUTE, "bank_ms": 0}
ALL = ["win", "abort", "bot"]


@pytest.fixture(autouse=True)
async def node(hall):
    """Its sockets are not pinged, and it started long enough ago to excuse nobody."""
    started = await hall.start(ping_ms=100 * DAY)
    await hall.advance(MINUTE)
    return started


async def is_refused(player, table, outcome="win"):
    return (await player.refusal("claim", table=table, outcome=outcome)).code == "forbidden"


def result(player, table):
    return player.views[table].public["result"]


@pytest.mark.parametrize("clock", [None, ROOMY])
async def test_after_a_minute_whoever_stays_is_told_and_can_claim_the_win(hall, clock):
    leaver, stayer, table = await table_of_two(hall, clock=clock)
    seat = stayer.views[table].seat
    await leaver.close()
    await wait(hall, 10_000)
    told = await stayer.push("absence")
    assert (told["seats"], told["outcomes"]) == ([1 - seat], {str(seat): ALL})

    await hall.advance(told["claim_at"] - hall.clock.now() - 1)
    assert await is_refused(stayer, table)
    await hall.advance(1)
    for _ in range(2):
        await stayer.ask("claim", table=table, outcome="win")

    assert (result(stayer, table)["winners"], result(stayer, table)["reason"]) == ([seat], "left")
    assert (await kinds(hall, table)).count("claim") == 1
    replay = await hall.get(f"/api/tables/{table}/replay")
    assert verify(read_replay(replay.content)).result == result(stayer, table)


@pytest.mark.parametrize("request_", [("claim", {"outcome": "abort"}), ("resign", {})])
async def test_calling_it_off_or_resigning_then_records_no_loss(hall, request_):
    leaver, stayer, table = await table_of_two(hall)
    await leaver.close()
    await wait(hall, MINUTE)
    for _ in range(2):
        await stayer.ask(request_[0], table=table, **request_[1])
    assert (stayer.views[table].status, result(stayer, table)["reason"]) == (
        "aborted",
        "called_off",
    )


async def test_playing_on_seats_a_bot_until_the_player_is_back(hall):
    leaver, stayer, table = await table_of_two(hall)
    seat = str(leaver.views[table].seat)
    await leaver.close()
    await wait(hall, MINUTE)
    for _ in range(2):
        await stayer.ask("claim", table=table, outcome="bot")
    assert stayer.views[table].public["seats"][seat]["bot"] == "normal"

    back = await hall.dial(token=leaver.token)
    await back.ask("reclaim", table=table)
    await stayer.view(table, lambda view: "bot" not in view.public["seats"][seat])


async def test_at_a_rated_table_the_seat_is_lost_for_good(hall):
    leaver, stayer, table = await rated_pair(hall, moves=2)
    await leaver.close()
    await wait(hall, MINUTE)
    await stayer.ask("claim", table=table, outcome="bot")

    back = await hall.dial(token=leaver.token)
    assert (await back.refusal("reclaim", table=table)).code == "forbidden"
    await stayer.ask("resign", table=table)
    assert result(stayer, table)["winners"] == [stayer.views[table].seat]


async def test_coming_back_withdraws_the_offer_and_starts_the_count_again(hall):
    leaver, stayer, table = await table_of_two(hall)
    await leaver.close()
    await wait(hall, MINUTE)
    back = await hall.dial(token=leaver.token)
    await back.ask("watch", table=table)
    assert await is_refused(stayer, table)
    await wait(hall, 0)
    assert stayer.pushes("absence")[-1]["seats"] == []

    await back.close()
    await wait(hall, MINUTE // 2)
    assert await is_refused(stayer, table)


async def test_a_player_who_reloads_is_told_again(hall):
    leaver, stayer, table = await table_of_two(hall)
    await leaver.close()
    await wait(hall, MINUTE)
    reloaded = await hall.dial(token=stayer.token)
    await reloaded.ask("watch", table=table)
    await hall.advance(1_000)
    assert reloaded.pushes("absence")[0]["claim_at"] <= hall.clock.now()


async def test_only_the_time_in_which_the_game_waits_for_the_leaver_counts(hall):
    stayer, leaver, table = await table_of_two(hall)
    await leaver.close()
    await wait(hall, 5 * MINUTE)
    assert await is_refused(stayer, table)
    await stayer.move(table)
    await wait(hall, MINUTE // 2)
    assert await is_refused(stayer, table)
    await hall.advance(MINUTE // 2)
    await stayer.ask("claim", table=table, outcome="win")


async def test_the_time_before_the_start_is_nobodys_delay(hall):
    players = [await hall.dial(), await hall.dial()]
    table = (await players[0].ask("create", game="dragonheart", seats=2))["table"]
    assert await is_refused(players[0], table)
    await hall.advance(20 * MINUTE)
    await players[1].ask("join", table=table)
    for player in players:
        assert await is_refused(player, table)


async def test_with_days_a_turn_nobody_is_claimed_against_while_they_have_time(hall):
    leaver, stayer, table = await table_of_two(hall, clock={"turn_ms": DAY, "bank_ms": 0})
    await leaver.close()
    await wait(hall, DAY - MINUTE)
    assert await is_refused(stayer, table) and not stayer.pushes("absence")
    await wait(hall, 2 * MINUTE)
    await stayer.view(table, lambda view: view.prompt)
    await stayer.ask("claim", table=table, outcome="win")


async def test_with_no_clock_a_player_who_stays_and_never_moves_is_warned_and_loses(hall):
    idler, stayer, table = await table_of_two(hall)
    await wait(hall, 9 * MINUTE + 30_000)
    assert (await idler.push("absence"))["seats"] == [idler.views[table].seat]
    assert await is_refused(stayer, table)
    for paused in (True, False):
        await idler.ask("pause", table=table, paused=paused)
    await hall.advance(30_000)
    await stayer.ask("claim", table=table, outcome="win")


async def test_a_pause_holds_the_game_up_for_whoever_made_it(hall):
    stayer, leaver, table = await table_of_two(hall, clock=ROOMY)
    await leaver.ask("pause", table=table)
    await leaver.close()
    await wait(hall, MINUTE)
    await stayer.ask("claim", table=table, outcome="bot")
    assert stayer.views[table].prompt


async def test_pausing_gives_no_claim_against_a_player_who_then_steps_out(hall):
    other, pauser, table = await table_of_two(hall)
    await pauser.ask("pause", table=table)
    await other.close()
    await wait(hall, 20 * MINUTE)
    assert await is_refused(pauser, table)
    await pauser.ask("pause", table=table, paused=False)
    assert await is_refused(pauser, table)


async def test_a_game_that_others_still_play_cannot_be_won_or_called_off(hall):
    players = [await hall.dial() for _ in range(3)]
    table = await start_table(players, "dragons-breath")
    players.remove(leaver := await mover(players, table))
    await leaver.close()
    await wait(hall, MINUTE)
    assert await is_refused(players[0], table) and await is_refused(players[0], table, "abort")
    onlooker = await hall.dial()
    assert (await onlooker.refusal("claim", table=table, outcome="bot")).code == "not_seated"
    await players[0].ask("claim", table=table, outcome="bot")


async def test_a_claim_works_through_any_node(hall, node):
    players, table = await table_from_afar(hall, node, await hall.start(ping_ms=DAY))
    players.remove(leaver := await mover(players, table))
    await leaver.close()
    # In short steps, or the nodes would take each other for silent.
    for _ in range(33):
        await hall.advance(2_000)
    await players[0].push("absence")
    await players[0].ask("claim", table=table, outcome="win")


async def test_the_time_to_come_back_from_a_dead_node_is_no_absence(hall):
    other = await hall.start()
    first, stayer, table = await table_of_two(hall)
    await (await hall.dial(other, token=first.token)).ask("watch", table=table)
    await first.close()
    await wait(hall, 0)
    await hall.kill(other)
    await wait(hall, MINUTE)
    assert await is_refused(stayer, table)
    await hall.advance(hall.settings.reconnect_ms)
    await stayer.ask("claim", table=table, outcome="win")


async def test_a_restart_starts_the_count_again(hall, node):
    leaver, stayer, table = await table_of_two(hall)
    await leaver.close()
    await wait(hall, MINUTE - 5_000)
    await hall.stop(node)
    await hall.advance(10 * MINUTE)
    back = await hall.dial(await hall.start(ping_ms=DAY), token=stayer.token)
    await back.ask("watch", table=table)
    await wait(hall, MINUTE // 2)
    assert await is_refused(back, table)
    await hall.advance(MINUTE)
    await back.ask("claim", table=table, outcome="win")


async def test_a_loser_cannot_get_away_by_resigning_before_the_other_is_back_from_a_restart(
    hall, node
):
    slow, loser, table = await rated_pair(hall, 6, clock={"turn_ms": 30_000, "bank_ms": 0})
    await hall.advance(30_500)
    await hall.stop(node)
    back = await hall.dial(await hall.start(ping_ms=DAY), token=loser.token)
    await back.ask("watch", table=table)
    await wait(hall, 0)
    await back.ask("resign", table=table)
    assert result(back, table)["winners"] == [slow.views[table].seat]


async def test_a_rated_game_in_which_the_leaver_never_moved_can_only_be_called_off(hall):
    leaver, stayer, table = await rated_pair(hall)
    await leaver.close()
    await wait(hall, MINUTE)
    assert await is_refused(stayer, table) and await is_refused(stayer, table, "bot")
    await stayer.ask("claim", table=table, outcome="abort")


async def test_it_is_aborted_by_itself_when_their_clock_runs_out(hall):
    leaver, stayer, table = await rated_pair(hall, clock={"turn_ms": 10_000, "bank_ms": 0})
    await leaver.close()
    await wait(hall, 10_000)
    await stayer.view(table, lambda view: view.over)
    assert result(stayer, table)["reason"] == "no_show"
    assert (await hall.get(f"/api/users/{leaver.user['id']}")).json()["ratings"] == {}


@pytest.mark.parametrize(
    ("asked", "given"),
    [
        (None, (20_000, 120_000)),
        ((1, 0), (20_000, 120_000)),
        ((0, 59_999), (20_000, 120_000)),
        ((0, 60_000), (0, 60_000)),
        ((5_000, 0), (5_000, 0)),
        ((7 * DAY, 30 * DAY), (7 * DAY, 30 * DAY)),
    ],
)
async def test_a_rated_table_and_its_rematch_have_a_sane_clock(hall, asked, given):
    clock = asked and {"turn_ms": asked[0], "bank_ms": asked[1]}
    player, _, table = await rated_pair(hall, clock=clock)
    await player.ask("resign", table=table)
    again = (await player.ask("rematch", table=table))["table"]
    for each in (table, again):
        clocks = player.views[each].public["clocks"]
        assert (clocks["turn_ms"], clocks["bank_ms"]) == given
