import asyncio

from wyrmhall.features.desk.rows import PARTS, DeskRows


async def test_first_changes_from_several_devices_make_one_desk_and_are_all_kept(rows):
    await rows.add_users("a")
    desks = DeskRows(rows.store)
    changes = (desks.change("a", lambda _, part=part: {part: False}) for part in PARTS)
    (key,) = {desk["key"] for desk, _ in await asyncio.gather(*changes)}
    desk = {"key": key, "version": len(PARTS)} | dict.fromkeys(PARTS, False)
    assert await desks.by_keys([key, "wrong"]) == {key: ("a", desk)}
