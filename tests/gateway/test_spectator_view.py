"""`watch` with `view: "spectator"` gives a seated user what any spectator gets, and no more."""

from tests.support.wire import mover, start_table
from tests.tables.kit import table_of_two
from wyrmhall.features.matchmaking.tickets import TicketMatched

DELAY = 3000


async def tv_of(hall, player, table, node=None, **fields):
    """Another socket of the player's, which watches as a spectator."""
    wire = await hall.dial(node, token=player.token)
    assert await wire.ask("watch", table=table, view="spectator", **fields) == {"seat": None}
    return wire


def frames(wire):
    return [each for each in wire.received if each["type"] in ("snapshot", "patch")]


async def test_a_player_is_sent_just_what_a_stranger_is_on_any_node(hall):
    first, second, table = await table_of_two(hall, delay_ms=DELAY)
    await hall.run_for(DELAY)
    await first.move(table)
    stranger, seen = await hall.dial(), first.views[table].seq - 1
    await stranger.ask("watch", table=table, since=seen)
    nodes = hall.nodes[0], await hall.start()
    tvs = [await tv_of(hall, first, table, node, since=seen) for node in nodes]

    await (await mover([first, second], table)).move(table)
    await hall.settle()
    assert [tv.views[table].seq for tv in tvs] == [seen, seen]
    await hall.run_for(DELAY)

    assert stranger.views[table].seq == seen + 2
    assert frames(tvs[0]) == frames(tvs[1]) == frames(stranger)


async def test_the_view_outlasts_the_loss_of_the_tables_node(hall):
    first, _, table = await table_of_two(hall)
    other = await hall.start()
    tv = await tv_of(hall, first, table, other)
    await hall.kill(hall.nodes[0])
    await hall.tick(2)

    await (await hall.dial(token=first.token)).ask("resign", table=table)

    await tv.view(table, lambda view: view.over)
    assert not any(each.get("private") or each.get("prompt") for each in frames(tv))


async def test_one_socket_has_the_view_that_it_last_asked_for(hall):
    first, _, table = await table_of_two(hall, delay_ms=DELAY)
    await hall.run_for(DELAY)
    await first.move(table)
    own = first.views[table]

    await first.change_view(table, view="spectator")
    assert (first.views[table].seq, first.views[table].private) == (own.seq - 1, None)
    await hall.run_for(DELAY)
    assert (first.views[table].public, first.views[table].private) == (own.public, None)

    assert await first.change_view(table) == {"seat": own.seat}
    assert first.views[table] == own


async def test_a_seat_is_shown_only_on_the_socket_that_took_it(hall):
    host, guest = await hall.dial(), await hall.dial()
    table = (await host.ask("create", game="dragonheart", seats=2))["table"]
    tv, sitter = [await tv_of(hall, guest, table) for _ in range(2)]

    await sitter.ask("join", table=table)
    await hall.settle()

    assert sitter.views[table].private
    assert (tv.views[table].public, tv.views[table].private) == (host.views[table].public, None)


async def test_a_player_who_only_spectates_is_absent(hall):
    await hall.start(ping_ms=600_000, absence_ms=2000, reconnect_ms=0)
    first, second, table = await table_of_two(hall)
    await first.change_view(table, view="spectator")

    for _ in range(8):
        await hall.tick()
        await first.ask("watch", table=table, view="spectator")

    presence = second.pushes("presence")[-1]
    assert (presence["connected"], presence["watching"]) == ([second.views[table].seat], 1)
    assert first.pushes("absence") == []
    await second.ask("claim", table=table, outcome="abort")


async def test_no_other_view_can_be_asked_for(hall):
    first, _, table = await table_of_two(hall)
    assert (await first.refusal("watch", table=table, view="open")).code == "forbidden"
    for view in ("1", 1):
        refusal = await first.refusal("watch", table=table, view=view)
        assert (refusal.code, "view" in refusal.message) == ("bad_request", True)


async def test_a_player_who_spectates_is_in_neither_chat_room(hall):
    ada, bo, fan = [await hall.dial() for _ in range(3)]
    table = await start_table([ada, bo])
    await fan.ask("watch", table=table)
    tv, fans_tv = await tv_of(hall, ada, table), await tv_of(hall, fan, table)

    await bo.ask("chat", table=table, text="Good luck")
    await fans_tv.ask("chat", table=table, text="Play the dwarf")
    await hall.settle()

    assert tv.pushes("chat") == []
    assert [line["text"] for line in fans_tv.pushes("chat")] == ["Play the dwarf"]
    assert (await tv.ask("chat_history", table=table))["lines"] == []
    assert (await tv.refusal("chat", table=table, text="I win")).code == "forbidden"


async def test_late_news_of_a_quick_match_leaves_the_view_as_it_is(hall):
    first, _, table = await table_of_two(hall)
    tv = await tv_of(hall, first, table)
    hall.nodes[0].cluster.broadcast(TicketMatched("ticket", first.user["id"], table, 0))
    await hall.settle()
    assert tv.pushes("matched")
    assert {each["seat"] for each in tv.pushes("snapshot")} == {None}
