import secrets


def fresh():
    return f"Clan {secrets.token_hex(4)}"


def use(server, dial):
    ada, bo = dial(), dial()
    ada.ask("hello")
    other = bo.ask("hello")["user"]["id"]
    clan = ada.ask("clan_create", name=fresh(), description="Tuesdays", open=False)["clan"]
    bo.ask("clan_join", clan=clan, message="It is Bo")
    bo.ask("my_clan")
    ada.ask("clan", clan=clan)
    ada.ask("clan_answer", clan=clan, user=other, accept=True)
    bo.hear("clan_changed")
    line = ada.ask("clan_chat", clan=clan, text="Welcome", key="one")["line"]["id"]
    bo.hear("clan_chat")
    bo.ask("clan_chat_history", clan=clan)
    bo.ask("clan_report", clan=clan, line=line, reason="spam")
    ada.ask("clan_chat_delete", clan=clan, line=line)
    bo.hear("clan_chat_deleted")
    ada.ask("clan_set_role", clan=clan, user=other, role="officer")
    ada.ask("clan_edit", clan=clan, name=fresh(), open=True)
    ada.ask("clan_remove", clan=clan, user=other)
    ada.ask("clan_ban", clan=clan, user=other)
    ada.ask("clan", clan=clan)
    bo.ask("clan_leave", clan=clan)
    ada.ask("clan_close", clan=clan)


async def use_the_sdk(connect):
    ada, bo = await connect(), await connect()
    other, name = bo.user["id"], fresh()
    changes, chat = bo.clans.changes(), bo.clans.chat()
    clan = await ada.clans.create(name, open=False)
    assert await bo.clans.join(clan, "It is Bo") == "requested"
    await ada.clans.answer(clan, other, True)
    assert (await anext(changes))["clan"] == clan
    assert (await bo.clans.get(clan))["you"] == (await bo.clans.mine())["role"] == "member"
    assert (await bo.api.clans(name))["clans"] == [(await bo.api.clan_of(other))["clan"]]
    assert (await bo.api.clan(clan))["size"] == 2

    line = await ada.clans.say(clan, "Welcome")
    assert (await bo.clans.history(clan))["lines"] == [line] == [await anext(chat)]
    await bo.clans.report(clan, "spam", line=line["id"])
    await ada.clans.delete_line(clan, line["id"])
    assert (await anext(chat))["line"] == line["id"]

    await ada.clans.set_role(clan, other, "officer")
    await ada.clans.edit(clan, open=True)
    await ada.clans.remove(clan, other)
    await ada.clans.ban(clan, other)
    await bo.clans.leave(clan)
    await ada.clans.close(clan)


async def repeat(twice, dial):
    ada, bo = await dial(), await dial()
    other = bo.user["id"]
    at = await twice.same(ada, "clan_create", name=fresh(), open=False)
    await twice.same(bo, "clan_join", **at)
    await twice.same(bo, "my_clan")
    await twice.same(ada, "clan_answer", **at, user=other, accept=True)
    line = (await twice.same(ada, "clan_chat", **at, text="Welcome", key="once"))["line"]
    assert await twice.same(bo, "clan_chat_history", **at) == {"lines": [line]}
    await twice.same(bo, "clan_report", **at, line=line["id"], reason="spam")
    await twice.same(ada, "clan_chat_delete", **at, line=line["id"])
    await twice.same(ada, "clan_edit", **at, name=fresh(), open=True)
    await twice.same(ada, "clan_set_role", **at, user=other, role="owner")
    await twice.same(bo, "clan_remove", **at, user=ada.user["id"])
    await twice.same(bo, "clan_ban", **at, user=ada.user["id"])
    await twice.same(ada, "clan_leave", **at)
    await twice.same(ada, "clan", **at)
    await twice.same(bo, "clan_close", **at)
