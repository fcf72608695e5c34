from tests.support.wire import start_table

GAME, LEFT = "reign-of-dragoness", {"short": "pass"}


def use(server, dial):
    ada = dial()
    ada.ask("hello")
    table = ada.ask("create", game=GAME, seats=2)["table"]
    ada.ask("add_bot", table=table)
    ada.ask("standing", table=table)
    ada.ask("set_standing", table=table, answers=LEFT, since=1)
    ada.ask("watch", table=table)
    ada.ask("resign", table=table)


async def use_the_sdk(connect):
    table = await (await connect()).create(GAME, seats=2)
    await table.add_bot()
    assert "short" in [question["id"] for question in await table.standing_questions()]
    await table.set_standing(LEFT)
    assert table.standing == LEFT
    await table.set_standing({"short": None})
    assert table.standing == {}
    await table.resign()


async def repeat(twice, dial):
    ada = await dial()
    table = await start_table([ada, await dial()], GAME)
    await twice.same(ada, "set_standing", table=table, answers=LEFT, since=1)
    await twice.same(ada, "standing", table=table)
