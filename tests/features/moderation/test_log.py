"""No action is missing from the log, whenever the database fails."""

import pytest

from tests.features.moderation.kit import act, register
from tests.support.wire import Refused, start_table


async def logged(operator):
    return [entry["action"] for entry in (await operator.get("log"))["entries"]]


def fail_after_next_commit(hall, monkeypatch):
    """As if the node died as soon as it had stored one thing more."""
    commit = hall.disk.commit

    async def last_commit(rows, jobs):
        outcome = await commit(rows, jobs)
        hall.disk.failing = "before"
        return outcome

    monkeypatch.setattr(hall.disk, "commit", last_commit)


async def test_a_table_is_not_ended_before_that_is_logged(hall, operator, mod, monkeypatch):
    table = await start_table([await hall.dial(), await hall.dial()])
    await hall.settle()
    journal = await hall.journal(table)
    fail_after_next_commit(hall, monkeypatch)
    with pytest.raises(Refused, match="unavailable"):
        await act(mod, "end_table", table)
    assert await hall.journal(table) == journal
    assert await logged(operator) == ["end_table", "add_moderator"]


async def test_a_rename_is_stored_with_its_entry_and_its_notice(hall, operator, mod, monkeypatch):
    rude = await register(hall, "Rude")
    await hall.settle()
    fail_after_next_commit(hall, monkeypatch)
    await act(mod, "rename", rude, name="Polite")
    record = await operator.get("user", target="Polite")
    assert [each["kind"] for each in record["sanctions"]] == ["rename"]
    assert await logged(operator) == ["rename", "add_moderator"]


async def test_a_refused_action_leaves_no_entry(hall, operator, mod):
    guest = (await hall.dial()).user["id"]
    table = await start_table([await hall.dial(), await hall.dial()])
    attempts = {"end": "missing", "void-match": table, "reset-password": guest, "rename": guest}
    for route, target in attempts.items():
        response = await operator.attempt(route, target, reason="Rude", name="Warden")
        assert response.is_client_error, route
    assert await logged(operator) == ["add_moderator"]


async def test_only_the_operator_acts_while_nothing_can_be_logged(hall, operator, mod, caplog):
    table = await start_table([await hall.dial(), await hall.dial()])
    hall.disk.failing = "before"
    with pytest.raises(Refused, match="unavailable"):
        await act(mod, "end_table", table)
    assert "not in the log" not in caplog.text
    await operator.post("announce", "Back soon")
    assert (await mod.push("notice"))["text"] == "Back soon"
    assert "not in the log: announce 'Back soon'" in caplog.text
