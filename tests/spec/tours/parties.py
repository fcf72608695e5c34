SLOW = {"game": "dragons-breath", "seats": 4, "days": 7}


def use(server, dial):
    ada, bo = dial(), dial()
    ada.ask("hello")
    friend = bo.ask("hello")["user"]["id"]
    bo.ask("party_decline", party=ada.ask("party_invite", user=friend)["party"])
    bo.ask("party_join", party=ada.ask("party_invite", user=friend)["party"])
    ada.hear("party_changed")
    ada.ask("party")

    ada.ask("queue", game="dragonheart", seats=2, keep=True)
    bo.hear("matched")
    ada.ask("unqueue_slow", ticket=ada.ask("queue_slow", **SLOW)["ticket"]["id"])
    bo.hear("slow_tickets_changed")
    ada.ask("queue_slow", **SLOW)
    bo.ask("slow_tickets")
    ada.ask("queue_slow", game="dragonheart", seats=2, days=1)
    ada.hear("inbox_item")
    ada.ask("party_remove", user=friend)
    ada.ask("party_leave")


async def use_the_sdk(connect):
    ada, bo = await connect(), await connect()
    changes = bo.pushes("party_changed"), bo.pushes("slow_tickets_changed")
    await bo.party.decline(await ada.party.invite(bo.user["id"]))
    await bo.party.join(await ada.party.invite(bo.user["id"]))
    assert (await bo.party.get())["leader"] == ada.user["id"]

    table = await (await ada.queue("dragonheart"))
    assert (await bo.party.next_table()).id == table.id
    ticket = (await ada.slow_queue.enter(**SLOW))["ticket"]
    assert await bo.slow_queue.tickets() == [ticket]
    assert await bo.slow_queue.cancel(ticket["id"]) is None
    for feed in changes:
        await anext(feed)
    await ada.party.remove(bo.user["id"])
    await ada.party.leave()


async def repeat(twice, dial):
    ada, bo = await dial(), await dial()
    await twice.same(bo, "party_decline", **await ada.ask("party_invite", user=bo.user["id"]))
    await twice.same(bo, "party_join", **await twice.same(ada, "party_invite", user=bo.user["id"]))
    await twice.same(bo, "party")
    ticket = (await twice.same(ada, "queue_slow", **SLOW, key="once"))["ticket"]
    assert await twice.same(bo, "slow_tickets") == {"tickets": [ticket]}
    await twice.same(ada, "unqueue_slow", ticket=ticket["id"])
    await twice.same(ada, "party_remove", user=bo.user["id"])
    await twice.same(ada, "party_leave")
