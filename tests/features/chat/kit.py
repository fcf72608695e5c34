"""Short ways to talk at a table, and to see what someone has been told."""

from tests.support.wire import start_table

HYDRA = {"game": "hero-realms", "options": {"format": "hydra"}}
"""Seats 0 and 1 play against 2 and 3."""


async def duel(hall, **fields):
    """Two players at a running table, and its id."""
    players = [await hall.dial(name="Ada"), await hall.dial(name="Bo")]
    return *players, await start_table(players, **fields)


async def watcher(hall, table, node=None, **hello):
    wire = await hall.dial(node, **hello)
    await wire.ask("watch", table=table)
    return wire


async def say(wire, table, text, **fields):
    return (await wire.ask("chat", table=table, text=text, **fields))["line"]


def texts(lines):
    return [line["text"] for line in lines]


def heard(wire):
    return texts(wire.pushes("chat"))


async def history(wire, table):
    return texts((await wire.ask("chat_history", table=table))["lines"])
