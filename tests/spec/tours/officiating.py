TABLE = {"game": "dragonheart", "seats": 2, "sit": False}


def use(server, dial):
    organiser, *players = (dial() for _ in range(3))
    for each in (organiser, *players):
        each.ask("hello")
    table = organiser.ask("create", **TABLE)["table"]
    for player in players:
        player.ask("join", table=table)
    organiser.ask("watch", table=table)
    organiser.ask("table_role", table=table)
    organiser.ask("pause", table=table)
    organiser.ask("chat", table=table, text="One moment, please", room="players")
    players[0].hear("chat")
    organiser.ask("chat_history", table=table, room="players")
    organiser.ask("end_table", table=table)


async def use_the_sdk(connect):
    organiser, player = await connect(), await connect()
    table = await organiser.create("dragonheart", 2, sit=False)
    await (await player.join(table.id)).chat("Who else is coming?")
    assert await table.role() == {"organiser": True, "heard": True}
    assert [line["text"] for line in await table.chat_log.caught_up()] == ["Who else is coming?"]
    await table.end_table()
    await table.until(lambda table: table.over)


async def repeat(twice, dial):
    organiser = await dial()
    table = (await organiser.ask("create", **TABLE))["table"]
    await twice.same(organiser, "table_role", table=table)
    await twice.same(organiser, "end_table", table=table)
