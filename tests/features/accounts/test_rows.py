"""Users, tokens and codes, on both databases."""

import asyncio

import pytest
from sqlalchemy import Engine, event

from wyrmhall.cluster.local import LocalCluster
from wyrmhall.features.accounts import user_rows
from wyrmhall.features.accounts.holders import Holders
from wyrmhall.features.accounts.tokens import CODE_MS, Tokens, codes
from wyrmhall.features.chat import mutes
from wyrmhall.gateway.socket.online import OnlineUsers
from wyrmhall.ids import hashed
from wyrmhall.store.schema import metadata
from wyrmhall.users.directory import users
from wyrmhall_protocol.errors import Refusal


@pytest.fixture
def online(rows):
    return OnlineUsers(LocalCluster(rows.clock, 1000))


@pytest.fixture
def tokens(rows, online):
    tokens = Tokens(rows.store, rows.clock, rows.timers, online)
    rows.timers.register(tokens.code_expiry)
    return tokens


@pytest.fixture
def visitor(rows, online):
    holders = Holders(rows.store, rows.clock, online, mutes.muted_by)
    return lambda token: holders.visitor(hashed(token))


def issue_code(tokens, user):
    return tokens.issue_code(user, hashed(f"token-{user}"))


async def race(*racers):
    """What each returned or was refused with. Only `unavailable` is a failure."""
    results = await asyncio.gather(*racers, return_exceptions=True)
    for each in results:
        assert not isinstance(each, Exception) or each.code != "unavailable"
    return results


async def test_a_token_brings_its_user_with_their_tables_and_mutes(rows, visitor, monkeypatch):
    monkeypatch.setattr(mutes, "MAX_MUTED", 2)
    await rows.add_users("a")
    for table in "tsrqponmlkj":
        await rows.add_table(table, users="a")
    await rows.users.rename({"id": "a", "name": "'); DROP 🐉"})
    odd = '", \\ z'
    for other, muted in (("x", True), ("y", True), ("y", True), ("x", False), (odd, True)):
        await mutes.set_muted(rows.store, "a", other, muted)
    with pytest.raises(Refusal, match="at most 2"):
        await mutes.set_muted(rows.store, "a", "w", True)
    found = await visitor("token-a")
    assert found.holder.user == {"id": "a", "name": "'); DROP 🐉"}
    assert (found.tables, sorted(found.holder.muted)) == ([*"tsrqponmlkj"], [odd, "y"])
    assert await visitor("token-b") is None


async def test_users_who_return_together_share_one_statement(rows, visitor):
    await rows.add_users("abc")
    await rows.add_table("running", users="a")
    await rows.add_table("open", users="b", status="waiting")
    await visitor("token-a")
    statements = []

    def note(connection, cursor, statement, *rest):
        statements.append(statement)

    event.listen(Engine, "before_cursor_execute", note)
    try:
        found = await asyncio.gather(*(visitor(f"token-{user}") for user in "abca"))
    finally:
        event.remove(Engine, "before_cursor_execute", note)
    assert [(each.tables, each.playing, each.holder.muted) for each in found] == [
        (["running"], True, []),
        (["open"], False, []),
        ([], False, []),
        (["running"], True, []),
    ]
    assert len(statements) == 1


async def test_a_guest_with_a_taken_name_does_not_fail_those_who_came_with_them(rows, visitor):
    await rows.add_users("a")
    await rows.users.register({"id": "a", "name": "A"}, "hash")
    guests = [({"id": id, "name": key}, True, hashed(id)) for id, key in ("xa", "yb", "zb")]
    refused, *added = await race(*(rows.users.add_guest(*guest) for guest in guests))
    assert (refused.code, added) == ("forbidden", [None, None])
    assert [await visitor(id) is not None for id in "xyz"] == [False, True, True]


async def test_no_guest_keeps_a_name_that_is_registered_at_the_same_moment(rows):
    for name in map(str, range(20)):
        await rows.add_users([f"owner{name}", f"guest{name}"])
        await race(
            rows.users.register({"id": f"owner{name}", "name": name}, "hash"),
            rows.users.rename({"id": f"guest{name}", "name": name}),
            rows.users.add_guest({"id": f"new{name}", "name": name}, True, f"new{name}"),
        )
        named = await rows.store.fetch_column(users.select().where(users.c.name == name))
        assert named == [f"owner{name}"]


async def test_two_guests_can_register_each_others_names_at_once(rows):
    for a, b in ((f"a{number}", f"b{number}") for number in range(10)):
        await rows.add_users([a, b])
        await asyncio.gather(
            rows.users.register({"id": a, "name": b}, "hash"),
            rows.users.register({"id": b, "name": a}, "hash"),
        )
        assert (await rows.directory.by_name(a)).user["id"] == b


async def test_a_rename_that_comes_after_registering_is_refused(rows):
    await rows.add_users("a")
    await rows.users.register({"id": "a", "name": "A"}, "hash")
    with pytest.raises(Refusal, match="cannot be changed"):
        await rows.users.rename({"id": "a", "name": "B"})


async def test_requests_at_once_do_not_pass_the_limits_on_bots_and_mutes(rows, monkeypatch):
    monkeypatch.setattr(user_rows, "MAX_BOTS", 2)
    monkeypatch.setattr(mutes, "MAX_MUTED", 2)
    await rows.add_users("a")
    others = [f"other{number}" for number in range(16)]
    await race(*(rows.users.add_bot({"id": each, "name": each}, "a") for each in others))
    await race(*(mutes.set_muted(rows.store, "a", each, True) for each in others))
    assert len(await rows.directory.bots_of("a")) == 2
    assert len(await rows.store.fetch_rows(mutes.mutes.select())) == 2


async def test_nothing_outlives_an_account_that_is_deleted_at_the_same_moment(rows, tokens):
    for user in map(str, range(10)):
        await rows.add_users([user])
        racers = [
            rows.users.add_bot({"id": f"bot{user}", "name": f"bot{user}"}, user),
            mutes.set_muted(rows.store, user, "x", True),
            issue_code(tokens, user),
        ]
        racers.insert(int(user) % 4, rows.users.delete(user))
        await race(*racers)
    for name in ("users", "tokens", "codes", "mutes"):
        assert await rows.store.fetch_rows(metadata.tables[name].select()) == []


async def test_users_who_have_muted_each_other_can_be_deleted_at_once(rows):
    for pair in ((f"a{number}", f"b{number}") for number in range(10)):
        await rows.add_users(pair)
        for user, other in (pair, pair[::-1]):
            await mutes.set_muted(rows.store, user, other, True)
        await race(*map(rows.users.delete, pair))
    assert await rows.store.fetch_rows(mutes.mutes.select()) == []


async def test_one_token_is_left_of_those_that_replace_each_other(rows, tokens, visitor):
    await rows.add_users("a")
    issued = await asyncio.gather(*(tokens.replace("a") for _ in range(8)))
    assert sum([await visitor(each) is not None for each in ["token-a", *issued]]) == 1


async def test_a_revoked_session_cannot_finish_a_change_of_password_or_get_a_code(rows, tokens):
    await rows.add_users("a")
    await rows.users.register({"id": "a", "name": "A"}, "old")
    await tokens.set_password("a", "reset")
    with pytest.raises(Refusal, match="just been changed"):
        await tokens.set_password("a", "stolen", checked_hash="old")
    with pytest.raises(Refusal, match="revoked"):
        await issue_code(tokens, "a")


async def test_a_guest_who_came_back_after_being_found_absent_does_not_expire(rows):
    await rows.add_users("abcd")
    rows.clock.advance(1)
    absent = await rows.users.guests_unseen_since(rows.clock.now())
    await rows.users.touch(["a"])
    await rows.users.register({"id": "b", "name": "B"}, "hash")
    await rows.add_table("t", users="c")
    assert await rows.users.expire(absent, rows.clock.now()) == [hashed("token-d")]
    assert sorted(await rows.store.fetch_column(users.select())) == ["a", "b", "c"]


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
        await rows.users.add_guest({"id": "e", "name": "N"}, True, "token-e")


async def test_a_new_password_ends_other_tokens_and_logins_under_way(rows, tokens, visitor):
    await rows.add_users("a")
    await rows.users.register({"id": "a", "name": "A"}, "old")
    second = await tokens.issue("a", "old")
    await tokens.set_password("a", "new", checked_hash="old", keep=hashed(second))
    assert await tokens.issue("a", "old") is None
    assert await visitor("token-a") is None
    assert await visitor(second)


async def test_a_code_is_redeemed_once_and_not_after_its_time(rows, tokens, visitor):
    await rows.add_users("a")
    expired = await issue_code(tokens, "a")
    rows.clock.advance(CODE_MS)
    assert await tokens.redeem(expired) is None
    code = await issue_code(tokens, "a")
    rows.clock.advance(CODE_MS - 1)
    ((user, token),) = filter(None, await asyncio.gather(*map(tokens.redeem, [code] * 4)))
    assert user == (await visitor(token)).holder.user["id"] == "a"


async def test_a_code_leaves_the_store_when_it_expires(rows, tokens):
    await rows.add_users("ab")
    for user in "abb":
        await issue_code(tokens, user)
        rows.clock.advance(1)
    rows.clock.advance(CODE_MS - 2)
    await rows.run_due()
    assert await rows.store.fetch_column(codes.select()) == ["b"]


async def test_racing_changes_to_a_users_tokens_and_code_do_not_deadlock(rows, tokens):
    for user in map(str, range(40)):
        await rows.add_users([user])
        await issue_code(tokens, user)
        rows.clock.advance(CODE_MS)
        await asyncio.gather(rows.run_due(), issue_code(tokens, user))
        await asyncio.gather(tokens.revoke_all(user), rows.users.delete(user))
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
        await issue_code(tokens, user)
        await mutes.set_muted(rows.store, user, "x", True)
    assert await rows.users.delete("a") == [hashed("token-a")]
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
