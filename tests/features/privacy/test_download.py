import io
import json
import re

import msgspec
from sqlalchemy import Column, Integer, LargeBinary, MetaData, Table, insert, update

from tests.features.moderation.kit import TOKEN, Operator, act, bot_of, report
from tests.features.privacy.kit import DATA, finished_match, member, signed
from tests.support.accounts import registered
from tests.support.wire import start_table
from wyrmhall.features.privacy import download
from wyrmhall.features.privacy.feature import DOWNLOADS_PER_HOUR
from wyrmhall.ids import hashed
from wyrmhall.store.schema import exported_columns, shown_columns, user_column
from wyrmhall.users.directory import users
from wyrmhall_client import Api
from wyrmhall_protocol.topics.privacy import UserData


async def data_of(hall, wire):
    response = await hall.get(DATA, headers=signed(wire))
    msgspec.json.decode(response.content, type=UserData)
    return response.json()


async def test_it_has_the_account_its_bots_its_matches_and_its_records(either_hall, monkeypatch):
    monkeypatch.setattr(download, "PAGE_ROWS", 2)
    hall = either_hall
    ada, bo = await member(hall, "Ada"), await member(hall, "Bo")
    bot = await hall.dial(token=(await ada.ask("bot_token", name="Adabot"))["token"])
    running = await start_table([ada, bo])
    finished = [await finished_match([ada, bo], private=private) for private in (False, True)]
    hosted = (await ada.ask("create", game="dragonheart", seats=2, sit=False))["table"]
    of_the_bot = await finished_match([bot, bo])
    pests = [await hall.dial() for _ in range(3)]
    for pest in pests:
        await ada.ask("mute", user=pest.user["id"])
    await bo.ask("mute", user=ada.user["id"])

    data = await data_of(hall, ada)
    account, (bot_account,) = data["account"], data["bot_accounts"]
    assert (account["user"], bot_account["user"]) == (ada.user, bot.user)
    played = [(each["table"]["id"], each.get("seat")) for each in account["matches"]]
    assert played == [(running, 0), (finished[0], 0), (finished[1], 0), (hosted, None)]
    assert account["matches"][2]["table"] == (await hall.get(f"/api/tables/{finished[1]}")).json()
    assert [each["table"]["id"] for each in bot_account["matches"]] == [of_the_bot]
    muted = [row["muted"] for row in account["records"]["mutes"]]
    assert muted == sorted(pest.user["id"] for pest in pests)


async def test_it_has_no_secret(hall):
    ada, bo = await member(hall, "Ada"), await hall.dial()
    table = await start_table([ada, bo], private=True)
    code = (await ada.ask("transfer_code"))["code"]
    bot_token = (await ada.ask("bot_token", name="Adabot"))["token"]
    stored = await hall.nodes[0].tables.rows.load(table)

    text = (await hall.get(DATA, headers=signed(ada))).text
    assert table in text
    for secret in (stored.secret, stored.invite, "argon2", '"hand"'):
        assert secret not in text
    for secret in (ada.token, bot_token, code):
        assert secret not in text and hashed(secret) not in text


async def test_it_does_not_show_who_reported_blocked_or_sanctioned_the_user(hall):
    await hall.start(admin_token=TOKEN)
    ada, bo, warden = await member(hall, "Ada"), await hall.dial(), await member(hall, "Warden")
    await Operator(hall).post("add-moderator", "Warden")
    bot = await bot_of(hall, ada, "Adabot")
    table = await start_table([ada, bo])
    await ada.ask("chat", table=table, text="You stink")
    before = await data_of(hall, ada)

    for whom in (ada, bot):
        await report(bo, whom, table=table, text="Rude")
        for request in ("mute", "block"):
            await bo.ask(request, user=whom.user["id"])
    await act(warden, "resolve", "1", reason="Bo is right")
    assert await data_of(hall, ada) == before

    for action in ("warn", "rename"):
        await act(warden, action, ada)
    for action in ("mute", "ban"):
        await act(warden, action, ada, duration_ms=60_000)
    data = await data_of(hall, ada)
    assert len(data["account"]["records"]["sanctions"]) == 4
    assert warden.user["id"] not in str(data) and "Warden" not in str(data)


async def test_it_does_not_show_that_a_delayed_table_has_ended(hall):
    host, ada, bo = [await hall.dial() for _ in range(3)]
    made = await host.ask("create", game="dragonheart", seats=2, sit=False, delay_ms=600_000)
    for player in (ada, bo):
        await player.ask("join", table=made["table"])
    await host.ask("create", game="dragonheart", seats=2)
    before = await data_of(hall, host)
    await ada.ask("resign", table=made["table"])
    assert await data_of(hall, host) == before


async def test_a_new_table_is_in_it_unasked(either_hall, monkeypatch):
    own = MetaData()
    columns = Column("id", Integer, primary_key=True), Column("body", LargeBinary)
    letters = Table("letters", own, *columns, user_column("sender"), user_column("reader"))
    monkeypatch.setattr("wyrmhall.store.schema.metadata", own)
    monkeypatch.setattr(download, "PAGE_ROWS", 1)
    ada = await either_hall.dial()
    store, me = either_hall.nodes[0].store, ada.user["id"]
    await store.write(own.create_all)
    rows = [(1, b'{"a":1}', me, "x"), (2, b"\xff", "x", me), (3, b"3", me, me), (4, b"4", "x", "y")]
    await store.execute(insert(letters).values(rows))

    found = (await data_of(either_hall, ada))["account"]["records"]["letters"]
    assert [(row["id"], row["body"]) for row in found] == [(1, {"a": 1}), (3, 3), (2, "/w==")]


def test_every_exported_table_can_be_paged_and_has_no_column_of_secrets():
    for name, (column, *_) in exported_columns().items():
        assert column.table.primary_key.columns, name
        shown = [each.name for each in shown_columns(column.table)]
        assert not re.search("hash|secret|password|token|invite", str(shown)), name


async def test_it_needs_a_token_which_may_be_a_guests_or_a_banned_users(hall):
    guest = await hall.dial()
    for headers in ({}, {"Authorization": "Bearer unknown"}):
        response = await hall.get(DATA, headers=headers)
        assert (response.status_code, response.headers["WWW-Authenticate"]) == (401, "Bearer")
    await hall.nodes[0].store.execute(update(users).values(banned=True))
    assert (await data_of(hall, guest))["account"]["banned"] is True


async def test_it_is_rate_limited_for_each_user_and_never_cached(hall):
    ada, bo = await hall.dial(), await hall.dial()
    for _ in range(DOWNLOADS_PER_HOUR):
        response = await hall.get(DATA, headers=signed(ada))
        assert (response.status_code, response.headers["Cache-Control"]) == (200, "no-store")
    assert (await hall.get(DATA, headers=signed(ada))).status_code == 429
    assert (await hall.get(DATA, headers=signed(bo))).status_code == 200


async def test_the_sdk_writes_it_to_a_file(server, dial):
    ada, file = await registered(dial, server), io.BytesIO()
    await Api(server.url, ada.token).download_data(file)
    assert json.loads(file.getvalue())["account"]["user"] == ada.user
