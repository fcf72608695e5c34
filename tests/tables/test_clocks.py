import asyncio

from tests.support.wire import mover, start_table


async def test_a_spent_clock_plays_the_default_and_bots_finish_for_the_absent(nodes, dial, http):
    players = [await dial(node) for node in nodes]
    table = await start_table(players, clock={"turn_ms": 30, "bank_ms": 20})

    view = await players[0].view(table, lambda view: view.over)

    assert [seat["bot"] for seat in view.public["seats"].values()] == ["normal", "normal"]
    replay = (await http.get(f"{nodes[1].url}/api/tables/{table}/replay")).json()
    moves = [entry for entry in replay["entries"] if entry["kind"] == "move"]
    assert [entry["by"] for entry in moves[:7]] == ["clock"] * 6 + ["bot"]
    frames = await http.get(f"{nodes[0].url}/api/tables/{table}/frames?view={moves[0]['seat']}")
    first_prompt = next(p["prompt"] for p in frames.json()["patches"] if p.get("prompt"))
    assert moves[0]["move"] == first_prompt["moves"][0]
    late = {"table": table, "n": 1, "move": moves[0]["move"]}
    assert (await players[moves[0]["seat"]].refusal("move", **late)).code == "stale_prompt"


async def test_reconnecting_and_bad_moves_gain_no_time(nodes, dial):
    players = [await dial(node) for node in nodes]
    table = await start_table(players, clock={"turn_ms": 0, "bank_ms": 600_000})
    # The first turn leaves out the wait for the joiner's snapshot, so measure the second.
    await (await mover(players, table)).move(table)
    player = await mover(players, table)
    n = player.views[table].prompt["n"]
    seat, before = str(player.views[table].seat), player.views[table].public["clocks"]

    await player.refusal("move", table=table, n=n, move={})
    await player.close()
    back = await dial(nodes[1], token=player.token)
    await back.ask("watch", table=table)
    assert back.views[table].public["clocks"] == before
    await back.move(table)

    after = back.views[table].public["clocks"]
    charged = before["seats"][seat]["bank_ms"] - after["seats"][seat]["bank_ms"]
    assert charged == after["at"] - before["at"] > 0


async def test_a_deploy_gives_back_no_time_that_was_spent_before_it(start_server, dial):
    server = start_server()
    players = [await dial(server) for _ in range(2)]
    table = await start_table(players, clock={"turn_ms": 0, "bank_ms": 600_000})
    before = players[0].views[table].public["clocks"]
    await asyncio.sleep(0.05)

    await asyncio.to_thread(server.stop)
    back = await dial(server.start(), token=players[0].token)
    await back.ask("watch", table=table)

    after = back.views[table].public["clocks"]
    assert after["seats"][str(before["running"][0])]["bank_ms"] <= 600_000 - 50
