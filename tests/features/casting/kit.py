from tests.features.privacy.kit import member
from tests.support.wire import mover, start_table

DELAY_MS = 60_000


async def cast_table(hall, node=None, game="dragonheart", **fields):
    """Two players, their running table, and its caster, who is on `node` and not yet watching."""
    players = [await hall.dial(name="Ada"), await hall.dial(name="Bo")]
    caster = await member(hall, "Cass", node)
    return players, await start_table(players, game, casters=["Cass"], **fields), caster


def hands(players, table):
    return {str(each.views[table].seat): each.views[table].private for each in players}


async def play(players, table, moves=1):
    """Returns the hands after those moves."""
    for _ in range(moves):
        _, stored = await (await mover(players, table)).move(table)
        for player in players:
            await player.view(table, lambda view, seq=stored["seq"]: view.seq >= seq)
    return hands(players, table)


async def carry(hall, heir, guest):
    await heir.ask("carry_over", token=guest.token)
    await hall.settle()
