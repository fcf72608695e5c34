def use(server, dial):
    ada, bo = dial(), dial()
    ada.ask("hello")
    guest = bo.ask("hello")["user"]["id"]
    ada.ask("create", game="dragonheart", seats=2, reserved={"1": guest})
    bo.hear("inbox_item")
    ids = [item["id"] for item in bo.ask("inbox")["items"]]
    bo.ask("inbox_mark_read", ids=ids)
    bo.hear("inbox_read")
    bo.ask("inbox_dismiss", ids=ids)
    bo.hear("inbox_removed")


async def use_the_sdk(connect):
    ada, bo = await connect(), await connect()
    pushes = bo.pushes("inbox_item", "inbox_read", "inbox_removed")
    await ada.create("dragonheart", reserved={1: bo.user["id"]})
    await anext(pushes)
    ids = [item["id"] for item in await bo.inbox.items()]
    for change in (bo.inbox.mark_read, bo.inbox.dismiss):
        await change(ids)
        assert (await anext(pushes))["ids"] == ids


async def repeat(twice, dial):
    ada, bo = await dial(), await dial()
    await ada.ask("create", game="dragonheart", seats=2, reserved={"1": bo.user["id"]})
    (item,) = (await twice.same(bo, "inbox"))["items"]
    await twice.same(bo, "inbox_mark_read", ids=[item["id"]])
    await twice.same(bo, "inbox_dismiss", ids=[item["id"]])
