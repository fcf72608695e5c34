import asyncio

from tests.support.wire import mover, play_out, start_table


async def pair(dial, nodes, **fields):
    players = [await dial(node) for node in nodes]
    table = await start_table(players, **fields)
    first = await mover(players, table)
    return table, first, next(each for each in players if each is not first)


async def test_the_patch_reaches_the_mover_before_the_ok(nodes, dial):
    table, *players = await pair(dial, nodes)
    for player in players:
        _, stored = await player.move(table)
        own = [m for m in player.received if m.get("seq") == stored["seq"]]
        assert [m["type"] for m in own] == ["patch", "ok"]


async def test_refused_moves_name_their_cause_and_change_nothing(nodes, dial):
    table, first, second = await pair(dial, nodes)
    stranger = await dial(nodes[1])
    before = first.views[table]
    move = before.prompt["moves"][0]

    async def code(wire, **fields):
        return (await wire.refusal("move", **{"table": table, "n": 1, "move": move} | fields)).code

    assert await code(stranger) == "not_seated"
    assert await code(second) == "not_your_turn"
    assert await code(first, n=2) == "stale_prompt"
    assert await code(first, n=0) == "stale_prompt"
    assert await code(first, move={"play": "troll", "values": [9]}) == "illegal_move"
    assert await code(first, move=move | {"extra": 1}) == "illegal_move"
    assert await code(first, table="nowhere") == "not_found"
    await first.ask("watch", table=table)
    assert first.views[table] == before


async def test_true_does_not_pass_for_one(nodes, dial):
    while True:
        table, first, _ = await pair(dial, nodes)
        if ones := [m for m in first.views[table].prompt["moves"] if m["values"] == [1]]:
            break
    refused = await first.refusal("move", table=table, n=1, move=ones[0] | {"values": [True]})
    assert refused.code == "illegal_move"


async def test_a_resent_move_counts_once_on_any_socket_and_after_the_end(nodes, dial):
    table, first, second = await pair(dial, nodes)
    one, other = first.views[table].prompt["moves"][:2]
    request = {"table": table, "n": 1, "move": one}
    twins = [await dial(node, token=first.token) for node in nodes]

    replies = await asyncio.gather(*(w.ask("move", **request) for w in [first, first, *twins]))

    assert replies == [{"seq": 4}] * 4
    assert (await first.refusal("move", **request | {"move": other})).code == "stale_prompt"
    await play_out([first, second], table)
    assert await twins[1].ask("move", **request) == {"seq": 4}


async def test_requests_sent_without_waiting_take_effect_in_order(nodes, dial):
    host = await dial(nodes[0])
    table = (await host.ask("create", game="dragonheart", seats=2))["table"]
    guest = await dial(nodes[1], hello=False)

    ids = [await guest.send("hello")]
    ids += [await guest.send(kind, table=table) for kind in ("join", "resign", "unwatch")]

    assert [(await guest.reply(each))["type"] for each in ids] == ["ok"] * 4
    result = (await host.view(table, lambda view: view.over)).public["result"]
    assert (result["winners"], result["reason"]) == ([0], "resigned")


async def test_a_snapshot_brings_the_events_that_were_missed(nodes, dial):
    table, first, second = await pair(dial, nodes)
    await first.move(table)
    since = (await second.move(table))[1]["seq"]
    await first.move(table)
    returning = await dial(nodes[1], token=second.token)

    await returning.ask("watch", table=table, since=since)

    assert returning.views[table].events == first.pushes("patch", seq=since + 1)[0]["events"]


async def test_teammates_who_move_at_once_are_both_answered(nodes, dial):
    players = [await dial(nodes[seat % 2]) for seat in range(4)]
    table = await start_table(players, "hero-realms", options={"format": "hydra"})
    team = [player for player in players if player.views[table].prompt]
    assert len(team) == 2

    moved = await asyncio.gather(*(player.move(table) for player in team))

    assert sorted(stored["seq"] for _, stored in moved) == [6, 7]
    assert all(request["n"] == 1 for request, _ in moved)


async def test_a_mistap_is_undone_once_and_an_ended_turn_is_not(nodes, dial):
    table, first, second = await pair(dial, nodes, game="hero-realms")
    before = first.views[table]
    assert (await first.refusal("undo", table=table, n=1)).code == "forbidden"

    await first.move(table, lambda moves: next(m for m in moves if "card" in m))
    assert first.views[table].prompt["undo"] is True
    undone = await first.ask("undo", table=table, n=2)

    after = first.views[table]
    assert (after.public, after.private) == (before.public, before.private)
    assert after.prompt == {"n": 3, "moves": before.prompt["moves"]}
    assert await first.ask("undo", table=table, n=2) == undone
    assert (await second.view(table, lambda v: v.seq == undone["seq"])).public == before.public
    await first.move(table)
    assert (await first.refusal("undo", table=table, n=4)).code == "not_your_turn"


async def test_a_hint_is_one_of_the_prompts_moves(nodes, dial):
    table, first, second = await pair(dial, nodes)

    hint = await first.ask("hint", table=table)

    assert hint["n"] == 1
    assert hint["move"] in first.views[table].prompt["moves"]
    assert (await second.refusal("hint", table=table)).code == "not_your_turn"


async def test_a_pause_closes_the_prompt_and_anyone_seated_resumes(nodes, dial):
    table, first, second = await pair(dial, nodes)
    move = first.views[table].prompt["moves"][0]

    await second.ask("pause", table=table)
    assert (await first.view(table, lambda view: "paused" in view.public)).prompt is None
    assert (await first.refusal("move", table=table, n=1, move=move)).code == "stale_prompt"
    await first.ask("pause", table=table, paused=False)

    assert first.views[table].prompt["n"] == 2
    await first.move(table)
