from tests.features.clans.kit import act, found, history, people
from tests.features.moderation.kit import Operator
from wyrmhall.features.clans import lines


def heard(wire):
    return [push["text"] for push in wire.pushes("clan_chat")]


async def test_a_line_reaches_members_on_any_node_unless_they_hide_its_author_or_have_gone(hall):
    ada, bo, muter, blocker, removed, outsider = await people(hall, 6)
    clan = await found(ada, bo, muter, blocker, removed)
    await muter.ask("mute", user=ada.user["id"])
    await blocker.ask("block", user=ada.user["id"])
    await act(ada, "clan_remove", clan, removed)
    await ada.ask("clan_chat", clan=clan, text="Tuesday at eight")
    await hall.settle()
    assert heard(ada) == heard(bo) == await history(bo, clan) == ["Tuesday at eight"]
    for wire in (muter, blocker):
        assert heard(wire) == await history(wire, clan) == []
    for wire in (removed, outsider):
        assert heard(wire) == []
        assert (await wire.refusal("clan_chat_history", clan=clan)).code == "forbidden"
        assert (await wire.refusal("clan_chat", clan=clan, text="Hello?")).code == "forbidden"


async def test_a_resent_line_is_stored_once_is_never_refused_and_stays_deleted(hall):
    ada, bo, cy = await people(hall, 3)
    clan = await found(ada, bo, cy)
    said = {"clan": clan, "text": "Rude", "key": "k"}
    line = (await bo.ask("clan_chat", **said))["line"]
    assert (await bo.ask("clan_chat", **said))["line"] == line
    await Operator(hall).post("mute-user", bo.user["id"], duration="1h")
    assert (await bo.ask("clan_chat", **said))["line"] == line
    assert "muted" in str(await bo.refusal("clan_chat", clan=clan, text="More"))
    assert await history(cy, clan) == ["Rude"]

    assert (await cy.refusal("clan_chat_delete", clan=clan, line=line["id"])).code == "forbidden"
    await ada.ask("clan_chat_delete", clan=clan, line=line["id"])
    await cy.push("clan_chat_deleted", line=line["id"])
    await Operator(hall).post("mute-user", bo.user["id"], lift=True)
    assert "line" not in await bo.ask("clan_chat", **said)
    assert await history(cy, clan) == []


async def test_the_chat_is_paged_and_bounded_in_length_age_and_repeats(hall, monkeypatch):
    monkeypatch.setattr(lines, "LINES_KEPT", 3)
    monkeypatch.setattr(lines, "PAGE_LINES", 2)
    (ada,) = await people(hall, 1, register=True)
    clan = await found(ada)
    for text in ("first", "go", "Go", "g o"):
        await ada.ask("clan_chat", clan=clan, text=text)
    assert (await ada.refusal("clan_chat", clan=clan, text="GO")).code == "rate_limited"
    latest = await ada.ask("clan_chat_history", clan=clan)
    older = await ada.ask("clan_chat_history", clan=clan, before=latest["next"])
    assert [line["text"] for line in older["lines"] + latest["lines"]] == ["go", "Go", "g o"]
    assert "next" not in older
    await hall.advance(lines.KEPT_MS)
    await hall.tick(2)
    assert await history(ada, clan) == []


async def test_a_guest_cannot_pass_for_another_and_a_removed_name_goes_from_old_lines(hall):
    ada, double = await people(hall, 2)
    await ada.ask("rename", name="Ada")
    await double.ask("rename", name="\N{CYRILLIC CAPITAL LETTER A}da")
    clan = await found(ada, double)
    line = (await double.ask("clan_chat", clan=clan, text="I am the owner"))["line"]
    assert "2" in line["user"]["name"]
    await Operator(hall).post("rename", double.user["id"], name="Plain")
    assert (await ada.ask("clan_chat_history", clan=clan))["lines"][0]["user"]["name"] == "Plain"
