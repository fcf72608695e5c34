"""Users, tokens and codes, on both databases."""

import asyncio

import pytest

from wyrmhall.cluster.local import LocalCluster
from wyrmhall.features.accounts.tokens import CODE_MS, Tokens, codes
from wyrmhall.features.chat import mutes
from wyrmhall.gateway.socket.online import OnlineUsers
from wyrmhall.ids import hashed
from wyrmhall.store.schema import metadata
from wyrmhall_protocol.errors import Refusal


@pytest.fixture
def tokens(rows):
    online = OnlineUsers(LocalCluster(rows.clock, 1000))
    tokens = Tokens(rows.store, rows.clock, rows.timers, online, mutes.muted_by)
    rows.timers.register(tokens.code_expiry)
    return tokens


async def test_a_token_brings_its_user_with_their_tables_and_mutes(rows, tokens, monkeypatch):
    monkeypatch.setattr(mutes, "MAX_MUTED", 2)
    await rows.add_users("a")
    await rows.add_table("t", users="a")
    await rows.users.rename({"id": "a", "name": "'); DROP 🐉"})
    for other, muted in (("x", True), ("y", True), ("y", True), ("x", False), ("z", True)):
        await mutes.set_muted(rows.store, "a", other, muted)
    with pytest.raises(Refusal, match="at most 2"):
        await mutes.set_muted(rows.store, "a", "w", True)
    holder = await tokens.holder("token-a")
    assert holder.account.user == {"id": "a", "name": "'); DROP 🐉"}
    assert (holder.tables, sorted(holder.muted)) == (["t"], ["y", "z"])
    assert await tokens.holder("token-b") is None


async def test_one_of_many_who_register_a_name_at_once_gets_it(rows):
    await rows.add_users("abcdn")
    tries = (rows.users.register({"id": user, "name": "N"}, "hash") for user in "abcd")
    results = dict(zip("abcd", await asyncio.gather(*tries, return_exceptions=True), strict=True))
    winner = (await rows.directory.by_name("n")).user["id"]
    assert results.pop(winner) == [{"id": "n", "name": "Guest n"}]
    for loser, refusal in results.items():
        assert refusal.code == "forbidden"
        assert (await rows.directory.by_id(loser)).password_hash is None
    with pytest.raises(Refusal, match="belongs to a registered user"):
        await rows.users.add_guest({"id": "e", "name": "N"}, "n", "token-e")


async def test_a_new_password_ends_other_tokens_and_logins_under_way(rows, tokens):
    await rows.add_users("a")
    await rows.users.register({"id": "a", "name": "A"}, "old")
    second = await tokens.issue("a", "old")
    await tokens.revoke_all("a", keep=hashed(second), new_password_hash="new")
    assert await tokens.issue("a", "old") is None
    assert await tokens.holder("token-a") is None
    assert await tokens.holder(second)


async def test_a_code_is_redeemed_once_and_not_after_its_time(rows, tokens):
    await rows.add_users("a")
    expired = await tokens.issue_code("a")
    rows.clock.advance(CODE_MS)
    assert await tokens.redeem(expired) is None
    code = await tokens.issue_code("a")
    rows.clock.advance(CODE_MS - 1)
    ((user, token),) = filter(None, await asyncio.gather(*map(tokens.redeem, [code] * 4)))
    assert user == (await tokens.holder(token)).account.user["id"] == "a"


async def test_a_code_leaves_the_store_when_it_expires(rows, tokens):
    await rows.add_users("ab")
    for user in "abb":
        await tokens.issue_code(user)
        rows.clock.advance(1)
    rows.clock.advance(CODE_MS - 2)
    await rows.run_due()
    assert await rows.store.fetch_column(codes.select()) == ["b"]


async def test_racing_changes_to_a_users_tokens_and_code_do_not_deadlock(rows, tokens):
    for user in map(str, range(40)):
        await rows.add_users([user])
        await tokens.issue_code(user)
        rows.clock.advance(CODE_MS)
        await asyncio.gather(rows.run_due(), tokens.issue_code(user))
        await asyncio.gather(tokens.revoke_all(user), rows.users.delete([user]))
    assert await rows.store.fetch_rows(codes.select()) == []


async def test_only_guests_without_an_unfinished_table_can_expire(rows):
    await rows.add_users("abc")
    await rows.users.register({"id": "a", "name": "A"}, "hash")
    await rows.users.add_bot({"id": "bot", "name": "Bot"}, "a")
    await rows.add_table("t", users="b")
    assert await rows.users.guests_unseen_since(rows.clock.now()) == []
    assert await rows.users.guests_unseen_since(rows.clock.now() + 1) == ["c"]
    assert [bot.user["id"] for bot in await rows.directory.bots_of("a")] == ["bot"]
    assert await rows.users.bots_with_tokens("a") == []


async def test_deleting_a_user_deletes_their_rows_and_nobody_elses(rows, tokens):
    await rows.add_users("ab")
    for user in "ab":
        await tokens.issue_code(user)
        await mutes.set_muted(rows.store, user, "x", True)
    assert await rows.users.delete(["a"]) == [hashed("token-a")]
    for name in ("users", "tokens", "codes", "mutes"):
        table = metadata.tables[name]
        key = table.c.get("user_id", table.c.get("id"))
        assert await rows.store.fetch_column(table.select().with_only_columns(key)) == ["b"]


def test_every_row_about_a_user_goes_with_their_account():
    kept = [
        table.name
        for table in metadata.sorted_tables
        if "user_id" in table.c and not table.c.user_id.info
    ]
    assert kept == []
