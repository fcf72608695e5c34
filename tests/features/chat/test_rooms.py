"""Who hears a line, and who can read it later."""

import msgspec
import pytest

from tests.features.chat.kit import HYDRA, duel, heard, history, say, watcher
from tests.features.moderation.kit import bot_of, register
from tests.support.wire import start_table
from wyrmhall.users.blocks import blocks


async def test_each_room_hears_and_reads_only_its_own_lines_on_every_node(hall):
    nodes = [await hall.start(), await hall.start()]
    players = [await hall.dial(nodes[seat % 2]) for seat in range(4)]
    table = await start_table(players, **HYDRA)
    fan = await watcher(hall, table, nodes[1])
    await say(players[0], table, "all")
    assert (await say(players[0], table, "ours", room="team"))["team"] == 0
    assert (await say(players[3], table, "theirs", room="team"))["team"] == 1
    await say(fan, table, "stands")
    await hall.settle()
    expected = [["all", "ours"]] * 2 + [["all", "theirs"]] * 2 + [["stands"]]
    assert [heard(each) for each in (*players, fan)] == expected
    assert [await history(each, table) for each in (*players, fan)] == expected


async def test_a_team_line_is_in_no_message_that_a_released_node_would_deliver(hall):
    nodes = [await hall.start(), await hall.start()]
    players = [await hall.dial(nodes[seat % 2]) for seat in range(4)]
    table = await start_table(players, **HYDRA)
    sent = []
    hall.network.loses = lambda message: sent.append(msgspec.to_builtins(message))
    await say(players[0], table, "for all")
    await say(players[0], table, "the plan", room="team")
    assert [each["type"] for each in sent if "for all" in str(each)] == ["TablePush"]
    assert [each["type"] for each in sent if "the plan" in str(each)] == ["TeamPush"]


async def test_a_line_for_a_room_that_one_is_not_in_is_refused(hall):
    ada, _, table = await duel(hall)
    fan = await watcher(hall, table)
    for wire, room, code in [
        (ada, "team", "forbidden"),
        (ada, "spectators", "forbidden"),
        (fan, "team", "not_seated"),
        (fan, "players", "not_seated"),
    ]:
        assert (await wire.refusal("chat", table=table, text="psst", room=room)).code == code
    assert (await (await hall.dial()).refusal("chat_history", table=table)).code == "forbidden"


async def test_a_person_whose_teammate_is_a_house_bot_has_no_team_room(hall):
    ada = await hall.dial()
    table = (await ada.ask("create", seats=4, **HYDRA))["table"]
    await ada.ask("add_bot", table=table, seat=1)
    refusal = await ada.refusal("chat", table=table, text="psst", room="team")
    assert refusal.message == "nobody else is in your team"


async def test_sitting_down_or_changing_team_shows_nothing_that_was_said_before(hall):
    ada, bo, spy = [await hall.dial() for _ in range(3)]
    table = (await ada.ask("create", seats=4, **HYDRA))["table"]
    await bo.ask("join", table=table, seat=1)
    await say(ada, table, "early")
    await say(ada, table, "the plan", room="team")
    await spy.ask("watch", table=table)
    await say(spy, table, "stands")
    await bo.ask("join", table=table, seat=2)
    await spy.ask("join", table=table, seat=1)
    await say(ada, table, "a new plan", room="team")
    assert await history(spy, table) == ["a new plan"]
    assert await history(bo, table) == ["early"]
    assert await history(ada, table) == ["early", "the plan", "a new plan"]
    assert heard(bo) == ["early", "the plan"]


async def test_someone_whose_seat_was_reserved_reads_the_greeting_once_seated(hall):
    ada, bo = await hall.dial(), await hall.dial()
    made = await ada.ask("create", game="dragonheart", seats=2, reserved={"1": bo.user["id"]})
    table = made["table"]
    await bo.ask("watch", table=table)
    await say(ada, table, "welcome")
    assert await history(bo, table) == heard(bo) == []
    await bo.ask("join", table=table)
    assert await history(bo, table) == ["welcome"]


@pytest.mark.parametrize("how", ["resign", "kick"])
async def test_whoever_loses_their_seat_is_a_spectator(hall, how):
    ada, bo = await hall.dial(), await hall.dial()
    table = (await ada.ask("create", seats=4, **HYDRA))["table"]
    await bo.ask("join", table=table)
    await say(ada, table, "all")
    await say(ada, table, "ours", room="team")
    await (bo.ask(how, table=table) if how == "resign" else ada.ask(how, table=table, seat=1))
    await bo.view(table, lambda view: view.seat is None)
    assert await history(bo, table) == []


async def test_a_kicked_player_hears_nothing_though_their_node_missed_the_kick(hall):
    ada = await hall.dial()
    bo = await hall.dial(await hall.start())
    table = (await ada.ask("create", seats=4, **HYDRA))["table"]
    await bo.ask("join", table=table)
    hall.network.loses = lambda message: type(message).__name__ == "Update"
    await ada.ask("kick", table=table, seat=1)
    await say(ada, table, "good riddance")
    await hall.settle()
    assert bo.views[table].seat == 1
    assert heard(bo) == await history(bo, table) == []
    assert (await bo.refusal("chat", table=table, text="hey", room="players")).code == "not_seated"


async def test_a_player_who_resigns_stays_in_their_rooms(hall):
    players = [await hall.dial() for _ in range(4)]
    table = await start_table(players, **HYDRA)
    await players[0].ask("resign", table=table)
    await say(players[1], table, "why?", room="team")
    await say(players[0], table, "sorry")
    assert await history(players[0], table) == ["why?", "sorry"]


async def test_a_host_who_does_not_play_can_talk_among_the_spectators(hall):
    host, ada = await hall.dial(), await hall.dial()
    table = (await host.ask("create", game="dragonheart", seats=2, sit=False))["table"]
    await ada.ask("join", table=table)
    await say(ada, table, "seated")
    await host.ask("chat", table=table, text="standing", room="spectators")
    await hall.settle()
    assert await history(host, table) == ["standing"]
    assert await history(ada, table) == heard(ada) == ["seated"]


async def test_a_delayed_spectator_learns_nothing_of_the_players_from_ids(hall):
    ada, _, table = await duel(hall, delay_ms=60_000)
    fan = await watcher(hall, table)
    for text in ("well", "played"):
        await say(ada, table, text)
    await hall.advance(1000)
    line = await say(fan, table, "stands")
    assert line["id"] == line["time"]
    assert await history(fan, table) == ["stands"]


async def test_stored_lines_follow_mutes_blocks_names_and_deletion(hall):
    ada, bo, table = await duel(hall)
    await say(bo, table, "hello")
    await say(ada, table, "hi")
    await bo.ask("rename", name="Boris")
    first = (await ada.ask("chat_history", table=table))["lines"][0]
    assert first["user"]["name"] == "Boris"
    await ada.ask("mute", user=bo.user["id"])
    assert await history(ada, table) == ["hi"]
    await ada.ask("mute", user=bo.user["id"], muted=False)
    block = blocks.insert().values(user_id=bo.user["id"], blocked=ada.user["id"])
    await hall.nodes[0].store.execute(block)
    assert await history(bo, table) == ["hello"]
    assert await history(ada, table) == ["hello", "hi"]
    await bo.ask("delete_account")
    assert await history(ada, table) == ["hi"]


async def test_namesakes_talk_under_the_names_of_their_seats(hall):
    first, second = await hall.dial(name="Wren"), await hall.dial(name="Wren")
    table = await start_table([first, second])

    async def names():
        stored = (await first.ask("chat_history", table=table))["lines"]
        return [line["user"]["name"] for line in stored]

    await say(first, table, "hello")
    for _ in range(2):
        assert (await say(second, table, "hi", key="k"))["user"]["name"] == "Wren (2)"
    assert [line["user"]["name"] for line in first.pushes("chat")] == ["Wren", "Wren (2)"]
    assert await names() == ["Wren", "Wren (2)"]
    await first.ask("resign", table=table)
    assert await names() == ["Wren", "Wren (2)"]
    await second.ask("rename", name="Robin")
    assert await names() == ["Wren", "Robin"]


async def test_spectators_with_like_names_are_numbered_as_they_first_spoke(hall):
    *_, table = await duel(hall)
    names = ["Wilma", "Robin", "WiIma", "wilma", "Wilma"]
    *fans, silent = [await watcher(hall, table, name=name) for name in names]
    for fan in (*reversed(fans), fans[0]):
        await say(fan, table, "hello", key=str(len(heard(silent))))
        await hall.settle()
    expected = ["wilma", "WiIma (2)", "Robin", "Wilma (3)", "Wilma (3)"]
    stored = (await silent.ask("chat_history", table=table))["lines"]
    for lines in (silent.pushes("chat"), stored):
        assert [line["user"]["name"] for line in lines] == expected
    assert await say(fans[0], table, "hello", key="4") == stored[-1]
    await fans[0].ask("rename", name="Robin")
    assert (await say(fans[0], table, "again"))["user"]["name"] == "Robin (2)"


async def test_stored_lines_leave_out_the_bot_accounts_of_a_blocked_person(hall):
    ada, owner = await hall.dial(), await register(hall, "Owner")
    bot = await bot_of(hall, owner, "Ownbot")
    table = await start_table([ada, bot])
    await say(bot, table, "beep")
    await ada.ask("block", user=owner.user["id"])
    await say(bot, table, "boop")
    assert (heard(ada), await history(ada, table)) == (["beep"], [])
    await ada.ask("block", user=owner.user["id"], blocked=False)
    assert await history(ada, table) == ["beep", "boop"]
