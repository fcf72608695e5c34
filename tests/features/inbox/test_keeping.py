"""Which items an inbox keeps."""

from sqlalchemy import func, select

from tests.features.inbox.kit import arrived, listed, removed, send
from tests.features.moderation.kit import TOKEN, Operator, bot_of, register
from wyrmhall.users.inbox_rows import KEPT_MS, MOST, items


async def stored(hall):
    return await hall.nodes[0].store.fetch_value(select(func.count()).select_from(items))


async def test_a_flood_pushes_out_only_its_senders_items_of_that_kind(hall):
    ada, friend, pest = [await hall.dial() for _ in range(3)]
    await send(hall, ada, "turn", kind="your_turn")
    await send(hall, ada, "challenge", kind="challenge", sender=pest)
    await send(hall, ada, "kept", "dismissed", kind="rematch", sender=friend)
    await ada.ask("inbox_dismiss", ids=["dismissed"])
    flood = [str(number) for number in range(MOST["rematch"] + 3)]
    await send(hall, ada, *flood, kind="rematch", sender=pest)
    assert await listed(ada) == [*reversed(flood[4:]), "kept", "challenge", "turn"]
    assert await stored(hall) == MOST["rematch"] + 2
    assert set(removed(ada)) == {"dismissed", *flood[:4]}


async def test_items_expire_and_age_out(hall):
    ada = await hall.dial(await hall.start(ping_ms=10 * KEPT_MS))
    await send(hall, ada, "old")
    await send(hall, ada, "turn", kind="your_turn")
    await send(hall, ada, "brief", "again", expires_at=hall.clock.now() + 1000)
    await hall.advance(1000)
    await send(hall, ada, "again")
    assert await listed(ada) == ["again", "turn", "old"]
    await hall.advance(hall.settings.cleanup_ms)
    assert (set(removed(ada)), await stored(hall)) == ({"brief"}, 3)
    await hall.advance(KEPT_MS)
    assert (await listed(ada), await stored(hall)) == (["turn"], 1)


async def test_a_guest_brings_their_items_and_those_that_they_sent(hall):
    account, guest, bo = await register(hall, "Ada"), await hall.dial(), await hall.dial()
    await send(hall, account, "own")
    await send(hall, account, "from myself", sender=guest)
    await send(hall, guest, "own", "brought")
    await send(hall, bo, "sent", sender=guest)
    await account.ask("inbox")
    await account.ask("carry_over", token=guest.token)
    await send(hall, guest, "late")
    assert sorted(await listed(account)) == ["brought", "late", "own"]
    assert sorted(arrived(account)) == ["brought", "from myself", "late", "own"]
    assert await listed(bo, "text") == ["Ada waves."]


async def test_a_deleted_account_leaves_no_item_and_gets_none(hall):
    ada, bo = [await hall.dial() for _ in range(2)]
    await send(hall, ada, "a", sender=bo)
    await send(hall, bo, "b", sender=ada)
    await ada.ask("inbox")
    await bo.send("delete_account")
    await bo.closed()
    await send(hall, bo, "late")
    await hall.advance(hall.settings.cleanup_ms)
    assert (await stored(hall), removed(ada)) == (0, ["a"])


async def test_a_block_clears_what_its_two_sides_should_not_see(hall):
    ada, bo = await register(hall, "Ada"), await register(hall, "Bo")
    bot, cy = await bot_of(hall, bo, "Owl"), await hall.dial()
    for to, sender in ((ada, bo), (bo, ada)):
        await send(hall, to, "invitation", kind="party_invite", sender=sender)
        await send(hall, to, "news", kind="challenge_ended", sender=sender)
        await send(hall, to, "turn", kind="your_turn", sender=sender)
    await send(hall, ada, "bot", sender=bot)
    await send(hall, ada, "another", sender=cy)
    await ada.ask("block", user="Bo")
    await send(hall, ada, "late", sender=bo)
    assert (await listed(ada), await listed(bo)) == (["another", "turn"], ["turn", "news"])
    assert "late" not in arrived(ada)


async def test_a_ban_takes_back_invitations(hall):
    ada = await hall.dial(await hall.start(admin_token=TOKEN))
    troll = await hall.dial()
    await send(hall, ada, "invitation", kind="reserved_seat", sender=troll)
    await send(hall, ada, "result", kind="game_over", sender=troll)
    await Operator(hall).post("ban-user", troll.user["id"], reason="Rude")
    assert await listed(ada) == ["result"]
