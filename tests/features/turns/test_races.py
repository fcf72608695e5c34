"""Nodes that handle a table's changes at once, and in any order, agree on its items."""

import asyncio
from dataclasses import replace

from tests.features.turns.kit import DAILY
from tests.support.rows import index
from wyrmhall.features.turns.notices import TurnNotices
from wyrmhall.tables.index import Turn, Turns
from wyrmhall.users.inbox import Inbox


async def test_racing_updates_leave_only_the_last_turns_item(rows):
    await rows.add_users("ab")
    number = (await rows.add_table("t", users="ab")).number
    inbox = Inbox(rows.clock, rows.store, rows.events)
    notices = TurnNotices(rows.clock, rows.store, rows.timers, inbox)
    updates = []
    for turn in range(1, 13):
        indexed = index("t", turn, users="ab", clock=DAILY)
        indexed.listing["game"] = "game"
        turns = Turns((Turn(turn % 2, turn, missed=True),))
        await rows.tables.write_index(number, replace(indexed, turns=turns))
        for _ in range(2):
            update = rows.store.write(lambda connection: notices.update(connection, "t"))
            updates.append(asyncio.create_task(update))
    await asyncio.gather(*updates)
    assert [(item["id"], item["read"]) for item in await inbox.of("a")] == [
        ("your_turn:t:0:12", False)
    ]
    assert await inbox.of("b") == []
