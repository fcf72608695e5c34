import asyncio
import random
import secrets

PASSWORD = "a long enough password"


def any_move(turn):
    return random.choice(turn.moves)


def unique(name):
    return f"{name}{secrets.token_hex(3)}"


async def dealt(first, second, game="dragonheart", **settings):
    """Two clients' views of one running table, the one with the first decision first."""
    made = await first.create(game, **settings)
    tables = [made, await second.join(made.link)]
    for table in tables:
        await table.until(lambda table: table.public["status"] == "playing")
    return sorted(tables, key=lambda table: table.prompt is None)


async def play_out(*tables):
    return await asyncio.gather(*(table.play(any_move) for table in tables))


def state(table):
    return table.seq, table.seat, table.public, table.private, table.prompt
