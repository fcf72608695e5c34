"""One user's record against another. Private matches count, since both were there."""

from typing import Any, Literal

from sqlalchemy import Row, select

from wyrmhall.features.profiles.past_seats import MAX_TABLES, past_seats
from wyrmhall.match.games import rules_for
from wyrmhall.store.store import Store
from wyrmhall.tables.listings import decode_listing
from wyrmhall.tables.schema import seats, tables
from wyrmhall_protocol.topics.profiles import HeadToHead, Tally

_theirs = seats.alias("theirs")


async def head_to_head(store: Store, user: str, other: str) -> HeadToHead:
    their_seat = select(_theirs.c.seat).where(
        _theirs.c.table_number == seats.c.table_number, _theirs.c.user_id == other
    )
    columns = seats.c.seat, seats.c.unrated, their_seat.scalar_subquery().label("their_seat")
    games: dict[str, Tally] = {}
    searched = 0
    async for rows in past_seats(store, user, *columns):
        searched += len(rows)
        met = {
            row.table_number: row
            for row in rows
            if None not in (row.seat, row.their_seat) and row.unrated != "voided"
        }
        query = select(*tables.c["number", "game", "rules", "listing"])
        for table in await store.fetch_rows(query.where(tables.c.number.in_(met))) if met else ():
            if outcome := _outcome(table, met[table.number].seat, met[table.number].their_seat):
                tally = games.setdefault(table.game, Tally(wins=0, losses=0, draws=0, together=0))
                tally[outcome] += 1
    return HeadToHead(games=games, complete=searched < MAX_TABLES)


def _outcome(
    table: Row[Any], own: int, other: int
) -> Literal["wins", "losses", "draws", "together"] | None:
    listing = decode_listing(table.listing)
    if listing["status"] != "finished":
        return None
    game = rules_for(table.game, abs(table.rules))
    teams = game.teams(listing["size"], listing["options"]) if game else ()
    if any(own in team and other in team for team in teams):
        return "together"
    ours, theirs = (listing["result"]["ranks"].get(str(seat)) for seat in (own, other))
    # A faulty plug-in may give no proper places.
    if not (isinstance(ours, int) and isinstance(theirs, int)):
        return None
    return "draws" if ours == theirs else "wins" if ours < theirs else "losses"
