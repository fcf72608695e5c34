"""Choosing a name, being found by it, and losing it."""

import asyncio
from urllib.parse import quote

import pytest
from sqlalchemy import select

from tests.support.accounts import PASSWORD
from wyrmhall.features.accounts.feature import AccountsFeature
from wyrmhall.store.events import EventHandler
from wyrmhall.users.directory import users
from wyrmhall.users.events import UserRenamed
from wyrmhall.users.former_names import MAX_FORMER_NAMES, former_names
from wyrmhall_protocol.errors import Refusal


@pytest.fixture
def force_rename(monkeypatch):
    """That of the first node."""
    features, declare = [], AccountsFeature.declare
    monkeypatch.setattr(AccountsFeature, "declare", lambda it: features.append(it) or declare(it))
    return lambda user, name=None: features[0].force_rename(user["id"], name, lambda _: None)


async def register(hall, name, node=None):
    wire = await hall.dial(node)
    wire.user = (await wire.ask("register", name=name, password=PASSWORD))["user"]
    return wire


async def login(hall, name):
    wire = await hall.dial(hello=False)
    return (await wire.ask("login", name=name, password=PASSWORD))["user"]


@pytest.mark.parametrize("name", ["MaIdoren", "Mal\u0501oren", "Admin", "0123456789abcdef"])
async def test_a_look_alike_or_reserved_name_is_refused_in_every_request(hall, name):
    owner, guest = await register(hall, "Maldoren"), await hall.dial()
    refusals = [
        await (await hall.dial(hello=False)).refusal("hello", name=name),
        await guest.refusal("rename", name=name),
        await guest.refusal("register", name=name, password=PASSWORD),
        await owner.refusal("bot_token", name=name),
    ]
    assert [each.code for each in refusals] == ["forbidden"] * 4


async def test_one_of_those_who_register_look_alikes_at_once_gets_the_name(rows):
    await rows.add_users("abcd")
    names = ["Maldoren", "MaIdoren", "Ma1doren", "Mald\u0585ren"]
    tries = (
        rows.users.register({"id": id, "name": name}, "hash")
        for id, name in zip("abcd", names, strict=True)
    )
    results = await asyncio.gather(*tries, return_exceptions=True)
    assert [each.code for each in results if each != []] == ["forbidden"] * 3


@pytest.mark.parametrize(
    "typed", ["D\u2019Arvel\u2013Zoë ", "\u202ad'arvel-zoe\u0308\u202c", "\uff24\xb4Arvel\xa0- Zoë"]
)
async def test_a_name_is_found_however_it_is_typed(hall, typed):
    owner = await register(hall, "D'Arvel-Zoë")
    bot = (await owner.ask("bot_token", name="D'Arvel-Zoë's"))["user"]
    host = await hall.dial()
    seated = await host.ask("create", game="dragonheart", seats=2, reserved={"1": typed})
    assert (await owner.ask("join", table=seated["table"]))["seat"] == 1
    assert await login(hall, typed) == owner.user
    assert (await hall.get(f"/api/users/{quote(typed)}")).json()["user"] == owner.user
    assert (await owner.ask("bot_token", name=f"{typed}\u2019s"))["user"] == bot
    await owner.ask("revoke_bot", name=f"{typed}\u2019s")


async def test_every_name_has_a_profile_and_a_history(hall):
    for name in ("Orsa (she/they)", "Orsa", "Orsa/history", "who?#", "a%2Fb", "a/b", "100%", "/"):
        user, path = (await register(hall, name)).user, f"/api/users/{quote(name, safe='')}"
        assert (await hall.get(path)).json()["user"] == user
        assert (await hall.get(f"{path}/history")).json() == {"matches": []}


async def test_codes_are_taken_as_pasted(hall):
    await hall.start(pass_code="dragon's-den")
    guest = await hall.dial(pass_code="\u200edragon\u2019s\u2013\uff44en ")
    code = (await guest.ask("transfer_code"))["code"]
    wide = "".join(chr(ord(each) + 0xFEE0) for each in code)
    assert (await guest.ask("redeem", code=f"\u2068{wide}\u2069\xa0"))["user"] == guest.user


async def test_a_guest_who_loses_a_name_is_told_on_any_node(hall):
    first, second = await hall.start(), await hall.start()
    guest, other = await hall.dial(second, name="MaIdoren"), await hall.dial(name="Maidoren2")
    owner = await register(hall, "Maldoren", first)
    id = guest.user["id"]
    assert (await guest.push("user"))["user"] == {"id": id, "name": f"Guest {id[:4]}"}
    await hall.tick(2)
    assert [len(wire.pushes("user")) for wire in (guest, other, owner)] == [1, 0, 0]


async def test_every_change_of_name_is_published(hall, force_rename):
    heard = []

    async def hear(event):
        heard.append((event.user, event.forced))
        return lambda connection: None

    (await hall.start()).events.subscribe(EventHandler("test", UserRenamed, hear, lambda _: True))
    guest = await hall.dial()
    await guest.ask("rename", name="Wren")
    owner = await register(hall, "Wren")
    await guest.ask("rename", name="Finch")
    await owner.ask("bot_token", name="Finch")
    await guest.refusal("rename", name="Wren")
    await force_rename(owner.user)
    await hall.settle()
    id = owner.user["id"]
    assert sorted(heard) == sorted([(guest.user["id"], False)] * 4 + [(id, False), (id, True)])


async def test_a_renamed_user_is_told_and_signs_in_by_either_name(hall, force_rename):
    _, second = await hall.start(), await hall.start()
    wire = await register(hall, "Rude'Name", second)

    renamed = await force_rename(wire.user)

    assert renamed["name"].startswith("Player ") and renamed["registered"]
    assert (await wire.push("user"))["user"] == renamed
    assert second.gateway.online.sessions(renamed["id"])[0].me == renamed
    again = await force_rename(wire.user, "Polite")
    for name in ("rude\u2019name", renamed["name"], "Polite"):
        assert await login(hall, name) == again
    assert (await hall.get("/api/users/Rude'Name")).status_code == 404
    other = await hall.dial()
    assert (
        await other.refusal("register", name="Rude'Name", password=PASSWORD)
    ).code == "forbidden"
    assert await force_rename(wire.user, "Rude'Name") == wire.user


async def test_a_renamed_guest_cannot_take_the_name_back(hall, force_rename):
    guest = await hall.dial(name="Rude")
    assert (await force_rename(guest.user))["name"] == f"Guest {guest.user['id'][:4]}"
    assert "moderator" in str(await guest.refusal("rename", name="RUDE"))
    assert "moderator" in str(await guest.refusal("register", name="Rude", password=PASSWORD))
    assert await force_rename(guest.user, "Polite") == {"id": guest.user["id"], "name": "Polite"}
    await hall.dial(name="Rude")


async def test_a_program_finds_its_renamed_bot_account(hall, force_rename):
    owner = await register(hall, "Ada")
    renamed = await force_rename((await owner.ask("bot_token", name="Rude"))["user"])
    assert renamed["name"].startswith("Bot ")
    assert (await owner.ask("bot_token", name="Rude"))["user"] == renamed
    stranger = await register(hall, "Bo")
    assert (await stranger.refusal("bot_token", name="Rude")).code == "forbidden"


async def test_a_moderator_cannot_give_a_name_that_is_not_free(hall, force_rename):
    await register(hall, "Maldoren")
    for wire in (await register(hall, "Ada"), await hall.dial()):
        for name in ("MaIdoren", "Admin", " "):
            with pytest.raises(Refusal):
                await force_rename(wire.user, name)
    assert (await login(hall, "Ada"))["name"] == "Ada"


async def test_former_names_are_bounded_and_go_with_the_account(rows):
    await rows.add_users("a")
    before = {"id": "a", "name": "First", "registered": True}
    await rows.users.register(before, "hash")
    for number in range(MAX_FORMER_NAMES + 2):
        await rows.users.force_rename(
            before, before := {**before, "name": f"Name {number}"}, lambda _: None
        )
    assert len(await rows.store.fetch_rows(select(former_names))) == MAX_FORMER_NAMES
    assert (await rows.directory.by_sign_in_name("first")).user == before
    # As a node of 0.1.0 deletes it.
    await rows.store.execute(users.delete())
    await rows.users.add_guest({"id": "b", "name": "First"}, True, "token")
