from tests.support.wire import start_table

GAME, DAILY = "dragonheart", {"turn_ms": 86_400_000, "bank_ms": 0}


def use(server, dial):
    ada, bo = dial(), dial()
    ada.ask("hello")
    bo.ask("hello")
    table = ada.ask("create", game=GAME, seats=2, clock=DAILY)["table"]
    bo.ask("join", table=table)
    bo.ask("my_tables")
    bo.ask("recap", table=table)
    bo.ask("unwatch", table=table)
    ada.ask("resign", table=table)


async def use_the_sdk(connect):
    table = await (await connect()).create(GAME, seats=2)
    await table.add_bot()
    await table.resign()
    assert (await table.recap())[-1]["kind"] == "table.ended"


async def repeat(twice, dial):
    ada = await dial()
    await twice.same(ada, "recap", table=await start_table([ada, await dial()], clock=DAILY))
