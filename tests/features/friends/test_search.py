"""People are found by what others really type."""

from functools import partial

from sqlalchemy import update

from tests.features.friends.kit import account
from wyrmhall.features.accounts.skeleton_upkeep import SkeletonUpkeep
from wyrmhall.features.friends import feature, search
from wyrmhall.users.directory import users

CURLY = "Zoë O\N{RIGHT SINGLE QUOTATION MARK}Neil"


async def test_case_accents_spaces_and_punctuation_do_not_count(rows):
    everyone = [CURLY, "Łukasz Straße", "Наташа", "민준", "🐉", "50%_off", "???", "Zp"]
    for number, name in enumerate(everyone):
        await rows.users.add_guest({"id": str(number), "name": name}, True, str(number))
    # As a node of 0.1.0 leaves them.
    await rows.store.execute(update(users).values(search_key=None, skeleton_of=""))
    await SkeletonUpkeep(rows.store).add_missing()
    for typed, expected in {
        " ZOE  o'n": [CURLY],
        "zoeoneil": [CURLY],
        "zoe\N{COMBINING DIAERESIS}": [CURLY],
        "z": [CURLY, "Zp"],
        "lukasz strasse": ["Łukasz Straße"],
        "НАТАШ": ["Наташа"],
        "민": ["민준"],
        "🐉\N{VARIATION SELECTOR-16}": ["🐉"],
        "50%": ["50%_off"],
        "??": ["???"],
        "%": [],
        "zoey": [],
    }.items():
        found = await rows.store.read(partial(search.find_people, asker="me", text=typed))
        assert [user["name"] for user in found] == expected, typed


async def test_whole_names_and_owners_come_first_and_blocks_hide_both_ways(hall, monkeypatch):
    monkeypatch.setattr(search, "_ROWS_READ", 4)
    asker, unnamed = await account(hall, "Adair"), await hall.dial()
    for name in ("Ada", *["Adab"] * 4):
        await hall.dial(name=name)
    adam, _ = await account(hall, "Adam"), await account(hall, "Adaz")

    async def found(typed):
        return [user["name"] for user in (await asker.ask("find_people", name=typed))["users"]]

    assert (await found("ada"))[:4] == ["Ada", "Adam", "Adaz", "Adab"]
    assert unnamed.user["name"] in await found(unnamed.user["name"].upper())
    assert await found("guest") == []
    await adam.ask("block", user="Adair")
    await asker.ask("block", user="Adaz")
    assert set(await found("ada")) == {"Ada", "Adab"}


async def test_searches_are_checked_and_limited(hall, monkeypatch):
    monkeypatch.setattr(feature, "SEARCHES_PER_MINUTE", 2)
    ada = await hall.dial()
    assert (await ada.refusal("find_people", name="  ")).message == "the name is blank"
    await ada.ask("find_people", name="a")
    assert (await ada.refusal("find_people", name="a")).code == "rate_limited"
