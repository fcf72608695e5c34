"""Reports and sanctions in the Python SDK and the terminal."""

import asyncio
import io

import pytest
from rich.console import Console

from wyrmhall_client import errors
from wyrmhall_client.terminal.sanctions import acknowledge_all, showing_sanctions


@pytest.fixture
def admin(server, http):
    headers = {"Authorization": f"Bearer {(server.data / 'admin.token').read_text().strip()}"}

    async def admin(route, **fields):
        url = f"{server.url}/api/admin/{route}"
        if route == "user":
            return (await http.get(url, params=fields, headers=headers)).json()
        return (await http.post(url, json=fields, headers=headers)).raise_for_status()

    return admin


async def test_a_report_arrives_and_the_ban_that_follows_gives_its_reason(user, admin):
    ann, troll = await user(), await user()
    target, pushes = troll.user["id"], troll.pushes("moderation")
    await ann.report(target, "spam", table=(await troll.create("dragonheart")).id, text="Links")
    (report,) = (await admin("user", target=target))["reports"]
    assert (report["reporter"], report["reason"]) == (ann.user, "spam")

    await admin("ban-user", target=target, reason="Spam")
    assert (await anext(pushes))["sanctions"] == troll.sanctions != []
    with pytest.raises(errors.Banned, match="The reason: Spam"):
        await anext(pushes)


async def test_the_terminal_prints_each_warning_once_until_it_is_acknowledged(user, admin):
    token = (first := await user()).token
    await admin("warn", target=first.user["id"], reason="[red]While away")
    client, shown = await user(token=token), io.StringIO()
    async with showing_sanctions(client, Console(file=shown, width=200)):
        pushes = client.pushes("moderation")
        await admin("warn", target=client.user["id"], reason="Just now")
        await anext(pushes)
        await asyncio.sleep(0)
    assert [line for line in shown.getvalue().splitlines() if "understood" not in line] == [
        "A moderator has warned you. The reason: [red]While away",
        "A moderator has warned you. The reason: Just now",
    ]
    await acknowledge_all(client)
    assert (await user(token=token)).sanctions == []
