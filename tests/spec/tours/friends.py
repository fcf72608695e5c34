def use(server, dial):
    ada, bo = dial(), dial()
    one = ada.ask("hello", name="Friendly Ada")["user"]["id"]
    other = bo.ask("hello")["user"]["id"]
    bo.ask("find_people", name="friendly")
    bo.ask("find_people", name=f"Guest {other[:4]}")
    ada.ask("friend_request", user=other)
    bo.ask("friend_accept", user=one)
    bo.ask("preferences", challenges="friends", presence="friends")
    ada.ask("online", users=[other])
    ada.ask("follow_friends")
    ada.ask("list_friends")
    ada.ask("head_to_head", user=other)
    ada.ask("friend_remove", user=other)
    ada.ask("follow_friends", follow=False)


async def use_the_sdk(connect):
    ada, bo = await connect(name="Amiable Ada"), await connect()
    assert await bo.friends.find("amiable") == [ada.user]
    assert not await ada.friends.request(bo.user["id"])
    await bo.friends.accept(ada.user["id"])
    feed = await ada.friends.follow()
    assert (await anext(feed))["friends"] == [{"user": bo.user, "online": True}]
    await ada.friends.unfollow()
    assert (await bo.friends.preferences(presence="nobody"))["presence"] == "nobody"
    assert (await ada.friends.head_to_head(bo.user["id"]))["games"] == {}
    assert await ada.api.rating_history(bo.user["id"]) == {}
    await ada.friends.remove(bo.user["id"])
    assert (await bo.friends.get())["friends"] == []


async def repeat(twice, dial):
    ada, bo = await dial(), await dial()
    await twice.same(ada, "find_people", name="nobody at all")
    await twice.same(ada, "friend_request", user=bo.user["id"])
    await twice.same(bo, "friend_accept", user=ada.user["id"])
    await twice.same(ada, "preferences", presence="friends")
    await twice.same(ada, "list_friends")
    await twice.same(ada, "follow_friends")
    await twice.same(ada, "head_to_head", user=bo.user["id"])
    await twice.same(ada, "friend_remove", user=bo.user["id"])
