import pytest

from tests.features.clans.kit import NAME, act, found, history, people, ranked, roles, told
from tests.features.moderation.kit import Operator
from tests.support.accounts import PASSWORD


async def test_a_deleted_or_banned_owner_hands_the_clan_on(hall):
    ada, bo, cy, di = await people(hall, 4, register=True)
    clan = await found(ada, bo, cy, di)
    await ada.ask("clan_chat", clan=clan, text="Farewell")
    await act(ada, "clan_set_role", clan, di, role="officer")
    await Operator(hall).post("ban-user", di.user["id"])
    await ada.send("delete_account", password=PASSWORD)
    await ada.closed()
    assert await roles(hall, clan) == ranked(owner=[bo], member=[cy, di])
    assert await history(bo, clan) == []
    await Operator(hall).post("ban-user", bo.user["id"])
    assert await roles(hall, clan) == ranked(owner=[cy], member=[bo, di])


async def test_a_guest_who_expires_hands_the_clan_on(hall):
    (guest,), (bo,) = await people(hall, 1), await people(hall, 1, register=True)
    clan = await found(guest, bo)
    await guest.close()
    await hall.advance(hall.settings.guest_ms + 1)
    await hall.tick(2)
    assert await roles(hall, clan) == ranked(owner=[bo])


@pytest.mark.parametrize("account", ["free", "asking", "member", "elsewhere", "banned"])
async def test_an_owner_who_signs_in_keeps_the_clan_if_the_account_can_be_in_it(hall, account):
    guest, bo = await people(hall, 2)
    (heir,) = await people(hall, 1, register=True)
    clan = await found(guest, bo, *[heir] * (account == "member"), open=False)
    if account == "asking":
        await heir.ask("clan_join", clan=clan)
    elif account == "elsewhere":
        await found(heir, name="Embers")
    elif account == "banned":
        await act(guest, "clan_ban", clan, heir)
    await heir.ask("carry_over", token=guest.token)
    if account in ("elsewhere", "banned"):
        assert await roles(hall, clan) == ranked(owner=[bo])
        assert f"you left {NAME}" in (await told(heir))[0]
    else:
        assert await roles(hall, clan) == ranked(owner=[heir], member=[bo])
        assert (await heir.ask("my_clan"))["clan"]["size"] == 2
        assert (await heir.ask("clan", clan=clan))["requests"] == []


async def test_a_ban_and_a_request_follow_a_guest_but_no_ban_deposes_a_leader(hall):
    ada, bo, cy = await people(hall, 3, register=True)
    adas, bos, cys = await people(hall, 3)
    clan = await found(ada, bo, open=False)
    for guest in (adas, bos):
        await act(ada, "clan_ban", clan, guest)
    await cys.ask("clan_join", clan=clan)
    for heir, guest in ((ada, adas), (bo, bos), (cy, cys)):
        await heir.ask("carry_over", token=guest.token)
    assert await told(ada, "clan_request") == [f"{cy.user['name']} asks to join {NAME}."]
    await act(ada, "clan_answer", clan, cys, accept=True)
    assert await told(ada, "clan_request") == []
    assert await roles(hall, clan) == ranked(owner=[ada], member=[cy])
    assert [ban["user"] for ban in (await ada.ask("clan", clan=clan))["bans"]] == [bo.user]
