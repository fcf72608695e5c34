"""Accounts as release 0.1.0 stores them, before an upgrade or beside today's nodes."""

import unicodedata
from urllib.parse import quote

import pytest
from sqlalchemy import select, text, update

from tests.support.accounts import PASSWORD
from tests.support.hashes import CHEAP
from wyrmhall.features.accounts.skeleton_upkeep import SkeletonUpkeep
from wyrmhall.ids import hashed
from wyrmhall.users.directory import users
from wyrmhall.users.lookalikes import SKELETON_VERSION
from wyrmhall_protocol.errors import Refusal

VICTIM = f"{0:016x}"
# Each name with the key that the release made of it, and a password.
ACCOUNTS = [
    ("Maldoren", "maldoren", "password"),
    ("MaIdoren", "maidoren", "password"),
    ("D'Arvel", "d'arvel", "it's a secret"),
    ("D\u2019Arvel", "d\u2019arvel", "it\u2019s a secret "),
    ("Admin", "admin", " " * 8),
    (VICTIM, VICTIM, "tab\tand\u200bzero width"),
    ("Guest 00ab", "guest00ab", "\uff57ide e\u0301\xa0\ufb01"),
    ("Z" + "\u0335" * 30, "z" + "\u0335" * 30, "\ue000\U000e0041 private"),
    ("\u0412\u043e\u0432\u0430 \ue000", "boba\ue000", PASSWORD),
    ("\u2065", "\u2065", PASSWORD),
]
ADMIN = {"Authorization": "Bearer the-operators-token"}


@pytest.fixture
async def node(hall):
    return await hall.start(admin_token="the-operators-token")


async def add(store, id, name, key, password_hash=None, owner=None):
    """With the release's columns only."""
    row = text(
        "INSERT INTO users (id, name, name_key, owned_name, password_hash, owner, banned, "
        "created_at, seen_at) VALUES (:id, :name, :key, :owned, :hash, :owner, false, 0, :seen)"
    )
    owned = key if password_hash or owner else None
    fields = {"id": id, "name": name, "key": key, "owned": owned, "hash": password_hash}
    await store.execute(row.bindparams(**fields, owner=owner, seen=2**52))
    token = text("INSERT INTO tokens (hash, user_id) VALUES (:hash, :id)")
    await store.execute(token.bindparams(hash=hashed(id), id=id))


def nfkc(password):
    return unicodedata.normalize("NFKC", password)


async def stored_hash(store, key):
    return await store.fetch_value(select(users.c.password_hash).where(users.c.owned_name == key))


@pytest.mark.parametrize("restarted", [False, True])
async def test_each_signs_in_to_its_own_account_on_both_releases(hall, node, restarted):
    for number, (name, key, password) in enumerate(ACCOUNTS):
        await add(node.store, f"{number:016x}", name, key, CHEAP.hash(nfkc(password)))
    wire = await hall.dial(await hall.start() if restarted else node, hello=False)
    for number, (name, key, password) in [*enumerate(ACCOUNTS)] * 2:
        user = {"id": f"{number:016x}", "name": name, "registered": True}
        assert (await wire.ask("login", name=name, password=password))["user"] == user
        assert CHEAP.verify(await stored_hash(node.store, key), nfkc(password))
        profile = await hall.get(f"/api/users/{quote(user['id'] if name == VICTIM else name)}")
        assert profile.json()["user"] == user
    assert (await wire.refusal("login", name="Admin", password="")).code == "unauthorized"


async def test_the_release_can_sign_in_a_user_who_registered_today(hall, node):
    password = "it\u2019s a secret "
    await (await hall.dial()).ask("register", name="D\u2019Arvel", password=password)
    assert CHEAP.verify(await stored_hash(node.store, "d\u2019arvel"), password)


async def test_a_password_is_upgraded_for_other_keyboards_until_the_release_changes_it(hall, node):
    await add(node.store, "a", "D\u2019Arvel", "d\u2019arvel", CHEAP.hash("it\u2019s secret"))
    wire = await hall.dial(hello=False)
    for typed in ("it\u2019s secret", "it's secret"):
        await wire.ask("login", name="D'Arvel", password=typed)
    await node.store.execute(update(users).values(password_hash=CHEAP.hash(PASSWORD)))
    await wire.refusal("login", name="D'Arvel", password="it's secret")
    await wire.ask("login", name="D'Arvel", password=PASSWORD)


async def test_guests_and_bot_accounts_keep_names_that_are_now_refused(hall, node):
    await add(node.store, "guest", "Moderator", "moderator")
    await add(node.store, "owner", "Ada", "ada", "hash")
    await add(node.store, "bot", "Hard bot", "hardbot", owner="owner")
    assert (await hall.dial(token="guest")).user["name"] == "Moderator"
    owner = await hall.dial(token="owner")
    assert (await owner.ask("bot_token", name="Hard bot"))["user"]["id"] == "bot"


async def test_a_name_never_stands_in_for_an_id(hall, node):
    await add(node.store, VICTIM, "Victim", "victim", "hash")
    await add(node.store, "impostor", VICTIM, VICTIM, "hash")
    assert (await hall.get(f"/api/users/{VICTIM}")).json()["user"]["name"] == "Victim"
    for action in ("ban-user", "reset-password"):
        path = f"/api/admin/{action}"
        refused = await hall.request("POST", path, json={"target": VICTIM}, headers=ADMIN)
        assert refused.status_code == 400 and "impostor" in refused.json()["message"]
    await node.store.execute(users.delete().where(users.c.id == VICTIM))
    assert (await hall.get(f"/api/users/{VICTIM}")).status_code == 404


async def test_a_name_that_the_release_has_just_given_is_protected(rows):
    await rows.add_users("abc")
    registered = {"name": "Maldoren", "name_key": "maldoren", "owned_name": "maldoren"}
    await rows.store.execute(update(users).where(users.c.id == "a").values(registered))
    await add(rows.store, "guest", "WiIIow", "wiiiow")
    with pytest.raises(Refusal, match="looks like it"):
        await rows.users.register({"id": "b", "name": "MaIdoren"}, "hash")
    assert await rows.users.register({"id": "b", "name": "A"}, "hash") == []
    lost = await rows.users.register({"id": "c", "name": "Willow"}, "hash")
    assert lost == [{"id": "guest", "name": "Guest gues"}]


async def test_skeletons_are_made_again_when_their_data_changes(rows):
    await add(rows.store, "a", "Maldoren", "maldoren", "hash")
    upkeep = SkeletonUpkeep(rows.store)
    await upkeep.add_missing()
    for other_version in ("", "z"):
        outdated = {"skeleton": "x", "lowered_skeleton": "x", "skeleton_version": other_version}
        await rows.store.execute(update(users).values(outdated))
        assert (await rows.directory.by_sign_in_name("Maldoren")).user["id"] == "a"
        await upkeep.renew_outdated()
        assert await rows.store.fetch_value(select(users.c.skeleton_version)) == SKELETON_VERSION
        with pytest.raises(Refusal, match="looks like it"):
            await rows.users.add_guest({"id": "b", "name": "MaIdoren"}, True, "token")
