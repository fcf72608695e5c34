from tests.support.wire import mover, start_table

DAY_MS = 86_400_000
SLOW = {"turn_ms": DAY_MS, "bank_ms": 0}
LIVE = {"turn_ms": 20_000, "bank_ms": 0}
GAME = "reign-of-dragoness"


async def leader_and_follower(players, clock=SLOW, **fields):
    """The player who is to open the first pile, the other, and their table."""
    table = await start_table(players, GAME, clock=clock, **fields)
    leader = await mover(players, table)
    return leader, players[players[0] is leader], table


async def pair(hall, clock=SLOW, **fields):
    return await leader_and_follower([await hall.dial(), await hall.dial()], clock, **fields)


async def leave(player, table, **answers):
    """Returns all the answers that the player then has."""
    request = {
        "since": player.views[table].seq,
        "answers": {question: answer for question, answer in answers.items() if answer},
        "withdraw": [question for question, answer in answers.items() if not answer],
    }
    return (await player.ask("set_standing", table=table, **request))["answers"]


async def moves_by(hall, table):
    await hall.settle()
    return [entry.get("by") for entry in await hall.journal(table) if entry["kind"] == "move"]


def kinds(events):
    return [event["kind"] for event in events]
