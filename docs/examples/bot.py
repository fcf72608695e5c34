import asyncio
import random
import sys

from wyrmhall_client import connect


def choose(turn):  # turn.seat, turn.public, turn.private, turn.moves
    return random.choice(turn.moves)


async def main(address, game, seats=2):
    async with connect(address, name="Dicey") as client:
        ticket = await client.queue(game, int(seats), allow_bots=True, fill_after_ms=3000)
        table = await ticket
        print(await table.play(choose))


asyncio.run(main(*sys.argv[1:]))  # python bot.py localhost:8000 dragonheart
