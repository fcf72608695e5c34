import json
import time

from tests.support.accounts import registered
from tests.support.metrics import wait_for_metric
from tests.support.wire import play_out, start_table

HOUR = 3_600_000


async def test_no_route_shows_anything_before_its_time(nodes, dial, http):
    players = [await registered(dial, node) for node in nodes]
    spectator, url = await dial(nodes[1]), nodes[1].url
    table = await start_table(players, delay_ms=HOUR, rated=True)
    await spectator.ask("watch", table=table)

    await play_out(players, table)
    rematch = (await players[0].ask("rematch", table=table))["table"]
    await spectator.ask("watch", table=table, since=0)

    view = spectator.views[table]
    assert (view.seq, view.status, "board" in view.public) == (2, "waiting", False)
    assert view.events == [{"kind": "table.joined", "seat": 0}]
    assert spectator.pushes("patch") == spectator.pushes("rematch") == []
    listing = (await http.get(f"{url}/api/tables/{table}")).json()
    assert (listing["status"], "result" in listing) == ("playing", False)
    assert table not in (await http.get(f"{url}/api/tables?status=finished")).text
    assert rematch not in (await http.get(f"{url}/api/tables")).text
    for route in ("replay", "frames", "frames?view=open"):
        assert (await http.get(f"{url}/api/tables/{table}/{route}")).status_code == 403
    user = f"{url}/api/users/{players[0].user['id']}"
    assert (await http.get(user)).json()["ratings"] == {}
    assert (await http.get(f"{user}/history")).json()["matches"] == []
    async with http.stream("GET", f"{url}/api/tables/{table}/stream") as stream:
        async for line in stream.aiter_lines():
            if line.startswith("data:"):
                assert json.loads(line[5:])["seq"] == 2
                break
    assert table not in (await dial(nodes[0], token=players[1].token)).welcome["tables"]


async def test_spectators_get_every_patch_once_it_is_old_enough(nodes, dial, http):
    players = [await registered(dial, node) for node in nodes]
    spectator = await dial(nodes[1])
    table = await start_table(players, delay_ms=700, rated=True)
    await spectator.ask("watch", table=table)

    await play_out(players, table)
    ended = await spectator.view(table, lambda view: view.over)
    seen_at = time.time() * 1000

    assert ended.public == players[0].views[table].public
    assert len(spectator.pushes("snapshot")) == 1
    replay = (await http.get(f"{nodes[0].url}/api/tables/{table}/replay")).json()
    assert seen_at >= replay["entries"][-1]["at"] + 700
    profile = (await http.get(f"{nodes[0].url}/api/users/{players[0].user['id']}")).json()
    assert profile["ratings"]["dragonheart"]["games"] == 1


async def test_leaving_a_seat_keeps_no_live_view(nodes, dial):
    host, spy, late = [await dial(nodes[index % 2]) for index in range(3)]
    table = (await host.ask("create", game="dragons-breath", seats=3, delay_ms=HOUR))["table"]
    await spy.ask("join", table=table)
    await spy.ask("resign", table=table)

    await late.ask("join", table=table)
    seen = late.views[table].seq
    await host.ask("add_bot", table=table)
    await spy.ask("watch", table=table)

    assert (spy.views[table].seq, "board" in spy.views[table].public) == (seen, False)


async def test_the_waiting_room_is_live_and_the_deal_is_not(hall):
    host, ada = await hall.dial(), await hall.dial()
    fields = {"game": "dragonheart", "seats": 2, "sit": False, "delay_ms": 3000}
    table = (await host.ask("create", **fields))["table"]
    afar = await hall.dial(await hall.start())
    await afar.ask("watch", table=table)

    async def seen():
        """The same by the host, on another node, and in a list."""
        await hall.settle()
        public, listing = host.views[table].public, (await hall.get(f"/api/tables/{table}")).json()
        assert afar.views[table].public == public
        assert (listing["seats"], listing.get("shown_at")) == (
            public["seats"],
            public.get("shown_at"),
        )
        return len(public["seats"]), public.get("shown_at"), "board" in public, listing["status"]

    await host.ask("add_bot", table=table)
    assert await seen() == (1, None, False, "waiting")
    await ada.ask("join", table=table)
    held = (2, hall.clock.now() + 3000, False, "playing")
    assert await seen() == held
    await ada.ask("resign", table=table)
    await hall.stop(hall.nodes[0])
    host = await hall.dial(token=host.token)
    await host.ask("watch", table=table)
    await hall.advance(2999)
    assert await seen() == held
    await hall.advance(1)
    assert await seen() == (2, None, True, "finished")


async def test_a_cancelled_table_is_shown_as_cancelled_at_once(hall):
    host, invited = await hall.dial(), await hall.dial()
    table = (await host.ask("create", game="dragonheart", seats=2, delay_ms=HOUR))["table"]
    await invited.ask("watch", table=table)
    await host.ask("resign", table=table)
    await hall.settle()
    assert invited.views[table].status == "aborted"
    assert (await hall.get("/api/tables")).json() == {"tables": []}


async def test_an_unwatched_table_waits_out_its_delay_outside_memory(start_server, dial, http):
    server = start_server(idle_ms=50, tick_ms=20)
    host = await dial(server)
    table = (await host.ask("create", game="dragonheart", seats=2, delay_ms=HOUR))["table"]
    await host.ask("add_bot", table=table)
    await host.ask("resign", table=table)
    await host.close()

    wait_for_metric(server, "tables", 0)

    assert "result" not in (await http.get(f"{server.url}/api/tables/{table}")).json()
