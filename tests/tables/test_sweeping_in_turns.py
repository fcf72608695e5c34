"""Many nodes sweep no more often than two, and every table still finds one."""

from tests.support.wire import start_table


def counting_searches(nodes, monkeypatch):
    searches = []
    for node in nodes:

        async def due(now, node=node, search=node.tables.rows.due):
            searches.append(node)
            return await search(now)

        monkeypatch.setattr(node.tables.rows, "due", due)
    return searches


async def test_five_nodes_search_once_or_twice_in_each_interval(hall, monkeypatch):
    for _ in range(5):
        await hall.start()
        await hall.tick(2)
    searches = counting_searches(hall.nodes, monkeypatch)
    for _ in range(3):
        searches.clear()
        await hall.run_for(hall.settings.sweep_ms)
        assert len(searches) in (1, 2)


async def test_all_search_at_once_when_a_node_dies(hall, monkeypatch):
    doomed, *others = [await hall.start() for _ in range(4)]
    players = [await hall.dial(doomed), await hall.dial(doomed)]
    table = await start_table(players, clock={"turn_ms": 60_000, "bank_ms": 0})
    await hall.run_for(hall.settings.sweep_ms)
    searches = counting_searches(others, monkeypatch)
    await hall.kill(doomed)
    assert set(searches) == set(others) and hall.owner(table) in others


async def test_a_node_that_cannot_run_a_table_leaves_the_turn_to_another(hall, monkeypatch):
    nodes = [await hall.start() for _ in range(3)]
    searches = counting_searches(nodes, monkeypatch)
    await hall.run_for(hall.settings.sweep_ms)
    (usual,) = searches
    usual.router.local.unplayable["a table"] = ("its rules differ", float("inf"))
    await hall.run_for(2 * hall.settings.sweep_ms)
    assert set(searches) > {usual}
