"""What blocks, bans, deleted accounts, signing in and the limits mean for a challenge."""

from dataclasses import replace

import pytest

from tests.features.challenges.kit import challenge, ending, fields, inbox, listed, news, people
from tests.features.moderation.kit import TOKEN, Operator, bot_of, register, stored
from wyrmhall.features.challenges import limits

THREE = {"game": "dragons-breath", "seats": 3}


@pytest.mark.parametrize("blocker", ["challenger", "invitee"])
async def test_a_block_ends_it_and_looks_like_a_decline(hall, blocker):
    ada, bo = await people(hall)
    table = await challenge(ada, bo)
    one, other = (ada, bo) if blocker == "challenger" else (bo, ada)
    await one.ask("block", user=other.user["id"])
    assert await ending(hall, table) == ("cancelled" if one is ada else "declined")
    declined = [] if one is ada else [f"{bo.user['name']} declined your challenge to Dragonheart."]
    assert [item["text"] for item in await inbox(hall, ada)] == declined
    assert await news(hall, bo) == await listed(bo) == []
    assert (await ada.refusal("challenge", **fields(bo))).code == "forbidden"


async def test_accept_obeys_the_guards_of_join(hall):
    hall.settings = replace(hall.settings, tables_per_user=1)
    ada, bo, cy = await people(hall, 3)
    table = await challenge(ada, bo, others=[cy.user["id"]], **THREE)
    await bo.ask("block", user=cy.user["id"])
    own = (await bo.ask("create", game="dragonheart", seats=2))["table"]
    assert (await bo.refusal("accept", challenge=table)).code == "rate_limited"
    await bo.ask("resign", table=own)
    await bo.ask("accept", challenge=table)
    assert (await cy.refusal("accept", challenge=table)).code == "forbidden"
    assert (await ada.refusal("challenge", **fields(cy))).code == "rate_limited"


@pytest.mark.parametrize("who", [0, 1])
@pytest.mark.parametrize("how", ["ban", "delete"])
async def test_it_ends_with_either_account(hall, who, how):
    await hall.start(admin_token=TOKEN)
    both = [await hall.dial(), await hall.dial()]
    table = await challenge(*both)
    gone, left = both[who], both[1 - who]
    if how == "ban":
        await Operator(hall).post("ban-user", gone.user["id"])
    else:
        await gone.send("delete_account")
        await gone.closed()
    assert await ending(hall, table)
    assert await news(hall, left) == ["challenge_ended"] * who
    assert await stored(hall, "challenges", "challenge_invitees") == "[[], []]"
    assert (await left.refusal("challenge", **fields(gone))).code in ("forbidden", "not_found")


@pytest.mark.parametrize("who", [0, 1])
async def test_it_follows_a_guest_who_signs_in(hall, who):
    both = await people(hall)
    table = await challenge(*both)
    heir = await register(hall, "Heir")
    await heir.ask("carry_over", token=both[who].token)
    both[who] = heir
    assert await both[1].ask("accept", challenge=table) == {"table": table, "seat": 1}
    assert both[1].views[table].public["seats"][str(who)]["user"] == heir.user["id"]
    assert await news(hall, both[0]) == ["challenge_accepted"]


@pytest.mark.parametrize("guest_sends", [False, True])
async def test_nobody_is_left_challenged_by_themselves(hall, guest_sends):
    guest, heir = await hall.dial(), await register(hall, "Heir")
    table = await (challenge(guest, heir) if guest_sends else challenge(heir, guest))
    await heir.ask("carry_over", token=guest.token)
    assert (await inbox(hall, heir), await listed(heir)) == ([], [])
    assert await ending(hall, table) == "cancelled"


async def test_one_person_is_asked_only_so_often_and_a_bot_account_more(hall):
    ada, bo = await register(hall, "Ada"), await register(hall, "Bo")
    bot = await bot_of(hall, bo, "Bobot")
    sent = [await challenge(ada, bo, user="bo") for _ in range(limits.UNANSWERED_FROM_ONE)]
    assert "unanswered" in (await ada.refusal("challenge", **fields(bo))).message
    for table in sent:
        await ada.ask("withdraw", challenge=table)
    for other, times in ((bo, limits.TO_ONE_PERSON_PER_HOUR - len(sent)), (bot, 11)):
        for _ in range(times):
            await other.ask("decline", challenge=await challenge(ada, other))
            await hall.tick()
    assert "in an hour" in (await ada.refusal("challenge", **fields(bo))).message


async def test_a_crowd_cannot_bury_someone(hall, monkeypatch):
    monkeypatch.setattr(limits, "UNANSWERED_IN_ALL", 2)
    ada, bo, cy, di = await people(hall, 4)
    for sender in (bo, cy):
        await challenge(sender, ada)
    assert "to answer already" in (await di.refusal("challenge", **fields(ada))).message
