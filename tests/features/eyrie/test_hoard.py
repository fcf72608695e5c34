from msgspec.structs import replace
from sqlalchemy import select

from tests.features.clans.kit import act, found, people, told
from tests.features.eyrie.kit import bag, bestow, counts, hatched
from wyrmhall.features.eyrie.numbers import NUMBERS
from wyrmhall.features.eyrie.schema import hoard_lines, hoards
from wyrmhall_protocol.fields import DAY_MS

EEL, SHARD = "smoked-eel", "flame-shard"


async def give(hall, wire, gifts):
    await bestow(hall, wire, gifts)
    for goods, count in gifts.items():
        await wire.ask("hoard_give", goods=goods, count=count)


async def test_members_give_and_take_under_a_limit_that_rejoining_does_not_reset(hall):
    ada, bo = await people(hall, 2)
    await bestow(hall, ada, {EEL: 9})
    for kind, fields in (("hoard", {}), ("hoard_give", {"goods": EEL})):
        assert (await ada.refusal(kind, **fields)).message == "you are not in a clan"
    clan = await found(ada, bo)
    assert (await ada.ask("feed", dragon=await hatched(ada)))["outcome"]["growth"] == 11
    assert (await ada.refusal("hoard_give", goods=EEL, count=10)).code == "forbidden"
    await ada.ask("hoard_give", goods=EEL, count=8)
    await bo.push("hoard_changed")
    assert "not have enough" in (await bo.refusal("hoard_take", goods="rare-egg")).message
    assert (await bo.refusal("hoard_take", goods="gold")).code == "not_found"
    await hall.advance(3 * DAY_MS + 1)
    await bo.ask("hoard_take", goods=EEL, count=4)
    await bo.ask("clan_leave", clan=clan)
    await bo.ask("clan_join", clan=clan)
    await act(ada, "clan_set_role", clan, bo, role="officer")
    assert "5 things a day" in (await bo.refusal("hoard_take", goods=EEL, count=2)).message
    hoard = await bo.ask("hoard")
    assert (counts(hoard), hoard["takes_left"], await bag(bo)) == ({EEL: 4}, 1, {EEL: 4})
    log = [(line["user"], line["deed"], line["goods"]["count"]) for line in hoard["log"]]
    assert log == [(bo.user, "took", 4), (ada.user, "gave", 8)]
    await hall.advance(DAY_MS)
    await bo.ask("hoard_take", goods=EEL, count=4)


async def test_a_new_member_gets_a_food_a_day_and_their_own_gifts_back(hall):
    ada, bo = await people(hall, 2)
    await found(ada, bo)
    for wire, gifts in ((ada, {EEL: 3, "rare-egg": 6}), (bo, {SHARD: 8})):
        await give(hall, wire, gifts)
    hoard = await bo.ask("hoard")
    assert hoard["can_take"] == {EEL: 1, "rare-egg": 0, SHARD: 8}
    assert "first 3 days" in (await bo.refusal("hoard_take", goods="rare-egg")).message
    await bo.ask("hoard_take", goods=SHARD, count=7)
    await bo.ask("hoard_take", goods=EEL)
    assert (await bo.refusal("hoard_take", goods=EEL)).code == "forbidden"
    await hall.advance(hoard["new_until"] - hall.clock.now())
    hoard = await bo.ask("hoard")
    assert (hoard["can_take"], "new_until" in hoard) == ({EEL: 2, "rare-egg": 5, SHARD: 1}, False)


async def test_the_log_is_bounded_and_keeps_a_deleted_users_lines_without_them(hall, monkeypatch):
    short = replace(NUMBERS, hoard=replace(NUMBERS.hoard, log_lines=3))
    monkeypatch.setattr("wyrmhall.features.eyrie.hoard.rows.NUMBERS", short)
    ada, bo = await people(hall, 2)
    await found(ada, bo)
    await bestow(hall, bo, {EEL: 5})
    for _ in range(5):
        await bo.ask("hoard_give", goods=EEL)
    await bo.send("delete_account")
    await bo.closed()
    hoard = await ada.ask("hoard")
    assert (counts(hoard), len(hoard["log"])) == ({EEL: 5}, 3)
    assert not any("user" in line for line in hoard["log"])


async def test_a_closing_clan_returns_its_members_gifts_and_deals_out_the_rest(hall):
    ada, bo, cy, gone = await people(hall, 4)
    clan = await found(ada, bo, cy, gone)
    await give(hall, bo, {SHARD: 9})
    await give(hall, gone, {EEL: 2, "rare-egg": 1})
    await gone.ask("clan_leave", clan=clan)
    await ada.ask("clan_close", clan=clan)
    await hall.settle()
    assert [await bag(each) for each in (ada, bo, cy)] == [
        {EEL: 1, "rare-egg": 1},
        {SHARD: 9},
        {EEL: 1},
    ]
    assert (await told(cy))[-1].endswith("hoard is in your Eyrie: Smoked eel \u00d71.")
    for table in (hoards, hoard_lines):
        assert await hall.nodes[0].store.fetch_rows(select(table)) == []


async def test_closing_clans_brings_nobody_more_of_others_goods_than_a_day_allows(hall):
    ada, guest = await people(hall, 2)
    for _ in range(2):
        clan = await found(ada, guest)
        await give(hall, guest, {EEL: 20, "rare-egg": 1})
        await guest.ask("clan_leave", clan=clan)
        await ada.ask("clan_close", clan=clan)
        await hall.settle()
        assert await bag(ada) == {EEL: 4, "rare-egg": 1}


async def test_gifts_pass_to_an_account_only_as_a_guests_goods_would(hall):
    ada = await hall.dial()
    await hatched(ada)
    clan = await found(ada)
    for _ in range(2):
        guest = await hall.dial()
        await guest.ask("clan_join", clan=clan)
        await give(hall, guest, {EEL: 20})
        await ada.ask("carry_over", token=guest.token)
    assert (await ada.ask("hoard"))["can_take"] == {EEL: 25}


async def test_the_last_to_leave_takes_the_hoard_along(hall):
    ada = await hall.dial()
    clan = await found(ada)
    await bestow(hall, ada, {EEL: 7})
    await ada.ask("hoard_give", goods=EEL, count=7)
    await ada.ask("clan_leave", clan=clan)
    await hall.settle()
    assert await bag(ada) == {EEL: 7}
