"""A person counts once, however many tabs they have and on however many nodes."""

from tests.support.wire import start_table


async def test_five_tabs_are_one_spectator_and_a_players_tabs_are_none(hall):
    nodes = [await hall.start() for _ in range(2)]
    players, fan = [await hall.dial(node) for node in nodes], await hall.dial()
    table = await start_table(players)
    tabs = [await hall.dial(nodes[n % 2], token=w.token) for w in (*players, fan) for n in range(5)]
    for tab in tabs:
        await tab.ask("watch", table=table)
    await fan.ask("lobby")

    async def counts():
        await hall.tick(2)
        return players[0].pushes("presence")[-1]["watching"], fan.pushes("lobby")[-1]["online"]

    assert await counts() == (1, 3)
    for tab in tabs[:-1]:
        await tab.close()
    assert await counts() == (1, 3)
    await tabs[-1].close()
    assert await counts() == (0, 3)
