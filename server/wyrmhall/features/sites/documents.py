"""A table as the site is told of it. It is read from the index, so the spectators' delay holds."""

from typing import get_args

from sqlalchemy import Connection, select

from wyrmhall.features.sites.schema import site_tables
from wyrmhall.match.seating import Occupant
from wyrmhall.tables.listings import decode_listing
from wyrmhall.tables.schema import tables
from wyrmhall.users.directory import current_users
from wyrmhall.users.site_users import subs_of
from wyrmhall_protocol.documents import Level, Seat
from wyrmhall_protocol.topics.privacy import DELETED_NAME
from wyrmhall_protocol.topics.sites import SiteSeat, SiteTable

_LEVELS: dict[str, Level] = {level: level for level in get_args(Level)}


def site_table(connection: Connection, table: str) -> SiteTable | None:
    """It is `None` for a table that is not the site's."""
    query = select(site_tables, tables.c.listing).where(
        site_tables.c.table_id == table, tables.c.id == site_tables.c.table_id
    )
    if (row := connection.execute(query).first()) is None:
        return None
    listing = decode_listing(row.listing)
    document = SiteTable(
        id=table,
        game=listing["game"],
        status=listing["status"],
        created_at=listing["created_at"],
        seats=_seats(connection, _holders(row.lineup.split(), listing["seats"])),
    )
    if "rated" in listing:
        document["rated"] = True
    if row.reference is not None:
        document["reference"] = row.reference
    if row.rematch_of is not None:
        document["rematch_of"] = row.rematch_of
    if "result" in listing:
        document["result"] = listing["result"]
    return document


def _holders(lineup: list[str], seated: dict[str, Seat]) -> list[str]:
    """Whoever sits in a seat comes first, since the host of a rematch can give one away."""
    now = {int(seat): each.get("user") or each.get("bot", "") for seat, each in seated.items()}
    return [now.get(seat, given) for seat, given in enumerate(lineup)]


def _seats(connection: Connection, holders: list[str]) -> list[SiteSeat]:
    ids = [each for each in holders if each not in _LEVELS]
    users, subs = current_users(connection, ids), subs_of(connection, ids)

    def seat(holder: str) -> SiteSeat:
        if level := _LEVELS.get(holder):
            bot = Occupant(None, level).view(ready=False, resigned=False)
            return SiteSeat(name=bot["name"], bot=level)
        if holder not in users:
            return SiteSeat(name=DELETED_NAME)
        if holder not in subs:
            return SiteSeat(name=users[holder]["name"], user=holder)
        return SiteSeat(name=users[holder]["name"], sub=subs[holder], user=holder)

    return [seat(holder) for holder in holders]
