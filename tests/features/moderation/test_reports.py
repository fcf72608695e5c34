"""Making a report, its evidence, and who may read it."""

import pytest

from tests.features.chat.kit import HYDRA
from tests.features.moderation.kit import act, bot_of, report, stored
from tests.support.wire import Refused, start_table
from wyrmhall.clock import HOUR_MS, MINUTE_MS
from wyrmhall.features.chat.feature import ChatFeature
from wyrmhall.features.moderation import filing
from wyrmhall.features.moderation.evidence import LINES_COPIED
from wyrmhall.features.moderation.report_rows import KEPT_MS


@pytest.fixture
def say(hall, monkeypatch):
    """Put a line in the transcript of every table, in any room and past the rate limit."""
    lines = []

    async def transcript(self, table):
        return lines

    def say(wire, text, room="players"):
        lines.append({"user": wire.user, "text": text, "room": room, "time": hall.clock.now()})

    monkeypatch.setattr(ChatFeature, "transcript", transcript)
    return say


async def only_report(mod):
    (summary,) = (await mod.ask("mod_reports"))["reports"]
    return await mod.ask("mod_report", report=summary["id"])


def said(evidence):
    return [line["text"] for line in evidence["chat"]]


async def test_a_report_carries_what_was_really_said_at_the_table(hall, mod):
    ada, troll = await hall.dial(), await hall.dial()
    table = await start_table([ada, troll])
    await troll.ask("chat", table=table, text="You stink")
    await report(ada, troll, table=table)
    (line,) = (await only_report(mod))["chat"]
    assert (line["user"], line["room"], line["text"]) == (troll.user, "players", "You stink")


async def test_a_report_says_which_team_was_talking(hall, mod):
    players = [await hall.dial() for _ in range(4)]
    table = await start_table(players, **HYDRA)
    for wire in players[1:3]:
        await wire.ask("chat", table=table, text="Attack", room="team")
    await report(players[0], players[1], table=table)
    assert [line["room"] for line in (await only_report(mod))["chat"]] == ["team 1", "team 2"]


async def test_a_report_keeps_the_match_and_the_name_as_they_were(hall, mod):
    ada, troll = await hall.dial(name="Ada"), await hall.dial(name="Troll")
    table = await start_table([ada, troll], private=True)
    await hall.settle()
    await report(ada, troll, "stalling", table=table, text="Sat there\nfor an hour")
    evidence = await only_report(mod)
    assert evidence["texts"] == ["Sat there for an hour"]
    seats = [{"seat": 0, "user": ada.user}, {"seat": 1, "user": troll.user}]
    match = {"game": "dragonheart", "status": "playing", "rated": False, "seats": seats}
    assert evidence["match"] == match

    await troll.ask("resign", table=table)
    await troll.ask("rename", name="Angel")
    await hall.settle()
    evidence = await only_report(mod)
    assert (evidence["reported_name"], evidence["report"]["user"]["name"]) == ("Troll", "Angel")
    assert evidence["match"]["status"] == "playing"
    assert evidence["match"]["replay"] == f"/t/{table}/replay"
    assert not troll.pushes("moderation")


async def test_repeats_of_a_case_are_one_report_and_lose_nothing(hall, say, mod):
    ada, troll = await hall.dial(), await hall.dial()
    table = await start_table([ada, troll])
    say(troll, "First")
    for _ in range(hall.settings.reports_per_hour + 1):
        await report(ada, troll, table=table, text="Rude")
    say(troll, "Second")
    await report(ada, troll, table=table, text="And again")
    evidence = await only_report(mod)
    assert (evidence["texts"], said(evidence)) == (["Rude", "And again"], ["First", "Second"])

    await act(mod, "dismiss", evidence["report"]["id"], reason=None)
    with pytest.raises(Refused, match="closed already"):
        await act(mod, "resolve", evidence["report"]["id"])
    await report(ada, troll, table=table, text="And again")
    assert await mod.ask("mod_reports") == {"reports": []}
    say(troll, "Third")
    await report(ada, troll, table=table)
    assert said(await only_report(mod)) == ["First", "Second", "Third"]
    assert len((await mod.ask("mod_reports", status="dismissed"))["reports"]) == 1


async def test_a_flood_of_chat_does_not_push_out_the_reported_users_lines(hall, say, mod):
    ada, troll, friend = [await hall.dial() for _ in range(3)]
    table = await start_table([ada, troll])
    say(troll, "You stink")
    for number in range(3 * LINES_COPIED):
        say(friend, str(number), "spectators")
    await report(ada, troll, table=table)
    lines = said(await only_report(mod))
    assert (lines[0], len(lines)) == ("You stink", 1 + LINES_COPIED)


async def test_a_report_cannot_be_used_to_read_the_chat_of_strangers(hall, say, mod):
    ada, bo, absent = [await hall.dial() for _ in range(3)]
    table = await start_table([ada, bo])
    say(ada, "Between us")
    await report(mod, absent, table=table)
    assert said(await only_report(mod)) == []


async def test_a_moderator_reads_nothing_of_a_match_that_they_are_playing(hall, say, operator, mod):
    rival, watcher = await hall.dial(), await hall.dial()
    table = await start_table([mod, rival])
    say(rival, "I hold the dragon", "team")
    await report(watcher, rival, table=table, text="Said that they hold the dragon")
    evidence = await only_report(mod)
    assert evidence["withheld"] == "playing" and "hold the dragon" not in str(evidence)
    assert said(await operator.get("report", target="1")) == ["I hold the dragon"]
    await rival.ask("resign", table=table)
    await hall.settle()
    assert said(await only_report(mod)) == ["I hold the dragon"]


async def test_a_report_of_a_delayed_table_follows_the_delay(hall, say, mod):
    ada, troll = await hall.dial(), await hall.dial()
    table = await start_table([ada, troll], delay_ms=MINUTE_MS)
    say(troll, "I give up")
    await troll.ask("resign", table=table)
    await report(ada, troll, table=table)
    evidence = await only_report(mod)
    assert (evidence["withheld"], said(evidence)) == ("delay", [])
    assert evidence["match"]["status"] == "playing" and "replay" not in evidence["match"]
    await hall.advance(MINUTE_MS)
    assert said(await only_report(mod)) == ["I give up"]


async def test_a_moderator_never_learns_of_a_report_about_them_or_their_bot(hall, operator, mod):
    ada = await hall.dial(name="Whistler")
    for number, wire in enumerate((mod, await bot_of(hall, mod, "Wardbot")), 1):
        await report(ada, wire)
        assert await mod.ask("mod_reports") == {"reports": []}
        assert (await mod.ask("mod_user", user=wire.user["id"]))["reports"] == []
        assert (await mod.refusal("mod_report", report=str(number))).code == "not_found"
        with pytest.raises(Refused, match="not_found"):
            await act(mod, "dismiss", str(number))
        await operator.post("resolve", str(number), reason="Whistler was right")
    assert [each["action"] for each in (await mod.ask("mod_log"))["entries"]] == ["add_moderator"]


async def test_a_deleted_account_takes_its_lines_and_its_reports_along(hall, say, mod):
    ada, troll, sam = [await hall.dial(name=name) for name in ("Adalind", "Troll", "Samwell")]
    table = await start_table([ada, troll])
    say(troll, "Adalind stinks")
    say(sam, "Samwell was here", "spectators")
    await report(ada, troll, table=table)
    await sam.ask("delete_account")
    assert said(await only_report(mod)) == ["Adalind stinks"]
    await report(mod, ada, table=table)
    assert "Samwell" not in await stored(hall, "reports", "report_lines")
    # She made the first report, and is the subject of the second.
    await ada.ask("delete_account")
    assert await stored(hall, "reports", "report_lines") == "[[], []]"


async def test_reports_are_limited_in_rate_number_and_age(hall, say, operator, monkeypatch):
    await hall.start(reports_per_hour=2)
    monkeypatch.setattr(filing, "MAX_OPEN", 2)
    ada, *others = [await hall.dial(hall.nodes[1]) for _ in range(4)]
    say(others[0], "You stink")
    await report(ada, others[0], table=await start_table([ada, others[0]]))
    await report(ada, others[1])
    with pytest.raises(Refused, match="the limit is 2 reports an hour"):
        await report(ada, others[2])
    await hall.advance(HOUR_MS)
    with pytest.raises(Refused, match="2 reports waiting"):
        await report(await hall.dial(token=ada.token), others[2])
    # Both are registered, so that only its age can remove the report.
    for name, wire in (("Ada", ada), ("Troll", others[0])):
        again = await hall.dial(token=wire.token)
        await again.ask("register", name=name, password="correct horse")
    await hall.advance(KEPT_MS)
    assert await stored(hall, "reports", "report_lines") == "[[], []]"


async def test_a_mistaken_report_is_refused_with_its_cause(hall):
    ada, other = await hall.dial(), (await hall.dial()).user["id"]
    for fields, cause in (
        ({"user": ada.user["id"]}, "yourself"),
        ({"user": "nobody"}, "no user"),
        ({"table": "nowhere"}, "no table"),
        ({"reason": "boredom"}, "reason"),
        ({"text": "x" * 1001}, "text"),
    ):
        refused = await ada.refusal("report", **{"user": other, "reason": "spam"} | fields)
        assert cause in refused.message
