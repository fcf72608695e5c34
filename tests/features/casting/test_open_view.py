import json

import pytest

from tests.features.casting.kit import DELAY_MS, carry, cast_table, hands, play
from tests.features.play.kit import change_user
from tests.features.privacy.kit import member, signed
from tests.support.accounts import PASSWORD
from tests.support.wire import merged, start_table
from wyrmhall.engine import installed_games
from wyrmhall.gateway.http.streams import Stream
from wyrmhall.gateway.viewers.casts import Casts
from wyrmhall.match.replays import frames
from wyrmhall.match.viewpoint import OPEN_HANDS
from wyrmhall.match.views import Update
from wyrmhall.tables.frames import CAST_FRAMES_PER_MINUTE
from wyrmhall_protocol.errors import Refusal


async def wait(hall, ms):
    """In steps that are short enough for an owner to keep the nodes that follow its table."""
    for passed in range(0, ms, step := 3 * hall.settings.tick_ms):
        await hall.advance(min(step, ms - passed))


async def second_node(hall):
    await hall.start()
    return await hall.start()


@pytest.mark.parametrize("elsewhere", [False, True])
async def test_a_caster_gets_each_hand_as_it_was_a_delay_ago(hall, elsewhere):
    players, table, caster = await cast_table(hall, await second_node(hall) if elsewhere else None)
    dealt = hands(players, table)
    assert await caster.ask("watch", table=table, view="open") == {"seat": None}
    await hall.run_for(2_000)
    later = await play(players, table, 6)
    await wait(hall, DELAY_MS - 2_001)
    assert caster.views[table].private == {}

    await hall.advance(1)
    assert caster.views[table].private == dealt
    await hall.run_for(2_000)
    view = caster.views[table]
    assert view.private == later != dealt
    assert view.public == players[0].views[table].public
    assert len(caster.pushes("snapshot")) == 1
    assert view.prompt is None
    assert not any("prompt" in patch for patch in caster.pushes("patch"))


@pytest.mark.parametrize("game", installed_games().values(), ids=lambda game: game.id)
async def test_a_casters_patches_are_those_of_the_replays_open_view(hall, game):
    players = [await hall.dial() for _ in range(min(set(game.seats) - {1}))]
    caster = await hall.dial()
    table = await start_table(players, game.id, casters=[caster.user["id"]])
    await caster.ask("watch", table=table, view="open")
    await play(players, table, 12)
    await hall.advance(DELAY_MS)

    stored = await hall.nodes[0].tables.rows.load(table)
    _, *replayed = frames(game, stored.secret, stored.entries, OPEN_HANDS, since=len(players) + 1)
    assert caster.pushes("patch")[1:] == json.loads(json.dumps(replayed))


async def test_a_caster_follows_the_waiting_room_at_once(hall):
    caster, ada = await member(hall, "Cass"), await hall.dial()
    made = await caster.ask("create", game="dragonheart", seats=2, casters=["Cass"], sit=False)
    await caster.change_view(table := made["table"], view="open")
    await ada.ask("join", table=table)
    assert (await caster.push("patch", seq=2))["public"]["seats"].keys() == {"0"}


async def test_anyone_else_is_refused_and_keeps_the_view_that_they_had(hall):
    players, table, caster = await cast_table(hall)
    spectator = await hall.dial()
    await spectator.ask("watch", table=table)
    for wire in (*players, spectator):
        assert (await wire.refusal("watch", table=table, view="open")).code == "forbidden"
    await play(players, table, 2)
    await hall.advance(DELAY_MS)
    assert spectator.views[table].seq == players[0].views[table].seq
    assert spectator.views[table].private is None

    other = await start_table(players, delay_ms=DELAY_MS)
    assert (await caster.refusal("watch", table=other, view="open")).code == "forbidden"


async def test_a_socket_switches_between_the_views(hall):
    players, table, caster = await cast_table(hall)
    await caster.ask("watch", table=table)
    for view in ("open", "spectator", "open", None):
        await caster.change_view(table, view=view)
        held = await play(players, table)
        await hall.advance(DELAY_MS)
        assert caster.views[table].private == (held if view == "open" else None)


async def test_hands_go_only_to_a_node_that_serves_a_caster(hall):
    players, table, caster = await cast_table(hall, await second_node(hall))
    uncast = await start_table(players, delay_ms=DELAY_MS)
    sent = []
    hall.network.loses = lambda message: isinstance(message, Update) and sent.append(message)
    for each in (table, uncast):
        await caster.ask("watch", table=each)
    await wait(hall, DELAY_MS)
    delayed = [update for update in sent if not update.for_players]
    assert {update.table for update in delayed} == {table, uncast}
    assert not any(update.hands or update.personal for update in delayed)


async def test_hands_stay_right_when_an_update_is_lost_or_comes_without_them(hall):
    players, table, caster = await cast_table(hall, await second_node(hall))
    await caster.ask("watch", table=table, view="open")
    hall.network.loses = lambda message: isinstance(message, Update)
    held = await play(players, table, 2)
    await hall.advance(DELAY_MS)
    await hall.tick(2)
    assert caster.views[table].private == held

    hall.network.loses = lambda message: False
    hall.owner(table).router.local.actors[table].table.casting_nodes = ()
    held = await play(players, table, 2)
    await hall.advance(DELAY_MS)
    assert caster.views[table].private == held


async def test_a_failover_neither_shortens_the_delay_nor_loses_the_hands(hall):
    players, table, caster = await cast_table(hall, await second_node(hall))
    await caster.ask("watch", table=table, view="open")
    dealt = hands(players, table)
    await hall.advance(DELAY_MS)
    later = await play(players, table, 2)
    await hall.kill(hall.owner(table))
    await hall.tick(4)
    assert hall.owner(table) is not None
    assert caster.views[table].private == dealt

    back = await hall.dial(token=caster.token)
    await back.ask("watch", table=table, view="open", since=caster.views[table].seq)
    assert back.views[table].private == dealt
    await wait(hall, DELAY_MS)
    assert caster.views[table].private == back.views[table].private == later


async def test_a_caster_talks_to_the_spectators_alone(hall):
    players, table, caster = await cast_table(hall)
    await caster.ask("watch", table=table, view="open")
    await players[1].change_view(table, view="spectator")
    for room in ("players", "team"):
        assert (
            await caster.refusal("chat", table=table, text="Hi", room=room)
        ).code == "not_seated"
    await caster.ask("chat", table=table, text="Bo holds the knight")
    await caster.push("chat")
    for player in players:
        assert (await player.ask("chat_history", table=table))["lines"] == []
        assert not player.pushes("chat")


async def test_frames_go_as_far_as_the_delay_has_released_and_only_to_a_caster(hall):
    players, table, caster = await cast_table(hall)
    shown = await play(players, table, 2)
    released = players[0].views[table].seq
    await hall.advance(DELAY_MS)
    await play(players, table, 2)

    async def ask(wire, **query):
        path = f"/api/tables/{table}/frames"
        return await hall.get(path, params={"view": "open"} | query, headers=wire and signed(wire))

    whole = (await ask(caster)).json()
    private = whole["snapshot"]["private"]
    for patch in whole["patches"]:
        private = merged(private, patch.get("private", {}))
    assert (whole["patches"][-1]["seq"], private) == (released, shown)
    last = (await ask(caster, since=10**6)).json()
    assert (last["snapshot"]["seq"], last["snapshot"]["private"]) == (released, shown)
    assert last["patches"] == []

    refused = [await ask(None), await ask(players[0]), await ask(caster, view="0")]
    assert [answer.status_code for answer in refused] == [403] * 3
    await hall.nodes[0].cluster.count(f"frames:{caster.user['id']}", 60_000, CAST_FRAMES_PER_MINUTE)
    assert (await ask(caster)).status_code == 429


@pytest.mark.parametrize("fate", ["banned", "deleted"])
async def test_a_stream_on_a_casters_behalf_ends_with_their_membership(hall, fate):
    _, table, caster = await cast_table(hall)
    node = hall.nodes[0]
    casts, stream = Casts(node.store, node.router, node.gateway.fanout), Stream(2**20, None, False)
    await casts.watch(stream, table, caster.user["id"])
    await hall.advance(DELAY_MS)
    await casts.review()
    assert b'"hand"' in stream.take()
    assert not stream.ended

    if fate == "banned":
        await change_user(hall, caster, banned=True)
    else:
        await caster.ask("delete_account", password=PASSWORD)
    await casts.review()
    assert stream.ended
    assert not stream.watching
    with pytest.raises(Refusal, match="only a caster"):
        await casts.watch(stream, table, caster.user["id"])


async def test_a_guest_casts_on_after_signing_in(hall):
    players, guest = [await hall.dial(), await hall.dial()], await hall.dial()
    table = await start_table(players, casters=[guest.user["id"]])
    await carry(hall, heir := await member(hall, "Cass"), guest)
    assert players[0].views[table].public["casters"] == [heir.user]
    await hall.advance(DELAY_MS)
    await heir.ask("watch", table=table, view="open")
    assert heir.views[table].private == hands(players, table)
