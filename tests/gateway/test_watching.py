import json

from tests.support.accounts import registered
from tests.support.rated import make_moves
from tests.support.wire import mover, play_out, start_table


async def events(response):
    """The (id, message) of each Server-Sent Event."""
    event_id = None
    async for line in response.aiter_lines():
        name, _, value = line.partition(": ")
        if name == "id":
            event_id = int(value)
        elif name == "data":
            yield event_id, json.loads(value)


async def presence(wire, **expected):
    await wire.until(
        lambda: wire.pushes("presence")[-1:] == wire.pushes("presence", **expected)[-1:] != []
    )


async def test_presence_follows_seats_and_spectators_over_all_nodes(nodes, dial):
    players = [await dial(node) for node in nodes]
    spectators = [await dial(node) for node in nodes]
    table = await start_table(players)
    for spectator in spectators:
        await spectator.ask("watch", table=table)
    await presence(players[0], connected=[0, 1], watching=2)

    await players[1].close()
    await spectators[0].ask("unwatch", table=table)

    await presence(players[0], connected=[0], watching=1)
    await presence(spectators[1], connected=[0], watching=1)


async def test_resuming_beside_an_old_socket_works_and_outlives_it(nodes, dial):
    old, rival = await dial(nodes[0]), await dial(nodes[0])
    table = await start_table([old, rival])
    new = await dial(nodes[1], token=old.token)
    assert await new.ask("watch", table=table) == {"seat": 0}

    await old.close()
    await (await dial(nodes[0])).ask("watch", table=table)

    await presence(rival, connected=[0, 1], watching=1)
    ids = [old.user["id"], "nobody"]
    assert await rival.ask("online", users=ids) == {"online": ids[:1]}
    await play_out([new, rival], table)


async def test_players_and_spectators_chat_apart_and_can_mute(nodes, dial):
    ada, bo, coach, fan = [await dial(nodes[index % 2]) for index in range(4)]
    table = await start_table([ada, bo])
    assert (await coach.refusal("chat", table=table, text="hello")).code == "forbidden"
    for spectator in (coach, fan):
        await spectator.ask("watch", table=table)

    await coach.ask("chat", table=table, text="play the troll")
    await ada.ask("chat", table=table, text="<b>good luck</b>")
    assert (await fan.push("chat"))["room"] == "spectators"
    assert (await bo.push("chat"))["user"] == ada.user
    await bo.ask("mute", user=ada.user["id"])
    await ada.ask("chat", table=table, text="unheard")
    await ada.ask("pause", table=table)
    await bo.view(table, lambda view: "paused" in view.public)
    await coach.view(table, lambda view: "paused" in view.public)

    assert [line["text"] for line in bo.pushes("chat")] == ["<b>good luck</b>"]
    assert [line["text"] for line in coach.pushes("chat")] == ["play the troll"]
    assert (await dial(nodes[0], token=bo.token)).welcome["muted"] == [ada.user["id"]]
    assert (await ada.refusal("chat", table=table, text="\x1b[2J")).code == "bad_request"


async def test_a_stream_carries_a_spectators_messages_and_ends_with_the_match(nodes, dial, http):
    players, spectator = [await dial(nodes[0]) for _ in range(2)], await dial(nodes[0], "json")
    table = await start_table(players)
    await spectator.ask("watch", table=table)

    async with http.stream("GET", f"{nodes[1].url}/api/tables/{table}/stream") as response:
        assert response.headers["content-type"].startswith("text/event-stream")
        await play_out(players, table)
        streamed = [(at, message) async for at, message in events(response) if "seq" in message]

    await spectator.view(table, lambda view: view.over)
    assert streamed == [(m["seq"], m) for m in spectator.received if "public" in m]


async def test_a_stream_resumes_by_last_event_id(nodes, dial, http):
    players = [await dial(node) for node in nodes]
    table = await start_table(players)
    url = f"{nodes[1].url}/api/tables/{table}/stream"
    _, stored = await (await mover(players, table)).move(table)
    await players[0].ask("resign", table=table)

    async with http.stream("GET", url, headers={"Last-Event-ID": str(stored["seq"])}) as response:
        (last, snapshot), *_ = [each async for each in events(response)]

    assert [event["kind"] for event in snapshot["events"]] == ["table.resigned", "table.ended"]
    assert (await http.get(url, headers={"Last-Event-ID": str(last)})).status_code == 204
    assert (await http.get(url, headers={"Last-Event-ID": "soon"})).status_code == 400
    assert (await http.get(f"{nodes[1].url}/api/tables/nowhere/stream")).status_code == 404


async def test_tv_follows_the_best_public_match_and_moves_on(start_server, dial, http):
    server = start_server(tick_ms=20, tv_linger_ms=0)
    champion, rival = [await registered(dial, server) for _ in range(2)]
    guests, viewer = [await dial(server) for _ in range(2)], await dial(server)
    rated = await start_table([champion, rival], rated=True)
    await make_moves([champion, rival], rated)
    await rival.ask("resign", table=rated)
    best = await start_table([champion, guests[0]])
    lesser = await start_table(guests)
    await start_table([champion, guests[1]], private=True)
    await champion.push("presence", table=best, connected=[0, 1])
    await viewer.ask("tv", game="dragonheart")

    async with http.stream("GET", f"{server.url}/api/tv/dragonheart/stream") as response:
        snapshots = (m["table"] async for _, m in events(response) if m["type"] == "snapshot")
        assert await anext(snapshots) == best
        await champion.ask("resign", table=best)
        assert await anext(snapshots) == lesser
    await guests[0].ask("resign", table=lesser)

    await viewer.push("tv", table=None)
    assert [push["table"] for push in viewer.pushes("tv")] == [best, lesser, None]


async def test_the_lobby_feed_follows_a_public_table_through_its_life(nodes, dial):
    host, feed = [await dial(node) for node in nodes]
    await feed.ask("lobby")

    def status():
        return {each["id"]: each["status"] for each in feed.pushes("lobby")[-1]["tables"]}.get(
            table
        )

    table = (await host.ask("create", game="dragonheart", seats=2))["table"]
    await feed.until(lambda: status() == "waiting")
    await feed.ask("join", table=table)
    await feed.until(lambda: status() == "playing")
    await host.ask("resign", table=table)
    await feed.until(lambda: status() is None)
    assert feed.pushes("lobby")[-1]["online"] >= 2


async def test_the_list_of_tables_is_paged_newest_first(nodes, dial, http):
    host = await dial(nodes[0])
    made = [(await host.ask("create", game="dragonlance", seats=2))["table"] for _ in range(5)]
    url = f"{nodes[1].url}/api/tables?game=dragonlance&status=waiting&limit=2"

    first = (await http.get(url)).json()
    second = (await http.get(f"{url}&after={first['next']}")).json()

    assert [each["id"] for each in first["tables"] + second["tables"]] == made[:0:-1]
    for query in ("limit=0", "limit=101", "after=x", "status=odd"):
        answer = await http.get(f"{nodes[1].url}/api/tables?{query}")
        assert answer.status_code == 400
        assert query.partition("=")[0] in answer.json()["message"]


async def test_tv_leaves_a_match_whose_players_have_gone(start_server, dial):
    server = start_server(tick_ms=20, tv_linger_ms=0)
    viewer, *players = [await dial(server) for _ in range(5)]
    deserted = await start_table(players[:2])
    await viewer.ask("tv", game="dragonheart")
    await viewer.push("tv", table=deserted)

    live = await start_table(players[2:])
    for player in players[:2]:
        await player.close()

    await viewer.push("tv", table=live)


async def test_a_request_over_a_limit_is_refused_under_its_own_id(server, dial):
    refused = await (await dial(server)).refusal("online", users=["a"] * 300)
    assert (refused.code, "256" in refused.message) == ("bad_request", True)
