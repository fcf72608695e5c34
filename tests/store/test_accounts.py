"""Users, tokens, codes and bans, on both databases."""

import asyncio

import pytest

from tests.store.rows import add_table, add_users
from wyrmhall.background import now_ms
from wyrmhall_protocol.errors import Refusal


async def test_a_token_brings_its_user_with_their_tables_and_mutes(store):
    await add_users(store, "a")
    await add_table(store, "t", users="a")
    await store.users.rename("a", "'); DROP 🐉", "key")
    for other, muted in (("x", True), ("y", True), ("y", True), ("x", False), ("z", True)):
        await store.users.mute("a", other, muted, 2)
    with pytest.raises(Refusal, match="at most 2"):
        await store.users.mute("a", "w", True, 2)
    arrival = await store.access.arrival("token-a")
    assert arrival.account.user == {"id": "a", "name": "'); DROP 🐉"}
    assert (arrival.tables, sorted(arrival.muted)) == (["t"], ["y", "z"])
    assert await store.access.arrival("token-b") is None


async def test_one_of_many_who_register_a_name_at_once_gets_it(store):
    await add_users(store, "abcdn")
    tries = (store.users.register(user, "N", "n", "hash") for user in "abcd")
    results = dict(zip("abcd", await asyncio.gather(*tries, return_exceptions=True), strict=True))
    winner = (await store.users.by_name("n")).user["id"]
    assert results.pop(winner) == [{"id": "n", "name": "Guest n"}]
    for loser, refusal in results.items():
        assert refusal.code == "forbidden"
        assert (await store.users.by_id(loser)).password_hash is None
    with pytest.raises(Refusal, match="belongs to a registered user"):
        await store.users.add_guest({"id": "e", "name": "N"}, "n", "token-e")


async def test_a_new_password_ends_other_tokens_and_logins_under_way(store):
    await add_users(store, "a")
    await store.users.register("a", "A", "a", "old")
    assert await store.access.add_token("a", "second", "old")
    assert await store.access.revoke_all("a", keep="second", password_hash="new") == ["token-a"]
    assert not await store.access.add_token("a", "third", "old")
    assert await store.access.valid_tokens(["token-a", "second", "third"]) == {"second"}
    await store.users.set_banned(["a"], True)
    assert await store.access.valid_tokens(["second"]) == set()


async def test_a_code_is_redeemed_once_and_not_after_its_time(store):
    await add_users(store, "a")
    await store.access.set_code("a", "expired", now_ms() - 1)
    assert await store.access.redeem("expired", "no") is None
    await store.access.set_code("a", "code", now_ms() + 600_000)
    users = await asyncio.gather(*(store.access.redeem("code", token) for token in "wxyz"))
    assert list(filter(None, users)) == ["a"]
    assert len(await store.access.valid_tokens(["no", *"wxyz"])) == 1


async def test_only_idle_guests_expire(store):
    await add_users(store, "abc")
    await store.users.register("a", "A", "a", "hash")
    await store.users.add_bot({"id": "bot", "name": "Bot"}, "bot", "a")
    await add_table(store, "t", users="b")
    assert await store.users.expire_guests(0) == 0
    assert await store.users.expire_guests(now_ms() + 1) == 1
    assert await store.access.arrival("token-c") is None
    assert [bot.user["id"] for bot in await store.users.bots_of("a")] == ["bot"]
    assert await store.users.bots_of("a", with_token=True) == []


async def test_banning_a_network_twice_is_undone_by_one_pardon(store):
    for network, banned in (("a", True), ("a", True), ("b", True), ("a", False)):
        await store.access.ban_network(network, banned)
    assert await store.access.banned_networks() == ["b"]
