"""Who moderates, what is out of their reach, and what they can look up."""

import pytest
from sqlalchemy import update

from tests.features.moderation.kit import act, bot_of, register, report, stored
from tests.support.accounts import PASSWORD
from tests.support.wire import Refused, play_out, start_table
from wyrmhall.features.moderation import search
from wyrmhall.gateway.http.responses import PAGE_SIZE
from wyrmhall.tables.schema import seats
from wyrmhall_protocol.topics import REQUESTS

FIELDS = {
    "mod_report": {"report": "1"},
    "mod_search": {"text": "a"},
    "mod_user": {"user": "Warden"},
    "mod_act": {"action": "unban", "target": "Warden"},
}


async def test_the_role_is_given_and_taken_at_once_on_every_node(hall, operator):
    user = await register(hall, "Warden", await hall.start())
    assert "moderator" not in user.welcome
    await operator.post("add-moderator", "Warden")
    await user.push("moderation", moderator=True)
    assert (await hall.dial(token=user.token)).welcome["moderator"]
    assert await operator.get("moderators") == {"moderators": [user.user]}
    await user.ask("mod_reports")

    hall.network.loses = lambda message: True
    await operator.post("remove-moderator", "Warden")
    for kind in (kind for kind in REQUESTS if kind.startswith("mod_")):
        refused = await user.refusal(kind, **FIELDS.get(kind, {}))
        assert refused.message == "only a moderator can do that"


async def test_only_a_registered_person_can_be_a_moderator(hall, operator):
    for wire in (await hall.dial(), await bot_of(hall, await register(hall, "Owner"), "Ownbot")):
        assert (await operator.attempt("add-moderator", wire.user["id"])).status_code == 403


async def test_only_the_operator_acts_on_a_moderator_or_their_bots(hall, operator, mod):
    colleague = await register(hall, "Keeper")
    await operator.post("add-moderator", "Keeper")
    bots = [await bot_of(hall, mod, "Wardbot"), await bot_of(hall, colleague, "Keepbot")]
    for wire in (mod, colleague, *bots):
        assert (await mod.ask("mod_user", user=wire.user["id"]))["protected"]
        for action in ("warn", "mute", "unmute", "ban", "unban", "rename", "void_results"):
            with pytest.raises(Refused, match="you cannot act on"):
                await act(mod, action, wire, duration_ms=5000 if action == "mute" else None)
    await operator.post("ban-user", "Keeper")
    assert await colleague.closed() == 4003


async def test_a_moderator_cannot_change_the_result_of_a_match_of_their_own(hall, operator, mod):
    rival, other = await hall.dial(), await hall.dial()
    own, theirs = await start_table([mod, rival]), await start_table([rival, other])
    await hall.nodes[0].store.execute(update(seats).values(rating_change=5))
    for action, target in (
        ("end_table", own),
        ("void_match", own),
        ("ban", rival),
        ("void_results", rival),
    ):
        with pytest.raises(Refused, match="forbidden"):
            await act(mod, action, target)
    await act(mod, "end_table", theirs)
    await operator.post("end", own)
    for table in (own, theirs):
        assert (await rival.view(table, lambda view: view.over)).status == "aborted"


@pytest.mark.parametrize("action", ["void_match", "void_results"])
async def test_voiding_refunds_the_loser_and_is_logged(hall, mod, action):
    players = [await register(hall, "Ada"), await register(hall, "Bo")]
    table = await start_table(players, rated=True)
    while len((result := await play_out(players, table))["winners"]) != 1:
        table = await start_table(players, rated=True)
    await hall.settle()
    winner, loser = players if result["winners"] == [0] else players[::-1]

    async def rating():
        ratings = (await hall.get(f"/api/users/{loser.user['id']}")).json()["ratings"]
        return ratings.get("dragonheart", {"rating": 1500})["rating"]

    before = await rating()
    assert (await act(mod, action, table if action == "void_match" else winner))["changed"]
    assert await rating() > before
    assert (await mod.ask("mod_log"))["entries"][0]["action"] == action


async def test_users_are_found_by_id_and_by_any_part_of_a_name(hall, mod, monkeypatch):
    old = await register(hall, "Maldoren the Grey")
    await hall.advance(1000)
    guest, nameless = await hall.dial(name="Young D'Maldo"), await hall.dial()

    async def found(text):
        return [each["user"] for each in (await mod.ask("mod_search", text=text))["users"]]

    assert await found("MALDO") == [old.user, guest.user]
    assert await found("the grey") == await found(old.user["id"]) == [old.user]
    assert await found("d\u2019mal") == [guest.user]
    assert nameless.user in await found(nameless.user["name"])
    assert await found("%") == await found("nobody") == []
    monkeypatch.setattr(search, "RECENT_USERS", 2)
    assert (await found("maldoren"), await found("grey")) == ([old.user], [])


async def test_a_record_has_sanctions_reports_bots_and_tables_but_no_invite(hall, mod):
    user = await register(hall, "Troll")
    bot = await bot_of(hall, user, "Trollbot")
    made = await user.ask("create", game="dragonheart", seats=2, private=True)
    await report(await hall.dial(), user)
    await act(mod, "mute", user, duration_ms=60_000)
    record = await mod.ask("mod_user", user="Troll")
    assert [each["kind"] for each in record["sanctions"]] == ["mute"]
    assert [each["user"] for each in record["reports"]] == [user.user]
    assert record["bots"] == [bot.user]
    assert record["tables"] == (await mod.ask("mod_tables"))["tables"] != []
    assert (await mod.ask("mod_user", user="Trollbot"))["owner"] == user.user
    assert made["invite"] not in str(mod.received)


async def test_the_log_has_the_operators_actions_too_but_hides_addresses(hall, operator, mod):
    user = await register(hall, "Ada")
    table = (await user.ask("create", game="dragonheart", seats=2))["table"]
    await act(mod, "warn", user)
    for route, target in (
        ("end", table),
        ("announce", "Closing soon"),
        ("ban-address", "203.0.113.9"),
        ("reset-password", "Ada"),
        ("ban-user", "Ada"),
    ):
        await operator.post(route, target, reason=f"Needed {route}")

    entries = (await operator.get("log"))["entries"][::-1]
    assert [(each["action"], each.get("reason")) for each in entries] == [
        ("add_moderator", None),
        ("warn", "Rude"),
        ("end_table", "Needed end"),
        ("announce", "Needed announce"),
        ("ban_address", "Needed ban-address"),
        ("reset_password", "Needed reset-password"),
        ("ban", "Needed ban-user"),
    ]
    assert [each["moderator"] for each in entries if "moderator" in each] == [mod.user]
    assert "203.0.113.9" in str(entries) and "203.0.113.9" not in str(await mod.ask("mod_log"))
    about = (await mod.ask("mod_log", user="Ada"))["entries"]
    assert [each["action"] for each in about] == ["ban", "reset_password", "warn"]


async def test_the_log_comes_in_pages(operator, mod):
    for number in range(PAGE_SIZE):
        await operator.post("announce", str(number))
    first = await mod.ask("mod_log")
    last = await mod.ask("mod_log", after=first["next"])
    assert len(first["entries"]) == PAGE_SIZE and "next" not in last
    assert [each["action"] for each in last["entries"]] == ["add_moderator"]


async def test_the_log_outlives_both_accounts_and_keeps_neither_name(hall, operator, mod):
    user = await hall.dial(name="Grishnak")
    await act(mod, "warn", user, reason="Stop it, Grishnak")
    await user.ask("delete_account")
    await mod.ask("delete_account", password=PASSWORD)
    (entry,) = (await operator.get("log", target=user.user["id"]))["entries"]
    assert entry["user"] == {"id": user.user["id"], "name": "Deleted user"}
    assert entry["moderator"] == {"id": mod.user["id"], "name": "Deleted user"}
    rows = await stored(hall, "moderation_log", "moderation_reasons", "sanctions", "moderators")
    assert "Grishnak" not in rows and "Warden" not in rows
