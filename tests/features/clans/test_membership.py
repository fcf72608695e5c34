from tests.features.clans.kit import NAME, act, found, people, ranked, refused, roles, told
from tests.features.moderation.kit import bot_of
from wyrmhall.features.clans import applications, offices, roster
from wyrmhall.store.events import EventHandler
from wyrmhall.users.clans import ClanClosed, ClanLeft


async def test_a_request_reaches_every_leader_and_is_withdrawn_from_all_when_one_answers(hall):
    ada, bo, cy, di = await people(hall, 4)
    clan = await found(ada, bo, cy, open=False)
    await act(ada, "clan_set_role", clan, bo, role="officer")
    assert (await di.ask("clan_join", clan=clan, message="It's\nme"))["status"] == "requested"
    await act(ada, "clan_set_role", clan, cy, role="officer")
    await act(ada, "clan_set_role", clan, bo, role="member")
    asks = [f"{di.user['name']} asks to join {NAME}."]
    assert [await told(each, "clan_request") for each in (ada, bo, cy)] == [asks, [], asks]
    assert (await cy.ask("clan", clan=clan))["requests"][0]["message"] == "It's me"
    assert await refused(bo, "clan_answer", clan, di, accept=True) == "forbidden"

    await act(cy, "clan_answer", clan, di, accept=False)
    assert await told(ada, "clan_request") == []
    assert await refused(ada, "clan_answer", clan, di, accept=True) == "not_found"
    assert await told(di) == [f"Your request to join {NAME} was declined."]


async def test_a_request_ends_when_it_is_stale_or_its_user_joins_another_clan(hall):
    ada, bo, cy, di = await people(hall, 4)
    clan, other = await found(ada, open=False), await found(bo, name="Embers")
    for wire in (cy, di):
        await wire.ask("clan_join", clan=clan)
    await cy.ask("clan_join", clan=other)
    assert await refused(ada, "clan_answer", clan, cy, accept=True) == "not_found"
    assert "leave it first" in str(await cy.refusal("clan_join", clan=clan))
    await hall.advance(applications.KEPT_MS)
    await hall.tick(2)
    assert await told(ada, "clan_request") == []
    assert "Nobody answered" in (await told(di))[0]
    assert "requested" not in await di.ask("my_clan")


async def test_each_limit_refuses_and_opening_admits_as_many_as_fit(hall, monkeypatch):
    for module, name in ((applications, "REQUESTS"), (offices, "OFFICERS"), (offices, "BANS")):
        monkeypatch.setattr(module, f"MAX_{name}", 1)
    monkeypatch.setattr(roster, "MAX_MEMBERS", 3)
    ada, bo, cy, di, ed = await people(hall, 5)
    clan = await found(ada, bo, open=False)
    await cy.ask("clan_join", clan=clan)
    assert (await di.refusal("clan_join", clan=clan)).code == "rate_limited"
    await ada.ask("clan_edit", clan=clan, open=True)
    assert await roles(hall, clan) == ranked(owner=[ada], member=[bo, cy])
    assert (await di.refusal("clan_join", clan=clan)).code == "rate_limited"
    await act(ada, "clan_set_role", clan, bo, role="officer")
    assert await refused(ada, "clan_set_role", clan, cy, role="officer") == "rate_limited"
    await act(ada, "clan_ban", clan, di)
    assert await refused(ada, "clan_ban", clan, ed) == "rate_limited"


async def test_someone_who_is_declined_cannot_go_on_asking(hall):
    ada, bo = await people(hall, 2)
    clan = await found(ada, open=False)
    for _ in range(3):
        await bo.ask("clan_join", clan=clan)
        await act(ada, "clan_answer", clan, bo, accept=False)
    assert (await bo.refusal("clan_join", clan=clan)).code == "rate_limited"


async def test_nobody_acts_on_an_equal_or_from_outside(hall):
    ada, bo, cy, di, rival = await people(hall, 5)
    clan = await found(ada, bo, cy, di)
    other = await found(rival, name="Embers")
    for officer in (bo, cy):
        await act(ada, "clan_set_role", clan, officer, role="officer")
    for by, whom in ((bo, ada), (bo, cy), (di, bo), (rival, di)):
        for kind in ("clan_remove", "clan_ban"):
            assert await refused(by, kind, clan, whom) == "forbidden"
    for by, whom, role in ((bo, bo, "owner"), (bo, cy, "member"), (ada, ada, "member")):
        assert await refused(by, "clan_set_role", clan, whom, role=role) == "forbidden"
    assert await refused(rival, "clan_set_role", other, ada, role="member") == "not_found"
    await act(rival, "clan_remove", other, di)
    for kind in ("clan_edit", "clan_close"):
        assert (await bo.refusal(kind, clan=clan)).code == "forbidden"
    await act(cy, "clan_set_role", clan, cy, role="member")
    assert await roles(hall, clan) == ranked(owner=[ada], officer=[bo], member=[cy, di])


async def test_a_ban_reaches_someone_who_has_left_and_all_their_bots_until_it_is_lifted(hall):
    ada, bo = await people(hall, 2, register=True)
    bot = await bot_of(hall, bo, "Clockwork")
    clan = await found(ada, bo, bot)
    await bo.ask("clan_leave", clan=clan)
    await ada.ask("clan_ban", clan=clan, user=f" {bo.user['name'].upper()}")
    assert await roles(hall, clan) == ranked(owner=[ada])
    assert await told(bo) == []
    for wire in (bo, bot, await bot_of(hall, bo, "Latecomer")):
        assert "banned" in str(await wire.refusal("clan_join", clan=clan))
    assert [ban["user"] for ban in (await ada.ask("clan", clan=clan))["bans"]] == [bo.user]
    await act(ada, "clan_ban", clan, bo, banned=False)
    await bot.ask("clan_join", clan=clan)


async def test_an_owner_who_leaves_hands_it_on_and_the_last_person_out_closes_it(hall):
    ada, bo, cy, di, ed = await people(hall, 5, register=True)
    heard = []

    async def hear(event):
        heard.append(event)

    for node in hall.nodes:
        for event in (ClanLeft, ClanClosed):
            node.events.subscribe(EventHandler(event.__name__, event, hear))
    bot = await bot_of(hall, ed, "Clockwork")
    clan = await found(ada, bot, bo, cy, di, ed)
    await act(ada, "clan_set_role", clan, di, role="officer")
    assert (await ada.refusal("clan_leave", clan=clan, successor="Clockwork")).code == "forbidden"
    await ada.ask("clan_leave", clan=clan, successor=ed.user["name"])
    for leaver, heir in ((ed, di), (di, bo), (bo, cy)):
        await leaver.ask("clan_leave", clan=clan)
        assert (await roles(hall, clan))[heir.user["id"]] == "owner"
    assert await told(cy) == [f"You are now the owner of {NAME}."]
    await cy.ask("clan_leave", clan=clan)
    assert await roles(hall, clan) is None
    left = [ClanLeft(clan, wire.user["id"]) for wire in (ada, ed, di, bo, cy)]
    closed = ClanClosed(clan, [bot.user["id"]], leavers=[cy.user["id"]])
    assert sorted(map(str, heard)) == sorted(map(str, [*left, closed]))
    await found(ada)
