from sqlalchemy import select

from tests.support.accounts import PASSWORD
from tests.support.wire import mover, start_table
from wyrmhall.store.schema import metadata

DATA = "/api/account/data"


def signed(wire):
    return {"Authorization": f"Bearer {wire.token}"}


async def member(hall, name, node=None, **hello):
    wire = await hall.dial(node, **hello)
    wire.user = (await wire.ask("register", name=name, password=PASSWORD))["user"]
    return wire


async def finished_match(players, moves=2, **settings):
    """The first player resigns after some moves."""
    table = await start_table(players, **settings)
    for _ in range(moves):
        await (await mover(players, table)).move(table)
    await players[0].ask("resign", table=table)
    await players[-1].view(table, lambda view: view.over)
    return table


async def tables_holding(hall, text):
    """The names of the store's tables in which a text occurs, in any column and any case."""
    found = set()
    for table in metadata.sorted_tables:
        rows = await hall.nodes[0].store.fetch_rows(select(table))
        if text.lower() in repr([tuple(row) for row in rows]).lower():
            found.add(table.name)
    return found


async def pass_minutes(hall, minutes):
    for _ in range(minutes):
        await hall.advance(60_000)
        await hall.tick()
