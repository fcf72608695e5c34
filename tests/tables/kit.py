from tests.support.wire import mover, start_table

CLOCK = {"turn_ms": 10_000, "bank_ms": 0}
BANK = {"turn_ms": 0, "bank_ms": 600_000}
SHORT = {"turn_ms": 2000, "bank_ms": 0}


async def table_of_two(hall, **fields):
    """The player who is to move, the other, and their table."""
    players = [await hall.dial(), await hall.dial()]
    table = await start_table(players, **fields)
    first = await mover(players, table)
    return first, players[players[0] is first], table


def a_move(player, table):
    """The request for a move that is not the default."""
    prompt = player.views[table].prompt
    return {"table": table, "n": prompt["n"], "move": prompt["moves"][-1]}


async def moves_by(hall, table):
    return [entry.get("by") for entry in await hall.journal(table) if entry["kind"] == "move"]


async def kinds(hall, table):
    return [entry["kind"] for entry in await hall.journal(table)]


async def table_from_afar(hall, owner, other, **fields):
    """A table that `owner` runs, with both of its players on `other`."""
    host = await hall.dial(owner)
    table = await host.ask("create", game="dragonheart", seats=2, **fields)
    players = [await hall.dial(other, token=host.token), await hall.dial(other)]
    for player in players:
        await player.ask("join", table=table["table"])
    await host.close()
    await hall.settle()
    assert hall.owner(table["table"]) is owner
    return players, table["table"]


async def times_out_in(hall, table, ms):
    await hall.advance(ms - 1)
    assert await moves_by(hall, table) == []
    await hall.advance(1)
    assert await moves_by(hall, table) == ["clock"]


async def charged(hall, table):
    return sum(entry.get("used", 0) for entry in await hall.journal(table))
