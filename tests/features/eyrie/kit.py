"""Short ways to have dragons, goods and battles."""

import asyncio

from tests.support.wire import start_table
from wyrmhall.app import eyrie
from wyrmhall.features.eyrie.goods import add_goods

DUEL = {"format": "duel"}


async def hatched(wire, egg="flame", name="Pip"):
    """The new dragon's id."""
    return (await wire.ask("hatch", egg=egg, name=name))["outcome"]["dragon"]


async def change(hall, wire, edit):
    """Edit a master as a deed would."""
    node = hall.nodes[0]
    deeds, user = eyrie.upkeep(node).deeds, wire.user["id"]
    await node.store.write(lambda connection: deeds.apply(connection, user, edit))


async def bestow(hall, wire, goods=None, care=0):
    def edit(deed):
        add_goods(deed.master.goods, goods or {})
        deed.master.care += care

    await change(hall, wire, edit)


def counts(document):
    return {each["id"]: each["count"] for each in document["goods"]}


async def bag(wire):
    return counts(await wire.ask("eyrie"))


def choosing(action):
    return lambda moves: next((move for move in moves if move["action"] == action), moves[0])


claw = choosing("claw")


async def fight(winner, loser, options=(), **setup):
    """A duel in which one claws, and the other only soars."""
    table = await start_table(
        [winner, loser], "dragon-arena", options=DUEL | dict(options), **setup
    )
    await asyncio.gather(winner.play_out(table, claw), loser.play_out(table, choosing("soar")))
    return table
