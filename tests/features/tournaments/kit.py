"""Makes, enters and plays tournaments on `hall`."""

import asyncio

from tests.support.accounts import registered
from wyrmhall.features.tournaments.loading import record_of

DUEL = {"game": "dragonheart", "seats": 2}
FOUR = {"game": "reign-of-dragoness", "seats": 4, "options": {"rounds": 1}}
HYDRA = {"game": "hero-realms", "seats": 4, "options": {"format": "hydra"}}


async def people(hall, count, *, register=False):
    """Spread over the nodes. The first node is started if need be, and never pings."""
    if not hall.nodes:
        await hall.start(ping_ms=2**40)
    nodes = [hall.nodes[number % len(hall.nodes)] for number in range(count)]
    return [await (registered(hall.dial, node) if register else hall.dial(node)) for node in nodes]


async def create(organiser, format="swiss", **fields):
    fields = {"name": "Club night", **DUEL, "format": format, **fields}
    return (await organiser.ask("tournament_create", **fields))["tournament"]


async def join(tournament, *wires, **fields):
    """Returns their entrants' numbers."""
    return [
        (await wire.ask("tournament_join", tournament=tournament, **fields))["entrant"]
        for wire in wires
    ]


async def start(hall, organiser, tournament):
    await organiser.ask("tournament_start", tournament=tournament)
    await hall.tick()


async def started(hall, count, format="swiss", *, register=False, **fields):
    """Returns a running tournament with no breaks, its organiser, and its players in order."""
    organiser, *players = await people(hall, count + 1, register=register)
    tournament = await create(organiser, format, **{"break_ms": 0, **fields})
    await join(tournament, *players)
    await start(hall, organiser, tournament)
    return tournament, organiser, players


async def record(hall, tournament):
    """Its stored rows."""
    await hall.settle()
    return await hall.nodes[0].store.read(lambda connection: record_of(connection, tournament))


async def page(hall, tournament, **query):
    await hall.settle()
    response = await hall.get(f"/api/tournaments/{tournament}", params=query)
    assert response.status_code == 200, response.text
    return response.json()


def open_tables(wires):
    """Each unfinished table to which some of them were called, with those players in order."""
    tables = {}
    for wire in wires:
        for table in dict.fromkeys(push["table"] for push in wire.pushes("matched")):
            view = wire.views.get(table)
            if view is None or view.status in ("waiting", "playing"):
                tables.setdefault(table, []).append(wire)
    return tables


async def sit(table, wires):
    """Answer the ready check."""
    for wire in wires:
        await wire.ask("watch", table=table)
        if (await wire.view(table)).status == "waiting":
            await wire.ask("ready", table=table)


async def play(hall, table, wires):
    """The first of them wins, because the others resign after a move each, last first."""
    await sit(table, wires)
    for wire in wires:
        await wire.view(table, lambda view: view.status != "waiting")
    moved = set()
    while len(moved) < len(wires) and not wires[0].views[table].over:
        await hall.settle()
        if mover := next((wire for wire in wires if wire.views[table].prompt), None):
            await mover.move(table)
            moved.add(mover)
    for wire in reversed(wires[1:]):
        await hall.settle()
        if not wire.views[table].over:
            await wire.ask("resign", table=table)
    await asyncio.gather(*(wire.view(table, lambda view: view.over) for wire in wires))


async def play_round(hall, wires):
    """Play every open table, so that whoever is earlier in `wires` wins. Returns the tables."""
    await hall.settle()
    tables = open_tables(wires)
    for table, seated in tables.items():
        await play(hall, table, seated)
    await hall.tick()
    return list(tables)


async def play_all(hall, wires):
    """Play rounds until nobody is called to a table."""
    while await play_round(hall, wires):
        pass
