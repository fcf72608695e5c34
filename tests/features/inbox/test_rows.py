"""The inbox's statements, on each database."""

import asyncio
from functools import partial

from sqlalchemy import insert

from wyrmhall.features.inbox.tidying import Tidying
from wyrmhall.users.directory import users
from wyrmhall.users.inbox import Inbox, NewItem
from wyrmhall.users.inbox_rows import MOST


async def test_racing_additions_are_neither_doubled_nor_kept_past_the_limit(rows):
    inbox = Inbox(rows.clock, rows.store, rows.events)
    ada = {"id": "ada", "name": "Ada", "name_key": "ada", "banned": False}
    await rows.store.execute(insert(users).values(**ada, created_at=0, seen_at=0))

    async def add(number):
        item = NewItem(id=str(number), kind="matched", words="")
        await rows.store.write(partial(inbox.add, user="ada", item=item))
        await rows.store.write(await Tidying(inbox).tidy("ada"))

    await asyncio.gather(*map(add, [0, 1, 0, 1]))
    assert sorted(item["id"] for item in await inbox.of("ada")) == ["0", "1"]
    await asyncio.gather(*map(add, range(2, MOST["matched"] + 10)))
    assert len(await inbox.of("ada")) == MOST["matched"]
