import pytest

from tests.features.desk.kit import DELAY_MS, cast_table, hands_of, overlay_of
from tests.support.wire import mover, start_table


@pytest.fixture
async def caster(hall):
    """On the first of two nodes. ConnectedOverlays connect to the second."""
    for _ in range(2):
        await hall.start(ping_ms=2**40)
    return await hall.dial()


async def move(hall, players, table):
    await (await mover(players, table)).move(table)
    await hall.settle()


async def test_an_overlay_has_every_hand_after_the_delay_and_nothing_before(hall, caster):
    table, players = await cast_table(hall, caster)
    dealt, dealt_at = hands_of(players, table), players[0].views[table].seq
    overlay = await overlay_of(hall, caster)
    await caster.ask("desk_show", table=table)
    await hall.advance(DELAY_MS - 1)
    await move(hall, players, table)
    assert overlay.scene["hands"]
    assert "shown_at" in overlay.table["public"]
    assert "'hand'" not in str(overlay.messages)
    assert (await caster.refusal("desk_seek", table=table, seq=dealt_at)).code == "forbidden"

    await hall.advance(1)
    assert (overlay.table["seq"], overlay.table["private"]) == (dealt_at, dealt)
    assert (await caster.ask("desk_seek", table=table, seq=dealt_at + 1))["seq"] == dealt_at
    await overlay.held_at(dealt_at)
    assert overlay.table["private"] == dealt

    await caster.ask("desk_seek", table=table)
    for _ in range(3):
        await move(hall, players, table)
    await hall.advance(DELAY_MS)
    assert (overlay.table["seq"], overlay.table["private"]) == (
        dealt_at + 4,
        hands_of(players, table),
    )


async def test_hands_are_sent_only_while_they_are_on_and_only_to_a_caster(hall, caster):
    table, players = await cast_table(hall, caster)
    await hall.advance(DELAY_MS)
    overlays = [await overlay_of(hall, wire) for wire in (caster, players[0])]
    await players[0].ask("desk_show", table=table)
    await caster.ask("desk_show", table=table)
    await hall.settle()
    assert overlays[0].table["private"] == hands_of(players, table)

    await caster.ask("desk_set", hands=False)
    await hall.settle()
    overlays[0].messages.clear()
    await move(hall, players, table)
    await hall.advance(DELAY_MS)
    for wire, overlay in zip((caster, players[0]), overlays, strict=True):
        assert overlay.table["seq"] == players[0].views[table].seq
        await wire.ask("desk_seek", table=table, seq=overlay.table["seq"] - 1)
        await overlay.held_at(overlay.table["seq"] - 1)
        assert not overlay.scene["hands"]
        assert not any(message.get("private") for message in overlay.messages)


async def test_a_held_table_stands_still_and_steps_through_what_was_shown(hall, caster):
    table, players = await cast_table(hall, caster)
    overlay, shown = await overlay_of(hall, caster), {}
    await caster.ask("desk_show", table=table)
    for _ in range(3):
        await hall.advance(DELAY_MS)
        shown[overlay.table["seq"]] = overlay.table
        await move(hall, players, table)
    first, second, third = shown

    await caster.ask("desk_seek", table=table, seq=1)
    await overlay.held_at(first)
    await hall.advance(DELAY_MS)
    await hall.tick()
    dealt_at = (await hall.journal(table))[first - 1]["at"]
    assert overlay.scene["held"] == {
        "seq": first,
        "at": dealt_at,
        "first": first,
        "last": third + 1,
    }
    assert overlay.table == shown[first]
    for seq, kind in ((second, "patch"), (third, "patch"), (second, "snapshot")):
        await caster.ask("desk_seek", table=table, seq=seq)
        await overlay.held_at(seq)
        assert (overlay.table, overlay.messages[-1]["type"]) == (shown[seq], kind)


async def test_a_step_passes_over_entries_that_only_record_time(hall, caster):
    players = [await hall.dial() for _ in range(2)]
    table = await start_table(players, clock={"turn_ms": 600_000, "bank_ms": 0})
    dealt = players[0].views[table].seq
    await hall.advance(DELAY_MS)
    await move(hall, players, table)
    moved = players[0].views[table].seq
    await hall.advance(DELAY_MS)
    latest = players[0].views[table].seq
    assert dealt + 1 < moved < latest

    overlay = await overlay_of(hall, caster)
    await caster.ask("desk_show", table=table)
    for seq, by, reached in ((latest, -1, dealt), (dealt, 1, moved), (moved, 5, moved)):
        assert (await caster.ask("desk_seek", table=table, seq=seq, by=by))["seq"] == reached
        await overlay.held_at(reached)
    assert overlay.messages[-1]["type"] == "patch"


async def test_an_overlay_follows_its_desk_from_table_to_table_and_through_a_restart(hall, caster):
    crowds = [[await hall.dial() for _ in range(2)] for _ in range(2)]
    first, second = [await start_table(players) for players in crowds]
    overlay = await overlay_of(hall, caster)
    await caster.ask("desk_show", table=first)
    await caster.ask("desk_seek", table=first, seq=1)
    assert "seq" not in await caster.ask("desk_show", table=second)
    assert (await caster.refusal("desk_seek", table=first, seq=1)).code == "forbidden"
    await hall.settle()
    overlay.messages.clear()
    await caster.ask("watch", table=second)
    await caster.ask("chat", table=second, text="Not for the overlay")
    await move(hall, crowds[0], first)
    await move(hall, crowds[1], second)
    await hall.tick()
    assert [(each["type"], each["table"]) for each in overlay.messages] == [("patch", second)]

    await hall.stop(hall.nodes[1])
    assert overlay.ended
    assert (await overlay_of(hall, caster, await hall.start())).table == overlay.table


async def test_a_change_reaches_other_devices_and_an_overlay_that_missed_the_news(hall, caster):
    overlay = await overlay_of(hall, caster)
    phone = await hall.dial(token=caster.token)
    hall.network.loses = lambda message: True
    changed = await caster.ask("desk_set", names=False)
    assert await phone.push("desk_changed", version=changed["version"])
    await hall.tick()
    assert not overlay.scene["names"]


async def test_an_overlay_that_has_gone_leaves_its_table(hall, caster):
    table = await start_table([await hall.dial() for _ in range(2)])
    overlay = await overlay_of(hall, caster)
    await caster.ask("desk_show", table=table)
    await caster.ask("desk_seek", table=table, seq=1)
    await overlay.until(lambda: "held" in overlay.scene)
    hall.nodes[1].gateway.streams.end_all()
    await hall.tick(3)
    assert (await hall.nodes[0].cluster.attendance([table]))[table].spectators == 0


async def test_a_desk_is_left_as_it_was_by_what_does_not_exist(hall, caster):
    table = await start_table([await hall.dial() for _ in range(2)])
    before = await caster.ask("desk_show", table=table)
    assert (await caster.refusal("desk_show", table="missing")).code == "not_found"
    assert (await caster.refusal("desk_show", tournament="missing")).code == "not_found"
    assert (await caster.refusal("desk_show", table=table, tournament="x")).code == "bad_request"
    assert await caster.ask("desk") | {"id": 0} == before | {"id": 0}
