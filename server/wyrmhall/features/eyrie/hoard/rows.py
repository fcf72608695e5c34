"""A hoard's goods and its log. Lock the users concerned before their hoard."""

from collections.abc import Sequence
from dataclasses import dataclass

import msgspec
from sqlalchemy import Connection, delete, insert, select, update

from wyrmhall.features.eyrie.deed import Deed
from wyrmhall.features.eyrie.goods import listed
from wyrmhall.features.eyrie.numbers import NUMBERS
from wyrmhall.features.eyrie.schema import hoard_lines, hoards
from wyrmhall.store.store import Store
from wyrmhall.users.directory import current_users
from wyrmhall_protocol.topics.hoard import HoardLine

_decode_goods = msgspec.json.Decoder(dict[str, int]).decode


@dataclass(slots=True)
class LockedHoard:
    clan: str
    goods: dict[str, int]
    last_line: int

    @classmethod
    def of(cls, store: Store, connection: Connection, clan: str) -> "LockedHoard":
        """A clan that has no row is given one, so that there is always a row to lock."""
        empty = store.insert(hoards).values(clan=clan, goods=b"{}", last_line=0)
        locked = empty.on_conflict_do_update(index_elements=["clan"], set_={"clan": clan})
        row = connection.execute(locked.returning(hoards)).one()
        return cls(clan, _decode_goods(row.goods), row.last_line)

    def save(self, deed: Deed, goods: str, change: int) -> None:
        """Store its goods, and log the change that has been made to them."""
        connection, clan, number = deed.connection, self.clan, self.last_line + 1
        values = {"goods": msgspec.json.encode(self.goods), "last_line": number}
        connection.execute(update(hoards).filter_by(clan=clan).values(values))
        line = {"user_id": deed.user, "done_at": deed.now, "goods": goods, "change": change}
        connection.execute(insert(hoard_lines).values(clan=clan, number=number, **line))
        too_old = hoard_lines.c.number <= number - NUMBERS.hoard.log_lines
        connection.execute(delete(hoard_lines).filter_by(clan=clan).where(too_old))

    def remove(self, connection: Connection) -> None:
        for table in (hoards, hoard_lines):
            connection.execute(delete(table).filter_by(clan=self.clan))


def goods_in(connection: Connection, clan: str) -> dict[str, int]:
    return _decode_goods(connection.scalar(select(hoards.c.goods).filter_by(clan=clan)) or b"{}")


def log_of(connection: Connection, clan: str) -> list[HoardLine]:
    latest_first = select(hoard_lines).filter_by(clan=clan).order_by(hoard_lines.c.number.desc())
    rows = connection.execute(latest_first).all()
    known = current_users(connection, list({row.user_id for row in rows if row.user_id}))
    lines = []
    for row in rows:
        (goods,) = listed({row.goods: abs(row.change)})
        line = HoardLine(at=row.done_at, deed="gave" if row.change > 0 else "took", goods=goods)
        if row.user_id in known:
            line["user"] = known[row.user_id]
        lines.append(line)
    return lines


def anonymise_lines(connection: Connection, ids: Sequence[str]) -> None:
    theirs = update(hoard_lines).where(hoard_lines.c.user_id.in_(ids))
    connection.execute(theirs.values(user_id=None))
