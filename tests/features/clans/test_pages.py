import re

from tests.features.clans.kit import NAME, found, people
from tests.support.web import WEB
from wyrmhall.clock import HOUR_MS
from wyrmhall_protocol.topics.clans import EMBLEM_PARTS


async def names(hall, **query):
    page = (await hall.get("/api/clans", params=query)).raise_for_status().json()
    return [clan["name"] for clan in page["clans"]], page.get("next")


async def test_a_name_is_one_clans_however_it_is_disguised_until_that_clan_gives_it_up(hall):
    ada, bo = await people(hall, 2)
    clan = await found(ada)
    cyrillic = "The R\N{CYRILLIC SMALL LETTER IE}d Dragons"
    for name in (NAME, "the red-dragons!", "Thé Red Drag0ns", cyrillic, "Moderators"):
        assert (await bo.refusal("clan_create", name=name)).code == "forbidden", name
    await ada.ask("clan_edit", clan=clan, name="THE RED DRAGONS")
    await ada.ask("clan_edit", clan=clan, name="Embers")
    await found(bo)


async def test_names_are_compared_afresh_once_the_unicode_data_has_changed(hall, monkeypatch):
    ada, bo = await people(hall, 2)
    await found(ada)
    monkeypatch.setattr("wyrmhall.features.clans.names.SKELETON_VERSION", "newer")
    monkeypatch.setattr("wyrmhall.features.clans.names.skeletons", lambda _: ["all look alike"])
    await hall.advance(HOUR_MS)
    await hall.tick(2)
    assert (await bo.refusal("clan_create", name="Embers")).code == "forbidden"


async def test_what_is_pasted_is_tidied_and_what_is_wrong_is_named_and_changes_nothing(hall):
    (ada,) = await people(hall, 1)
    pasted = {
        "description": " One\r\n\r\n\r\n\tTwo \u200b\n",
        "emblem": " Kite.rays.EGG.red.sky.gold",
    }
    clan = await found(ada, name="\u200e  Red \u00a0Dragons ", **pasted)
    for fields, cause in (
        ({"emblem": "kite.rays.duck.red.sky.gold"}, "charge"),
        ({"emblem": "<svg>"}, "full stops"),
        ({"description": "a\n" * 21}, "20 lines"),
        ({"description": "a\x07"}, "control character"),
    ):
        assert cause in str(await ada.refusal("clan_edit", clan=clan, name="Other", **fields))
    page = (await hall.get(f"/api/clans/{clan}")).json()
    shown = page["name"], page["description"], page["emblem"]
    assert shown == ("Red Dragons", "One\n\nTwo", "kite.rays.egg.red.sky.gold")


async def test_clans_are_listed_by_size_and_found_by_any_word_of_their_names(hall):
    ada, bo, cy, di = await people(hall, 4)
    await found(ada, bo)
    await found(cy, name="Drágon")
    await found(di, name="100% Wyrms")
    listed, after = await names(hall, limit=2)
    rest, end = await names(hall, limit=2, after=after)
    assert (listed[0], {listed[1], *rest}, end) == (NAME, {"Drágon", "100% Wyrms"}, None)
    assert (await names(hall, search=" DRAGON "))[0] == ["Drágon", NAME]
    assert (await names(hall, search="red dr"))[0] == [NAME]
    assert (await names(hall, search="%"))[0] == []
    for path in ("/api/clans?after=x", "/api/clans?after=1.%00", "/api/clans?search=%00"):
        assert (await hall.get(path)).status_code == 400
    assert (await hall.get(f"/api/users/{bo.user['id']}/clan")).json()["role"] == "member"


async def test_only_members_see_who_is_online_and_only_as_far_as_each_allows(hall):
    ada, bo, cy, outsider = await people(hall, 4)
    clan = await found(ada, bo, cy)
    await cy.ask("preferences", presence="nobody")
    await hall.tick()
    view = await bo.ask("clan", clan=clan)
    assert set(view["online"]) == {ada.user["id"], bo.user["id"]}
    assert not {"requests", "bans"} & view.keys()
    assert not {"online", "requests", "bans"} & (await outsider.ask("clan", clan=clan)).keys()


def test_the_app_draws_every_part_that_the_server_accepts_and_no_other():
    source = (WEB / "app/src/ui/emblem-parts.ts").read_text()
    drawn = [re.findall(r"^  (\w+):", part, re.M) for part in source.split("export const")[1:]]
    assert drawn == [words.split() for words in EMBLEM_PARTS.values()][:4]
