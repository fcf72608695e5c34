from sqlalchemy import update

from tests.support.wire import mover, start_table
from wyrmhall.users.directory import users


async def change_user(hall, wire, event=None, **columns):
    """Change a user's row and publish the event, as accounts and moderation do."""
    node = hall.nodes[0]

    def job(connection):
        connection.execute(update(users).where(users.c.id == wire.user["id"]).values(**columns))
        return node.events.publish(connection, event(wire.user["id"])) if event else []

    await node.events.deliver(await node.store.write(job))
    await hall.settle()


async def member(hall, name, node=None):
    """A registered user, without the cost of hashing a password."""
    guest = await hall.dial(node, name=name)
    await change_user(hall, guest, owned_name=name.lower())
    await guest.close()
    return await hall.dial(node, token=guest.token)


async def rated_pair(hall, moves=0, **fields):
    """The player who is to move after so many moves, the other, and their table."""
    players = [await member(hall, "Ada"), await member(hall, "Bo")]
    table = await start_table(players, rated=True, **fields)
    for _ in range(moves):
        await (await mover(players, table)).move(table)
    first = await mover(players, table)
    return first, players[players[0] is first], table


async def wait(hall, ms):
    """Let everyone's comings and goings be noticed, and then let `ms` more pass."""
    for _ in range(2):
        await hall.advance(1_000)
    await hall.advance(ms)
