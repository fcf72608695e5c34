import asyncio
import gc
import sys
from pathlib import Path

import pytest

from tests.client.helpers import any_move, dealt, play_out, state
from tests.support.servers import free_port
from wyrmhall_client import client as client_module
from wyrmhall_client import connect, errors

EXAMPLE = Path(__file__).parents[2] / "docs" / "examples" / "bot.py"


async def test_both_encodings_play_a_match_and_hold_what_a_fresh_snapshot_says(user):
    ann, bo, owl = await user("Ann"), await user("Bo", encoding="json"), await user()
    tables = await dealt(ann, bo)
    watched = await owl.watch(tables[0].id)
    updates = watched.updates()

    async def patient(turn):
        await asyncio.sleep(0)
        assert turn.seat in turn.public["to_move"] and turn.private["hand"]
        return turn.moves[-1]

    first, second = await asyncio.gather(tables[0].play(any_move), tables[1].play(patient))
    assert first == second == await watched.result()
    seqs = [update.seq async for update in updates]
    assert seqs == list(range(seqs[0], watched.seq + 1))
    for client in (ann, bo, owl):
        fresh = await (await user(token=client.token)).watch(watched.id)
        assert state(fresh) == state(client.tables[watched.id])


async def test_the_example_bot_is_short_and_plays_a_match(server):
    assert len(EXAMPLE.read_text().splitlines()) < 20
    command = [sys.executable, EXAMPLE, f"127.0.0.1:{server.port}", "dragons-breath"]
    bots = [await asyncio.create_subprocess_exec(*command, stdout=-1) for _ in range(2)]
    for bot in bots:
        assert b"'winners'" in (await bot.communicate())[0]
        assert bot.returncode == 0


async def test_teammates_who_move_at_once_finish_their_match(user):
    host = await user()
    made = await host.create("hero-realms", 4, options={"format": "hydra", "max_rounds": 10})
    others = [await (await user()).join(made.id) for _ in range(3)]
    assert len({result["digest"] for result in await play_out(made, *others)}) == 1


async def test_a_bot_goes_on_when_its_clock_has_closed_the_prompt(user):
    table = await (await user()).create("dragonheart", clock={"turn_ms": 1000, "bank_ms": 0})
    updates, late = table.updates(), []

    async def slow_at_first(turn):
        if not late:
            late.append(table.prompt)
            await table.until(lambda table: table.prompt is not late[0])
        return turn.moves[-1]

    await table.add_bot("easy")
    assert (await table.play(slow_at_first))["winners"]
    assert "table.timed_out" in [each["kind"] async for u in updates for each in u.events]


async def test_a_move_that_was_not_offered_is_the_bots_error(user):
    mover, _ = await dealt(await user(), await user())
    with pytest.raises(errors.BadBotMove, match="returned None"):
        await mover.play(lambda turn: None)


async def test_each_refusal_is_an_exception_of_its_own(user):
    owl = await user()
    mover, waiter = await dealt(await user(), await user())
    for error, request in [
        (errors.NotFound, lambda: owl.watch("nothing")),
        (errors.BadRequest, lambda: owl.create("dragonheart", 3)),
        (errors.TableFull, lambda: owl.join(mover.id)),
        (errors.NotYourTurn, lambda: waiter.move({})),
        (errors.StalePrompt, lambda: mover.move({}, 99)),
        (errors.IllegalMove, lambda: mover.move({"play": "nothing"})),
        (errors.Unauthorized, lambda: user(token="wrong")),
        (errors.BadAddress, owl.join),
    ]:
        with pytest.raises(error):
            await request()
    assert owl.tables == {}
    with pytest.raises(errors.NotSeated):
        await (await owl.watch(mover.id)).play(any_move)


async def test_a_request_that_would_get_no_answer_is_refused_before_it_is_sent(user):
    client = await user()
    for users in (["x"] * 300, ["x" * 20_000], [object()]):
        with pytest.raises(errors.BadRequest):
            await client.online(users)
    assert await client.online([client.user["id"], "nobody"]) == [client.user["id"]]


async def test_an_unreachable_server_is_named_with_the_cause():
    port = free_port()
    with pytest.raises(errors.Unreachable, match=f"127.0.0.1:{port}: connection refused"):
        await connect(f"127.0.0.1:{port}")


async def test_closing_wakes_all_who_wait(user):
    client = await user()
    table = await client.create("dragonheart")
    waiting, pushes = asyncio.create_task(table.result()), client.pushes("notice")
    await client.close()
    for late in (waiting, client.ping()):
        with pytest.raises(errors.Closed):
            await late
    assert [push async for push in pushes] == []


async def test_old_finished_tables_and_unread_feeds_are_let_go(user):
    client = await user()
    client.pushes()
    for _ in range(client_module.KEPT_FINISHED + 4):
        await (await client.create("dragonheart")).resign()
    gc.collect()
    assert len(client.tables) == client_module.KEPT_FINISHED + 1
    assert not client._feeds


async def test_a_persons_ready_check_waits_for_the_user_but_not_for_a_bot(user):
    ann, bo = await user(), await user(auto_ready=True)
    made = await ann.create("dragonheart", ready_check=True)
    joined = await bo.join(made.id)
    await made.until(lambda table: "ready" in table.public["seats"].get("1", {}))
    await ann.ping()
    assert "ready" not in made.public["seats"]["0"]
    assert (await play_out(made, joined))[0]["winners"]


async def test_a_private_tables_link_seats_whoever_connects_with_it(user):
    made = await (await user()).create("dragonheart", private=True)
    with pytest.raises(errors.Forbidden):
        await (await user()).join(made.watch_link)
    async with connect(made.link) as guest:
        assert (await guest.join()).seat == 1


async def test_an_organiser_reserves_seats_and_removes_a_player(user):
    host, ann, bo = await user(), await user(), await user()
    made = await host.create("reign-of-dragoness", 3, sit=False, reserved={2: ann.user["id"]})
    assert made.seat is None
    assert (await ann.join(made.id)).seat == 2
    removed = await bo.join(made.id, seat=1)
    await made.kick(1)
    with pytest.raises(errors.NotSeated):
        await removed.play(any_move)


async def test_hint_undo_and_pause(user):
    mover, waiter = await dealt(await user(), await user(), "hero-realms")
    assert await mover.hint() in mover.prompt["moves"]
    hand = mover.private["hand"]
    await mover.move(next(move for move in mover.prompt["moves"] if move["do"] == "play"))
    assert mover.private["hand"] != hand
    assert await mover.undo() == mover.seq
    assert mover.private["hand"] == hand
    await waiter.pause()
    await mover.until(lambda table: table.prompt is None)
    await waiter.pause(False)
    await mover.until(lambda table: table.prompt)


async def test_a_seat_is_handed_to_a_bot_and_taken_back(user):
    ann, bo = await user(), await user()
    await dealt(ann, bo)
    (made,) = ann.tables.values()
    await made.until(lambda table: table.connected == [0, 1])
    await bo.close()
    await made.until(lambda table: table.connected == [0])
    await made.hand_over(1, "easy")
    assert made.public["seats"]["1"]["bot"] == "easy"
    back = await user(token=bo.token)
    table = await back.watch(back.unfinished[0])
    await table.reclaim()
    assert "bot" not in table.public["seats"]["1"]


async def test_chat_muting_and_a_rematch(user):
    ann, bo = await user("Ann"), await user("Bo")
    await dealt(ann, bo)
    (hers,), (his,) = ann.tables.values(), bo.tables.values()
    heard = bo.pushes("chat", "rematch", table=his)
    await hers.chat("good luck")
    assert (await anext(heard))["text"] == "good luck"
    await bo.mute(ann.user["id"])
    assert bo.muted == [ann.user["id"]]
    await hers.chat("unheard")
    await his.resign()
    assert (await hers.result())["winners"] == [0]
    await bo.mute(ann.user["id"], False)
    again = await ann.rematch(hers)
    assert (await anext(heard))["next"] == again.id == (await bo.rematch(his)).id
