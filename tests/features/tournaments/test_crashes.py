"""A tournament goes on, and nothing is doubled, whatever happens to its nodes and its store."""

import asyncio
import itertools

import pytest
from sqlalchemy import func, select

from tests.features.tournaments import kit
from tests.features.tournaments.watching import games_of, results_of, status_of
from wyrmhall.clock import HOUR_MS, MINUTE_MS
from wyrmhall.features.tournaments.running.announcing import Announcer
from wyrmhall.features.tournaments.running.notices import Seated
from wyrmhall.features.tournaments.running.opening import Opening
from wyrmhall.features.tournaments.running.pairer import Pairer
from wyrmhall.features.tournaments.running.results import Results
from wyrmhall.features.tournaments.running.start import Starter
from wyrmhall.features.tournaments.running.step import Steps
from wyrmhall.tables.opener import TableOpener
from wyrmhall.tables.schema import tables


class Gate:
    """Holds calls of a method, after the first `skip`, until it is opened."""

    def __init__(self, monkeypatch, owner, name, skip=0):
        self.reached, self._opened = asyncio.Event(), asyncio.Event()
        self.open, calls, original = self._opened.set, itertools.count(), getattr(owner, name)

        async def held(*arguments, **named):
            if next(calls) >= skip:
                self.reached.set()
                await self._opened.wait()
            return await original(*arguments, **named)

        monkeypatch.setattr(owner, name, held)


async def entered(hall, count=4, **fields):
    organiser, *players = await kit.people(hall, count + 1)
    tournament = await kit.create(organiser, **{"rounds": 2, "break_ms": 0, **fields})
    await kit.join(tournament, *players)
    await hall.settle()
    return tournament, organiser, players


async def assert_played_once(hall, tournament, players):
    await kit.play_all(hall, players)
    assert await status_of(hall, tournament) == "finished"
    results = await results_of(hall, tournament)
    assert [sorted(places.values()) for places in results] == [[1, 2]] * 4
    assert await hall.nodes[0].store.fetch_value(select(func.count()).select_from(tables)) == 4
    assert [len(player.pushes("matched")) for player in players] == [2] * 4


@pytest.mark.parametrize(
    "stage",
    [
        (Starter, "start"),
        (Pairer, "pair_round"),
        (TableOpener, "open", 1),
        (Announcer, "tell_the_absent"),
    ],
    ids=lambda stage: stage[1],
)
async def test_another_node_carries_on_where_one_was_killed(hall, monkeypatch, stage):
    tournament, organiser, players = await entered(hall)
    doomed = await hall.start()
    # The players are on the other node, and what the doomed one sends them is lost.
    hall.network.loses = lambda message: isinstance(message, Seated)
    gate = Gate(monkeypatch, *stage)
    await (await hall.dial(doomed, token=organiser.token)).send(
        "tournament_start", tournament=tournament
    )
    await gate.reached.wait()
    await hall.settle()
    await hall.kill(doomed)
    gate.open()
    await hall.tick(2)
    await assert_played_once(hall, tournament, players)


async def test_a_result_outlives_the_node_that_was_storing_it(hall, monkeypatch):
    gate = Gate(monkeypatch, Results, "on_closed")
    tournament, _, players = await kit.started(hall, 2, rounds=1)
    (table,) = kit.open_tables(players)
    await kit.sit(table, players)
    await players[1].send("resign", table=table)
    await gate.reached.wait()
    await hall.kill(hall.nodes[0])
    gate.open()
    await hall.start()
    await hall.run_for(3_000)
    assert await results_of(hall, tournament) == [{1: 1, 2: 2}]
    assert await status_of(hall, tournament) == "finished"


async def outage(hall, ms):
    await hall.kill(hall.nodes[0])
    await hall.advance(ms)
    await hall.start(ping_ms=2**40)
    await hall.tick()


@pytest.mark.parametrize("format", ["swiss", "arena"])
async def test_an_outage_counts_against_no_deadline(hall, format):
    tournament, _, players = await kit.started(hall, 4, format)
    await kit.sit(*next(iter(kit.open_tables(players).items())))
    before = await kit.record(hall, tournament)
    await outage(hall, 3 * HOUR_MS)
    await hall.tick(3)
    after = await kit.record(hall, tournament)
    assert [game.places for game in after.games] == [None, None]
    given_back = after.head.ends_at - before.head.ends_at
    assert 3 * HOUR_MS <= given_back < 3 * HOUR_MS + 10_000
    assert after.games[0].due_at == before.games[0].due_at + given_back


async def test_an_outage_in_a_pause_is_given_back_once(hall):
    tournament, organiser, _ = await kit.started(hall, 2, "arena")
    await organiser.ask("tournament_pause", tournament=tournament)
    await outage(hall, 3 * HOUR_MS)
    paused = (await kit.record(hall, tournament)).head
    back = await hall.dial(token=organiser.token)
    await back.ask("tournament_pause", tournament=tournament, paused=False)
    resumed = (await kit.record(hall, tournament)).head
    assert resumed.ends_at - hall.clock.now() == paused.ends_at - paused.paused_at


async def test_a_start_that_fell_in_an_outage_waits_for_the_players_to_return(hall):
    missed, *_ = await entered(hall, 2, starts_at=hall.clock.now() + HOUR_MS)
    later, *_ = await entered(hall, 2, starts_at=(start := hall.clock.now() + 4 * HOUR_MS))
    await outage(hall, 3 * HOUR_MS)
    assert await status_of(hall, missed) == "waiting"
    await hall.advance(5 * MINUTE_MS)
    assert await status_of(hall, missed) == "running"
    await hall.advance(start - hall.clock.now())
    assert await status_of(hall, later) == "running"


async def test_two_nodes_that_take_the_same_step_open_each_table_once(hall, monkeypatch):
    for _ in range(2):
        node = await hall.start(ping_ms=2**40)
        claim = node.cluster.claim

        async def granted(name, claim=claim, own=node.cluster.node):
            return own if name.startswith("tournament:") else await claim(name)

        monkeypatch.setattr(node.cluster, "claim", granted)
    tournament, organiser, players = await entered(hall)
    for gate in (Gate(monkeypatch, Pairer, "pair_round"), Gate(monkeypatch, Opening, "open")):
        await organiser.ask("tournament_start", tournament=tournament)
        # Joining again is a change, after which the player's own node takes a step.
        await kit.join(tournament, *players)
        await hall.settle()
        gate.open()
    await assert_played_once(hall, tournament, players)


@pytest.mark.parametrize("failing", ["before", "after"])
async def test_tables_open_once_though_their_commit_fails(hall, monkeypatch, failing):
    tournament, organiser, players = await entered(hall)
    gate = Gate(monkeypatch, Opening, "open")
    await kit.start(hall, organiser, tournament)
    hall.disk.failing = failing
    gate.open()
    await hall.settle()
    hall.disk.failing = None
    await hall.run_for(3_000)
    await assert_played_once(hall, tournament, players)


async def test_a_round_is_paired_afresh_if_someone_withdrew_meanwhile(hall, monkeypatch):
    tournament, organiser, players = await entered(hall)
    gate = Gate(monkeypatch, Pairer, "pair_round")
    await kit.start(hall, organiser, tournament)
    await players[0].ask("tournament_withdraw", tournament=tournament)
    gate.open()
    games = await games_of(hall, tournament)
    assert sorted(side for game in games for side in game.sides) == [2, 3, 4]


async def test_no_table_opens_once_it_has_been_cancelled(hall, monkeypatch):
    tournament, organiser, players = await entered(hall)
    gate = Gate(monkeypatch, Opening, "open")
    await kit.start(hall, organiser, tournament)
    await organiser.ask("tournament_cancel", tournament=tournament)
    gate.open()
    assert [game.table_id for game in await games_of(hall, tournament)] == [None, None]
    assert not kit.open_tables(players)


async def test_a_change_during_a_step_is_not_slept_through(hall, monkeypatch):
    tournament, organiser, players = await kit.started(hall, 2)
    (table,) = kit.open_tables(players)
    other = await hall.start()
    gate = Gate(monkeypatch, Steps, "_situation")
    await organiser.ask("tournament_announce", tournament=tournament, text="Good luck")
    await gate.reached.wait()
    # Only the stored rows can tell the running step of this change.
    hall.network.loses = lambda message: type(message).__name__ == "Nudge"
    elsewhere = await hall.dial(other, token=organiser.token)
    await elsewhere.ask("tournament_cancel", tournament=tournament)
    await hall.settle()
    gate.open()
    await hall.settle()
    assert players[0].views[table].status == "aborted"


async def test_one_tournament_that_is_slow_to_pair_holds_up_no_other(hall, monkeypatch):
    slow, organiser, _ = await entered(hall, 2)
    gate = Gate(monkeypatch, Pairer, "pair_round")
    await kit.start(hall, organiser, slow)
    _, _, players = await kit.started(hall, 2, "arena")
    assert gate.reached.is_set() and kit.open_tables(players)


async def test_a_node_that_may_have_lost_messages_finds_its_players_tables(hall):
    tournament, organiser, players = await entered(hall, 2)
    other = await hall.start()
    second_tab = await hall.dial(other, token=players[0].token)
    hall.network.loses = lambda message: isinstance(message, Seated)
    await kit.start(hall, organiser, tournament)
    assert not second_tab.pushes("matched")
    other.cluster.lapses += 1
    await hall.tick()
    assert second_tab.pushes("matched") == players[0].pushes("matched")


async def test_a_larger_table_opens_without_someone_who_left_after_the_pairing(hall, monkeypatch):
    tournament, organiser, players = await entered(hall, rounds=1, **kit.FOUR)
    gate = Gate(monkeypatch, Opening, "open")
    await kit.start(hall, organiser, tournament)
    await players[3].ask("tournament_withdraw", tournament=tournament)
    gate.open()
    await hall.settle()
    ((table, seated),) = kit.open_tables(players).items()
    assert seated == players[:3]
    await kit.sit(table, seated)
    await organiser.ask("end_table", table=table)
    assert await results_of(hall, tournament) == [{1: 1, 2: 1, 3: 1, 4: 0}]
