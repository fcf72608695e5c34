GAME = {"game": "dragonheart", "seats": 2}


def use(server, dial):
    ada, bo = dial(), dial()
    ada.ask("hello")
    other = bo.ask("hello")["user"]["id"]
    first, second, third = (ada.ask("challenge", user=other, **GAME)["challenge"] for _ in range(3))
    bo.hear("challenge_changed")
    bo.ask("list_challenges")
    assert bo.ask("list_teams", **GAME)["teams"] == [[0], [1]]
    bo.ask("decline", challenge=first, reason="later")
    ada.ask("withdraw", challenge=second)
    ada.ask("ready", table=third)
    bo.ask("accept", challenge=third)
    bo.ask("ready", table=third)
    bo.ask("resign", table=third)


async def use_the_sdk(connect):
    ada, bo = await connect(), await connect()
    first, second, third = [await ada.challenges.send(bo.user["id"], **GAME) for _ in range(3)]
    assert len(await bo.challenges.incoming()) == 3
    await bo.challenges.teams(**GAME)
    await bo.challenges.decline(first.id, "later")
    await ada.challenges.withdraw(second.id)
    await (await bo.challenges.accept(third.id)).resign()


async def repeat(twice, dial):
    ada, bo = await dial(), await dial()
    first, second, third = [
        (await twice.same(ada, "challenge", user=bo.user["id"], key=key, **GAME))["challenge"]
        for key in "abc"
    ]
    await twice.same(bo, "list_challenges")
    await twice.same(bo, "list_teams", **GAME)
    await twice.same(bo, "decline", challenge=first)
    await twice.both(ada, "withdraw", challenge=second)
    await twice.same(bo, "accept", challenge=third)
