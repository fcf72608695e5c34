def use(server, dial):
    ada, cass = dial(), dial()
    ada.ask("hello")
    caster = cass.ask("hello")["user"]["id"]
    table = ada.ask("create", game="dragonheart", seats=2, casters=[caster])["table"]
    cass.ask("watch", table=table, view="open")
    ada.ask("add_bot", table=table)
    cass.until(table, lambda it: "shown_at" in it["public"])
    ada.ask("resign", table=table)


async def use_the_sdk(connect):
    ada, cass = await connect(), await connect()
    table = await ada.create("dragonheart", casters=[cass.user["id"]])
    assert (await cass.watch(table.id, view="open")).hands == {}
    assert (await cass.api.frames(table.id, "open"))["snapshot"]["private"] == {}
    await table.resign()
