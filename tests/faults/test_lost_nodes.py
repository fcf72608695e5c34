"""A node of a cluster is killed, or stopped for a deploy."""

from tests.faults.client import Client
from tests.faults.crowd import Crowd
from tests.faults.hall import eventually


async def test_every_game_survives_a_killed_node(open_hall, shared):
    hall = await open_hall(shared, shared)
    doomed, survivor = hall.nodes
    async with Crowd(hall, 12) as crowd:
        await crowd.progress()
        staying = {each: each.sockets for each in hall.clients if each.node is survivor}
        hall.kill(doomed)
        await crowd.progress()
    assert all(each.sockets == max(1, sockets) for each, sockets in staying.items())
    assert staying and crowd.totals["takeovers"] and crowd.totals["reconnects"]


async def test_clocks_and_bots_go_on_elsewhere_with_or_without_viewers(open_hall, shared):
    # Bots never move on the first node, so whatever they play is played after a takeover.
    second = {"bot_pace_ms": 0, "reconnect_ms": 100}
    hall = await open_hall(shared | {"bot_pace_ms": 3_600_000}, shared | second)
    doomed, survivor = hall.nodes
    absent, spectator, tables = Client(hall, doomed), Client(hall, survivor), []
    for key in "ab":
        request = {"game": "dragonheart", "seats": 2, "clock": {"turn_ms": 100, "bank_ms": 0}}
        tables.append((await absent.ask("create", key=key, **request))["table"])
        await absent.ask("add_bot", table=tables[-1], level="easy", key=key)
    await spectator.view(tables[0])
    hall.kill(doomed)

    await spectator.view(tables[0], lambda view: view.over)
    assert spectator.sockets == 1
    for table in tables:
        await hall.ended(table)
        entries = (await hall.replay(table))["entries"]
        movers = [entry.get("by") for entry in entries]
        assert "clock" in movers[movers.index("bot") :]
        assert entries[-1]["kind"] == "move"


async def test_a_dead_nodes_users_and_tickets_go_unless_they_are_elsewhere_too(open_hall, shared):
    hall = await open_hall(shared, shared)
    doomed, survivor = hall.nodes
    lone, double, asker = Client(hall, doomed), Client(hall, doomed), Client(hall, survivor)
    table = (await lone.ask("create", game="dragonheart", seats=2, key="a"))["table"]
    await double.ask("join", table=table)
    await lone.ask("queue", game="dragons-breath", seats=3)
    await double.ask("queue", game="dragons-breath", seats=2)
    twin = Client(hall, survivor, double.token)
    await twin.view(table)
    await asker.ask("lobby")
    users = [lone.user["id"], double.user["id"]]

    def shows(online, queues, connected):
        async def check():
            lobby, presence = asker.wire.pushes("lobby")[-1], twin.wire.pushes("presence")
            return (
                (await asker.ask("online", users=users))["online"] == online
                and [queue["seats"] for queue in lobby["queues"]] == queues
                and [push["connected"] for push in presence[-1:]] == [connected]
            )

        return eventually(check, f"{online} online, queues {queues} and seats {connected}")

    await shows(users, [2, 3], [0, 1])
    hall.kill(doomed)
    await shows(users[1:], [2], [1])
    await asker.ask("queue", game="dragons-breath", seats=2)
    assert (await twin.wire.push("matched"))["table"] == (await asker.wire.push("matched"))["table"]


async def test_a_rolling_restart_ends_no_game(open_hall, shared):
    # A lease that never runs out here, so tables move only if they are handed over.
    hall = await open_hall(*[shared | {"lease_ms": 600_000}] * 2)
    async with Crowd(hall, 12) as crowd:
        for node in hall.nodes:
            await crowd.progress()
            bystander = await Client(hall, node).connect()
            assert await hall.terminate(node) == 0
            assert await bystander.wire.closed() == 1012
            await hall.start(node)
        await crowd.progress()
    assert crowd.totals["takeovers"]
