"""Which items an inbox keeps."""

from sqlalchemy import func, select

from tests.features.inbox.kit import arrived, listed, removed, send
from wyrmhall.users.inbox_rows import KEPT_MS, MOST, items

PASSWORD = "a long enough secret"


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
    account, guest, bo = [await hall.dial() for _ in range(3)]
    await account.ask("register", name="Ada", password=PASSWORD)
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
