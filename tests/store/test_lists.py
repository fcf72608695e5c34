"""Lists that are read in pieces are still whole and in order."""

from wyrmhall.features.profiles import history
from wyrmhall.tables.index import Wake


async def all_pages(read):
    pages, after = [], None
    while not pages or after:
        page, after = await read(after)
        pages.append(page)
    return pages


async def test_tables_of_several_statuses_and_privacies_are_merged_newest_first(rows):
    for number, table in enumerate("abcdefgh"):
        fields = {"private": True} if number % 3 == 0 else {}
        await rows.add_table(table, status=("waiting", "playing")[number % 2], **fields)

    async def ids(**filters):
        pages = await all_pages(
            lambda after: rows.listings.page(["waiting", "playing"], 3, after=after, **filters)
        )
        return ["".join(each["id"] for each in page) for page in pages]

    assert await ids() == await ids(game="game") == ["hfe", "cb"]
    assert await ids(private=True) == await ids(private=True, game="game") == ["hgf", "edc", "ba"]


async def test_a_history_is_searched_a_stretch_at_a_time_and_misses_nothing(rows, monkeypatch):
    monkeypatch.setattr(history, "TABLES_SEARCHED", 3)
    for table in "abcdefghij":
        game = "rare" if table in "abdhj" else "common"
        await rows.add_table(table, game=game, status="finished", users="u", wake_at=Wake.NEVER)

    async def ids(game, limit):
        pages = await all_pages(
            lambda after: history.played_matches(
                rows.store, "u", limit, game=game, after=after, private=False
            )
        )
        return ["".join(each["table"]["id"] for each in page) for page in pages]

    assert await ids("rare", 2) == ["jh", "", "db", "a"]
    assert await ids(None, 2) == ["ji", "hg", "fe", "dc", "ba"]
