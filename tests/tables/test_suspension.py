"""A node that cannot run a match leaves it as it is, for a node that can."""

import pytest
from prometheus_client import REGISTRY

from tests.support.wire import Refused, mover
from tests.tables.kit import CLOCK, a_move, kinds, table_of_two
from wyrmhall.tables import table as table_module
from wyrmhall.tables.orders import EndTable
from wyrmhall.tables.replaying import Unplayable

pytestmark = pytest.mark.expect_errors(r"table \w+ is suspended on this node", "aborted table")

UNKNOWN = [b'{"at":1,"kind":"wager"}', b'{"at":1,"kind":"takeover","node":"a"}', b"\xff\x00"]


async def with_unknown_entry(hall, entry):
    first, _, table = await table_of_two(hall, clock=CLOCK)
    await hall.stop(hall.nodes[0])
    rows = (await hall.start()).tables.rows
    stored = await rows.load(table)
    await rows.append((stored.number, len(stored.entries) + 1, entry, False, None))
    await hall.kill(hall.nodes[0])
    await hall.start()
    return await hall.dial(token=first.token), table, [*stored.entries, entry]


async def stored_entries(hall, table):
    return (await hall.nodes[0].tables.rows.load(table)).entries


@pytest.mark.parametrize("entry", UNKNOWN)
async def test_an_unknown_entry_suspends_the_match_and_nothing_is_written(hall, entry):
    player, table, entries = await with_unknown_entry(hall, entry)
    refusal = await player.refusal("watch", table=table)
    await hall.advance(hall.settings.cleanup_ms)
    await hall.advance(hall.settings.sweep_ms)

    assert refusal.code == "unavailable"
    assert f"entry {len(entries)} cannot be read" in refusal.message
    assert await stored_entries(hall, table) == entries


async def test_retries_cost_no_replay(hall):
    player, table, _ = await with_unknown_entry(hall, UNKNOWN[0])
    before = REGISTRY.get_sample_value("wyrmhall_suspended_tables_total")
    for _ in range(3):
        await player.refusal("watch", table=table)
    assert REGISTRY.get_sample_value("wyrmhall_suspended_tables_total") == before > 0


async def test_the_operator_can_end_a_suspended_match(hall):
    player, table, _ = await with_unknown_entry(hall, UNKNOWN[0])
    await hall.nodes[0].router.ask(None, EndTable(table))
    await player.ask("watch", table=table)
    assert player.views[table].status == "aborted"


async def test_a_suspended_match_is_abandoned_in_the_end(hall):
    _, table, _ = await with_unknown_entry(hall, UNKNOWN[0])
    await hall.advance(hall.settings.abandon_ms)
    await hall.advance(hall.settings.sweep_ms)
    assert (await hall.get(f"/api/tables/{table}")).json()["status"] == "aborted"


async def test_players_on_an_older_node_play_through_a_newer_one(hall, monkeypatch):
    first, second, table = await table_of_two(hall)
    older, newer = await hall.start(), await hall.start()
    await hall.stop(hall.nodes[0])
    await hall.tick()
    replay = table_module.replay

    def replay_unless_older(stored):
        if stored.id in older.router.local.actors:
            raise Unplayable("entry 4 cannot be read")
        return replay(stored)

    monkeypatch.setattr(table_module, "replay", replay_unless_older)
    players = [await hall.dial(older, token=each.token) for each in (first, second)]
    with pytest.raises(Refused):
        await players[0].ask("watch", table=table)
    for player in players:
        await player.ask("watch", table=table)

    player = await mover(players, table)
    await player.ask("move", **a_move(player, table))
    assert hall.owner(table) is newer
    assert "abort" not in await kinds(hall, table)


async def test_a_resume_from_beyond_the_journal_is_counted_once(hall):
    first, _, table = await table_of_two(hall)
    seq, name = first.views[table].seq, "wyrmhall_missing_entries_total"
    before = REGISTRY.get_sample_value(name)

    await first.ask("watch", table=table, since=seq)
    await (await hall.dial()).ask("watch", table=table, since=seq + 31)
    assert REGISTRY.get_sample_value(name) == before
    for _ in range(2):
        await first.ask("watch", table=table, since=seq + 31)
    assert REGISTRY.get_sample_value(name) == before + 1
