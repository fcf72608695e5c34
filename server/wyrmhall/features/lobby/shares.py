"""Chooses the tables of one of the lobby's lists, so that nobody can crowd the others out."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, desc, func, select

from wyrmhall.features.lobby.networks import networks
from wyrmhall.tables.listings import decode_listing
from wyrmhall.tables.schema import seats, tables
from wyrmhall.users.directory import users
from wyrmhall_protocol.documents import Listing

TABLES_SHOWN = 40
PER_PERSON = 3
"""A person's bot accounts count as that person."""
PER_NETWORK = 10
"""A network's further tables get only the places that are left, which a club may well fill."""

_PAGE, _FURTHER_PAGES = 100, 4
_MEMBERS = seats.join(users, users.c.id == seats.c.user_id).outerjoin(
    networks, networks.c.user_id == seats.c.user_id
)
_PERSON = func.coalesce(users.c.owner, users.c.id)


class _Member(NamedTuple):
    """Someone who hosts a table or sits at it."""

    person: str
    network: int | None


class _Share(NamedTuple):
    per_person: int
    per_network: float


_ROUNDS = (
    _Share(1, PER_NETWORK),
    _Share(PER_PERSON, PER_NETWORK),
    _Share(1, math.inf),
    _Share(PER_PERSON, math.inf),
)
"""Places are given out in rounds, each with a larger share and the newest tables first."""

_Page = dict[int, list[_Member]]
"""The members of each table, by its number."""


class _Places:
    """A table gets a place if any one member has room, so nobody can hide it by sitting down."""

    def __init__(self) -> None:
        self.tables: set[int] = set()
        self._people: Counter[str] = Counter()
        self._networks: Counter[int | None] = Counter()

    @property
    def full(self) -> bool:
        return len(self.tables) >= TABLES_SHOWN

    def give_out(self, page: _Page, share: _Share) -> None:
        for table, members in page.items():
            if not self.full and table not in self.tables and self._fits(members, share):
                self.tables.add(table)
                self._people.update({each.person for each in members})
                self._networks.update({each.network for each in members} - {None})

    def _fits(self, members: Sequence[_Member], share: _Share) -> bool:
        return not members or any(
            self._people[person] < share.per_person and self._networks[network] < share.per_network
            for person, network in members
        )

    def fits_in_sql(self, share: _Share) -> ColumnElement[bool]:
        """Lets the store skip the tables of those who have had their share, however many."""
        people = [each for each, count in self._people.items() if count >= share.per_person]
        crowded = [each for each, count in self._networks.items() if count >= share.per_network]
        with_room = (
            select(func.count())
            .select_from(_MEMBERS)
            .where(seats.c.table_number == tables.c.number, _PERSON.not_in(people))
            .where(func.coalesce(networks.c.network, -1).not_in(crowded))
        )
        return with_room.scalar_subquery() > 0


def fair_list(
    connection: Connection, status: str, among: Sequence[str] | None = None
) -> list[Listing]:
    """Public tables, newest first. `among` has the ids of the public ones to choose from."""
    wanted = _newest_public(status) if among is None else _newest_of(among)
    places, newest = _Places(), _page(connection, wanted)
    for share in _ROUNDS:
        places.give_out(page := newest, share)
        for _ in range(_FURTHER_PAGES):
            if places.full or len(page) < _PAGE:
                break
            older = tables.c.number < min(page)
            page = _page(connection, wanted.where(older, places.fits_in_sql(share)))
            places.give_out(page, share)
    chosen = select(tables.c.status, tables.c.listing).where(tables.c.number.in_(places.tables))
    rows = connection.execute(chosen.order_by(tables.c.number.desc()))
    return [decode_listing(row.listing) for row in rows if row.status == status]


def _newest_public(status: str) -> Select[int]:
    # The odd condition and order make PostgreSQL use the right index, as in `Listings.page`.
    public = tables.c.private.in_([False, False])
    query = select(tables.c.number).where(tables.c.status == status, public)
    return query.order_by(tables.c.private.desc(), tables.c.number.desc())


def _newest_of(ids: Sequence[str]) -> Select[int]:
    # The sum keeps the database from walking all tables by number.
    return select(tables.c.number).where(tables.c.id.in_(ids)).order_by(desc(tables.c.number + 0))


def _page(connection: Connection, newest: Select[int]) -> _Page:
    numbers = list(connection.scalars(newest.limit(_PAGE)))
    found = select(seats.c.table_number, _PERSON, networks.c.network).select_from(_MEMBERS)
    members = defaultdict(list)
    for table, *member in connection.execute(found.where(seats.c.table_number.in_(numbers))):
        members[table].append(_Member(*member))
    return {table: members[table] for table in numbers}
