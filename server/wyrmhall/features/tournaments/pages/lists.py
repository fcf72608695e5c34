"""Finds tournaments: the public ones, a user's own, and those in which they won a trophy."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, func, select, true, tuple_, union

from wyrmhall.features.tournaments.loading import as_head
from wyrmhall.features.tournaments.pages.summaries import summaries
from wyrmhall.features.tournaments.records import Head
from wyrmhall.features.tournaments.schema import (
    clan_events,
    entrants,
    games,
    players,
    staff,
    tournaments,
)
from wyrmhall.tables.schema import seats, tables
from wyrmhall_protocol.limits import MAX_INTEGER
from wyrmhall_protocol.topics.tournaments import OwnEntry, Trophy

MAX_OWN = 100
UNFINISHED_BATTLES, PAST_BATTLES = 10, 3
PODIUM = 3

_START = func.coalesce(tournaments.c.starts_at, MAX_INTEGER)


class Cursor(NamedTuple):
    """The last row of a page."""

    time: int
    id: str


class Filter(NamedTuple):
    game: str | None = None
    clan: str | None = None

    def public(self) -> tuple[Select[Any], ColumnElement[Any]]:
        """The query, and the column of end times by which its index is ordered."""
        query = select(tournaments).where(tournaments.c.listed == true())
        if self.game is not None:
            query = query.where(tournaments.c.game == self.game)
        if self.clan is None:
            return query, tournaments.c.ended_at
        held = clan_events.c.clan == self.clan, clan_events.c.tournament == tournaments.c.id
        return query.where(*held), clan_events.c.ended_at


def coming(connection: Connection, which: Filter, limit: int, after: Cursor | None) -> list[Head]:
    """Those that have not ended, soonest first. Those without a set time come last."""
    query, ended_at = which.public()
    query = query.where(ended_at.is_(None))
    if after is not None:
        query = query.where(tuple_(_START, tournaments.c.id) > after)
    rows = connection.execute(query.order_by(_START, tournaments.c.id).limit(limit))
    return [as_head(row) for row in rows]


def ended(
    connection: Connection, which: Filter, limit: int, after: Cursor | None, *, cancelled: bool
) -> list[Head]:
    """Latest first."""
    query, ended_at = which.public()
    query = _latest(query, ended_at, after)
    if not cancelled:
        query = query.where(tournaments.c.status == "finished")
    return [as_head(row) for row in connection.execute(query.limit(limit))]


def cursor_of(head: Head) -> Cursor:
    time = head.starts_at if head.ended_at is None else head.ended_at
    return Cursor(MAX_INTEGER if time is None else time, head.id)


def _latest(query: Select[Any], ended_at: ColumnElement[Any], after: Cursor | None) -> Select[Any]:
    query = query.where(ended_at <= (after.time if after else MAX_INTEGER))
    if after is not None:
        query = query.where((ended_at < after.time) | (tournaments.c.id < after.id))
    return query.order_by(ended_at.desc(), tournaments.c.id.desc())


def trophies(
    connection: Connection, user: str, limit: int, after: Cursor | None, *, private: bool
) -> list[Trophy]:
    """To come last earns none, however small the field."""
    others = players.alias()
    beaten = select(others).where(
        others.c.tournament == players.c.tournament, others.c.place > players.c.place
    )
    query = select(players.c.tournament, players.c.place).where(
        players.c.user_id == user,
        players.c.place <= PODIUM,
        players.c.tournament == tournaments.c.id,
        beaten.exists(),
    )
    if not private:
        query = query.where(tournaments.c.listed == true())
    won = connection.execute(_latest(query, players.c.ended_at, after).limit(limit)).all()
    shown = summaries(connection, _heads(connection, [row.tournament for row in won]))
    return [Trophy(tournament=each, place=row.place) for each, row in zip(shown, won, strict=True)]


def own_entries(connection: Connection, user: str) -> list[OwnEntry]:
    unfinished = players.c.user_id == user, players.c.ended_at.is_(None)
    entered = select(players.c.tournament, players.c.unasked, entrants.c.state).where(
        *unfinished,
        entrants.c.tournament == players.c.tournament,
        entrants.c.number == players.c.entrant,
    )
    own = {row.tournament: row for row in connection.execute(entered)}
    related = union(
        select(entered.subquery().c.tournament),
        select(staff.c.tournament).where(staff.c.user_id == user),
    )
    query = select(tournaments).where(
        tournaments.c.id.in_(related), tournaments.c.ended_at.is_(None)
    )
    rows = connection.execute(query.order_by(_START, tournaments.c.id).limit(MAX_OWN))
    shown = summaries(connection, [as_head(row) for row in rows])
    entries, wanted_at = [OwnEntry(tournament=each) for each in shown], _tables(connection, user)
    for entry in entries:
        if (tournament := entry["tournament"]["id"]) in own:
            entry["state"] = own[tournament].state
            if own[tournament].unasked:
                entry["unasked"] = True
        if tournament in wanted_at:
            entry["table"] = wanted_at[tournament]
    return entries


def battles_of(connection: Connection, clan: str) -> list[Head]:
    """Its clan matches, private ones too: the unfinished, soonest first, and then the latest."""
    query = select(tournaments).where(
        clan_events.c.clan == clan, clan_events.c.tournament == tournaments.c.id
    )
    unfinished = query.where(clan_events.c.ended_at.is_(None)).order_by(_START, tournaments.c.id)
    past = _latest(query, clan_events.c.ended_at, None).where(tournaments.c.status == "finished")

    def matches(among: Select[Any]) -> list[Head]:
        heads = map(as_head, connection.execute(among.limit(MAX_OWN)))
        return [
            head for head in heads if head.terms.rules.boards and clan in head.terms.rules.clans
        ]

    return matches(unfinished)[:UNFINISHED_BATTLES] + matches(past)[:PAST_BATTLES]


def _tables(connection: Connection, user: str) -> dict[str, str]:
    """The user's unfinished table in each tournament."""
    own = select(seats.c.table_number).where(seats.c.user_id == user, seats.c.active == true())
    ids = select(tables.c.id).where(tables.c.number.in_(own))
    query = select(*games.c["tournament", "table_id"]).where(games.c.table_id.in_(ids))
    return {row.tournament: row.table_id for row in connection.execute(query)}


def _heads(connection: Connection, ids: Sequence[str]) -> list[Head]:
    rows = connection.execute(select(tournaments).where(tournaments.c.id.in_(ids)))
    found = {row.id: as_head(row) for row in rows}
    return [found[each] for each in ids]
