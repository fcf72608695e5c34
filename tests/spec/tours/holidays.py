def use(server, dial):
    ada = dial()
    ada.ask("hello")
    clock = {"turn_ms": 86_400_000, "bank_ms": 0}
    table = ada.ask("create", game="dragonheart", seats=2, clock=clock)["table"]
    ada.ask("add_bot", table=table)
    ada.ask("start_holiday", days=2)
    ada.hear("holiday")
    ada.until(table, lambda it: "holidays" in it["public"]["clocks"])
    ada.ask("end_holiday")
    ada.ask("get_holiday")
    ada.ask("resign", table=table)


async def use_the_sdk(connect):
    ada = await connect()
    changes = ada.pushes("holiday")
    assert (await ada.holidays.start(2))["until"] == (await anext(changes))["until"]
    assert await ada.holidays.end() == await ada.holidays.get()


async def repeat(twice, dial):
    ada = await dial()
    await twice.same(ada, "start_holiday", days=2)
    await twice.same(ada, "end_holiday")
    await twice.same(ada, "get_holiday")
