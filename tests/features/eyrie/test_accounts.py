from tests.features.clans.kit import found
from tests.features.eyrie.kit import bag, bestow, change, fight, hatched
from tests.features.privacy.kit import DATA, signed, tables_holding
from tests.support.accounts import PASSWORD
from wyrmhall.app.eyrie import REQUESTS
from wyrmhall_protocol.fields import DAY_MS

EEL = "smoked-eel"


async def guest_with_winnings(hall):
    guest = await hall.dial()
    await guest.ask("feed", dragon=await hatched(guest, "frost"))
    await bestow(hall, guest, {EEL: 2})
    return guest


async def test_a_guests_eyrie_is_the_same_after_registering_or_joining_an_empty_account(hall):
    guest, ada = await guest_with_winnings(hall), await hall.dial()
    await hall.advance(1_000)
    before = await guest.ask("eyrie")
    await ada.ask("carry_over", token=guest.token)
    await ada.ask("register", name="Ada", password=PASSWORD)
    assert await ada.ask("eyrie") == before | {"version": 1}


async def test_two_eyries_join_with_every_dragon_and_no_more_care(hall):
    await hall.start(ping_ms=2**40)
    ada = await hall.dial()
    own = await hatched(ada)
    for _ in range(6):
        await ada.ask("feed", dragon=own)
    # The second new guest in a week brings a dragon, but no goods.
    for dragons in (2, 3):
        await ada.ask("carry_over", token=(await guest_with_winnings(hall)).token)
        eyrie = await ada.ask("eyrie")
        assert (len(eyrie["dragons"]), len(eyrie["team"])) == (dragons, dragons)
        assert (eyrie["care"], eyrie["favourite"], await bag(ada)) == (0, own, {EEL: 2})
    await hall.advance(7 * DAY_MS)
    await ada.ask("carry_over", token=(await guest_with_winnings(hall)).token)
    assert await bag(ada) == {EEL: 4}


async def test_a_chain_of_new_guests_gathers_no_more_goods_than_two_would(hall):
    last = await guest_with_winnings(hall)
    for _ in range(3):
        earlier, last = last, await guest_with_winnings(hall)
        await last.ask("carry_over", token=earlier.token)
        assert (await bag(last))[EEL] <= 4


async def test_an_account_that_never_hatches_cannot_gather_new_guests_goods_either(hall):
    ada = await hall.dial()
    for _ in range(3):
        guest = await hall.dial()
        await bestow(hall, guest, {EEL: 2})
        await ada.ask("carry_over", token=guest.token)
    assert await bag(ada) == {EEL: 4}


async def test_signing_in_is_refused_rather_than_lose_a_dragon(hall):
    ada, guest = await guest_with_winnings(hall), await guest_with_winnings(hall)
    await change(hall, ada, lambda deed: deed.master.dragons.extend(deed.master.dragons * 59))
    assert "release some" in (await ada.refusal("carry_over", token=guest.token)).message
    assert len((await guest.ask("eyrie"))["dragons"]) == 1


async def test_an_eyrie_is_in_the_download_and_goes_with_a_deleted_or_expired_user(hall):
    await hall.start(ping_ms=2**40)
    ada, absent = await hall.dial(), await hall.dial()
    for wire in (ada, absent):
        await wire.ask("hatch", egg="flame", name="Pippin", key="first")
    records = (await hall.get(DATA, headers=signed(ada))).json()["account"]["records"]
    assert records["eyrie_masters"][0]["document"]["dragons"][0]["name"] == "Pippin"
    await ada.send("delete_account")
    await ada.closed()
    await absent.close()
    assert await tables_holding(hall, "Pippin") == {"eyrie_masters"}
    await hall.advance(hall.settings.guest_ms + 1)
    await hall.tick(2)
    for text in ("Pippin", absent.user["id"]):
        assert await tables_holding(hall, text) == set()


async def test_switched_off_it_refuses_keeps_its_rows_and_leaves_the_arena_to_lend(hall):
    guest = await guest_with_winnings(hall)
    clan = await found(guest)
    await guest.ask("hoard_give", goods=EEL)
    assert {"eyrie_open", *REQUESTS} <= set(guest.welcome["server"]["features"])
    await hall.stop(hall.nodes[0])

    await hall.start(no_eyrie=True)
    ada, bo = await hall.dial(), await hall.dial()
    assert {"eyrie_open", *REQUESTS}.isdisjoint(ada.welcome["server"]["features"])
    assert "switched off" in (await ada.refusal("eyrie")).message
    assert (await hall.get("/api/masters")).status_code == 403
    await ada.ask("carry_over", token=guest.token)
    await ada.ask("clan_close", clan=clan)
    assert not any("loadout" in entry for entry in await hall.journal(await fight(ada, bo)))
    await hall.stop(hall.nodes[0])

    ada = await hall.dial(token=ada.token)
    assert (len((await ada.ask("eyrie"))["dragons"]), await bag(ada)) == (1, {EEL: 2})
