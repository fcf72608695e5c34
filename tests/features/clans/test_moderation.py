import pytest

from tests.features.clans.kit import NAME, act, found, history, people, roles, told
from tests.features.moderation import kit
from tests.features.moderation.kit import Operator


@pytest.fixture
async def mod(hall):
    (wire,) = await people(hall, 1, register=True)
    await Operator(hall).post("add-moderator", wire.user["id"])
    return wire


async def evidence(mod):
    """Of each report, oldest first."""
    reports = reversed((await mod.ask("mod_reports"))["reports"])
    return [await mod.ask("mod_report", report=report["id"]) for report in reports]


async def test_a_report_keeps_its_evidence_whatever_the_clan_does_to_hide_it(hall, mod):
    ada, bo, stranger = await people(hall, 3)
    clan = await found(ada, bo, description="Nasty")
    await bo.ask("clan_chat", clan=clan, text="Hello")
    line = (await ada.ask("clan_chat", clan=clan, text="An insult"))["line"]["id"]
    await ada.ask("clan_chat_delete", clan=clan, line=line)
    await act(ada, "clan_remove", clan, bo)
    await bo.ask("clan_report", clan=clan, line=line, reason="abuse")
    refusal = await stranger.refusal("clan_report", clan=clan, line=line, reason="abuse")
    assert refusal.code == "forbidden"
    await stranger.ask("clan_report", clan=clan, reason="name")
    await ada.ask("clan_close", clan=clan)

    of_line, of_page = await evidence(mod)
    assert of_line["report"]["user"] == of_page["report"]["user"] == ada.user
    assert [each["text"] for each in of_line["chat"]] == ["Hello", "An insult"]
    assert (of_page["chat"], of_page["report"]["clan"]["description"]) == ([], "Nasty")


async def test_a_moderator_renames_clears_deletes_and_closes_and_each_is_logged(hall, mod):
    ada, bo = await people(hall, 2)
    clan = await found(ada, bo, description="Nasty")
    line = (await bo.ask("clan_chat", clan=clan, text="Rude"))["line"]["id"]
    assert (await bo.refusal("mod_act", action="close_clan", target=clan)).code == "forbidden"

    await kit.act(mod, "delete_clan_line", f"{clan}:{line}")
    assert await history(ada, clan) == []
    neutral = (await kit.act(mod, "rename_clan", clan))["clan"]["name"]
    assert "moderator" in str(await ada.refusal("clan_edit", clan=clan, name=NAME.lower()))
    await Operator(hall).post("clear-clan", clan)
    page = (await hall.get(f"/api/clans/{clan}")).json()
    assert (page["name"], page["description"]) == (neutral, "")
    await kit.act(mod, "close_clan", clan)
    assert await roles(hall, clan) is None
    assert await told(bo) == ["Your clan was closed by a moderator."]

    entries = [entry for entry in (await mod.ask("mod_log"))["entries"] if "clan" in entry]
    assert [(each["action"], each["user"], each["detail"]) for each in reversed(entries)] == [
        ("delete_clan_line", bo.user, NAME),
        ("rename_clan", ada.user, NAME),
        ("clear_clan", ada.user, neutral),
        ("close_clan", ada.user, neutral),
    ]


async def test_a_moderator_cannot_act_on_their_own_clan(hall, mod):
    clan = await found(mod)
    refusal = await mod.refusal("mod_act", action="clear_clan", target=clan, reason="Mine")
    assert refusal.code == "forbidden"


async def test_a_muted_user_can_run_a_clan_but_write_nothing_on_its_page(hall):
    ada, bo = await people(hall, 2)
    clan = await found(ada, description="Kept", open=False)
    for wire in (ada, bo):
        await Operator(hall).post("mute-user", wire.user["id"], duration="1h")
    await ada.ask("clan_edit", clan=clan, name=NAME, description="Kept", open=False)
    for wire, kind, fields in (
        (ada, "clan_edit", {"clan": clan, "description": "Rude"}),
        (ada, "clan_edit", {"clan": clan, "name": "Rude"}),
        (bo, "clan_join", {"clan": clan, "message": "Rude"}),
        (bo, "clan_create", {"name": "Rude"}),
    ):
        assert "muted" in str(await wire.refusal(kind, **fields))
    await bo.ask("clan_join", clan=clan)
