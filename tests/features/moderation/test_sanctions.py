"""Warnings, mutes and renames, as the user meets them."""

import pytest

from tests.features.moderation.kit import act, bot_of, register
from tests.support.accounts import PASSWORD
from tests.support.wire import start_table
from wyrmhall.clock import HOUR_MS, MINUTE_MS
from wyrmhall.features.moderation.durations import parse_duration
from wyrmhall.features.moderation.sanctioning import MAX_UNREAD
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.sanctions import utc


async def test_a_warning_is_shown_at_once_and_at_each_visit_until_acknowledged(hall, mod):
    user, other = await hall.dial(await hall.start()), await hall.dial()
    await act(mod, "warn", user, reason=" Mind your\nlanguage ")
    (warning,) = (await user.push("moderation"))["sanctions"]
    assert (warning["kind"], warning["reason"]) == ("warning", "Mind your language")

    await other.ask("acknowledge", sanction=warning["id"])
    later = await hall.dial(token=user.token)
    assert later.welcome["sanctions"] == [warning]
    for _ in range(2):
        await later.ask("acknowledge", sanction=warning["id"])
    await user.push("moderation", sanctions=[])
    assert "sanctions" not in (await hall.dial(token=user.token)).welcome


async def test_only_the_newest_unread_warnings_are_shown(hall, mod):
    user = await hall.dial()
    for number in range(MAX_UNREAD + 1):
        await act(mod, "warn", user, reason=str(number))
    shown = (await hall.dial(token=user.token)).welcome["sanctions"]
    assert [int(each["reason"]) for each in shown] == list(range(1, MAX_UNREAD + 1))


async def test_a_mute_holds_on_every_node_and_for_bots_until_it_ends(hall, mod):
    user = await register(hall, "Loud", await hall.start())
    bot = await bot_of(hall, user, "Loudbot")
    table = await start_table([user, bot])
    until = (await act(mod, "mute", user, duration_ms=MINUTE_MS))["until"]
    for wire in (user, bot):
        (mute,) = (await wire.push("moderation"))["sanctions"]
        await wire.ask("acknowledge", sanction=mute["id"])
        refused = await wire.refusal("chat", table=table, text="Hello")
        assert refused.message == f"you are muted until {utc(until)}. The reason: Rude"

    await hall.advance(MINUTE_MS)
    later = await hall.dial(token=user.token)
    assert "sanctions" not in later.welcome
    await later.ask("watch", table=table)
    await later.ask("chat", table=table, text="Sorry")


async def test_a_muted_user_cannot_talk_through_a_name_until_the_mute_is_lifted(hall, mod):
    guest, owner = await hall.dial(name="Wren"), await register(hall, "Loud")
    await owner.ask("bot_token", name="Loudbot")
    for wire in (guest, owner):
        await act(mod, "mute", wire, duration_ms=HOUR_MS)
    for wire, kind, fields in (
        (guest, "rename", {}),
        (guest, "register", {"password": PASSWORD}),
        (owner, "bot_token", {}),
    ):
        assert "you are muted" in (await wire.refusal(kind, name="You stink", **fields)).message
    await guest.ask("register", name="Wren", password=PASSWORD)
    await owner.ask("bot_token", name="Loudbot")

    await act(mod, "unmute", owner, reason=None)
    await owner.push("moderation", sanctions=[])
    await owner.ask("bot_token", name="Quietbot")


async def test_a_renamed_user_is_told_their_name_and_the_reason(hall, mod):
    user = await register(hall, "Foulmouth")
    assert (await act(mod, "rename", user, name="Fairmouth"))["user"]["name"] == "Fairmouth"
    news = await user.push("moderation")
    assert news["user"]["name"] == "Fairmouth"
    assert [(each["kind"], each["reason"]) for each in news["sanctions"]] == [("rename", "Rude")]
    assert "Foulmouth" not in str(await mod.ask("mod_log"))


async def test_a_mistaken_action_is_refused_with_its_cause_and_leaves_no_trace(hall, mod):
    user = (await hall.dial()).user["id"]
    for fields, cause in (
        ({"action": "ban", "reason": "  "}, "give a reason"),
        ({"action": "mute"}, "how long"),
        ({"action": "mute", "duration_ms": 0}, "from 1 second to 10 years"),
        ({"action": "ban", "duration_ms": 2**53}, "from 1 second to 10 years"),
        ({"action": "warn", "duration_ms": HOUR_MS}, "only a mute or a ban"),
        ({"action": "warn", "name": "Other"}, "only a rename"),
        ({"action": "unmute"}, "has no mute"),
        ({"action": "warn", "target": "nobody"}, "no user"),
        ({"action": "end_table"}, "no table"),
        ({"action": "resolve", "target": "7"}, "no report 7"),
    ):
        refused = await mod.refusal("mod_act", **{"target": user, "reason": "Rude"} | fields)
        assert cause in refused.message
    assert [each["action"] for each in (await mod.ask("mod_log"))["entries"]] == ["add_moderator"]


def test_a_duration_is_read_as_people_type_it():
    minutes = {
        "30m": 30,
        " 30 Minutes ": 30,
        "1h30m": 90,
        "1.5 hours": 90,
        "an hour": 60,
        "2 days": 2880,
        "1 day, 2 hours and 5 min": 1565,
        "a week": 10_080,
        "1 month": 43_200,
    }
    assert {text: parse_duration(text) / MINUTE_MS for text in minutes} == minutes
    assert parse_duration("Forever") is None


@pytest.mark.parametrize(
    "text", ["", "30", "-5m", "1,5h", "soon", "2 dys", "1h 30", "9" * 400 + "d"]
)
def test_a_duration_that_could_be_misread_is_refused(text):
    with pytest.raises(Refusal, match="is not a length of time"):
        parse_duration(text)
