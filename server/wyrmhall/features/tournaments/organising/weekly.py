"""Makes the following week's tournament."""

from msgspec.structs import replace
from sqlalchemy import Connection

from wyrmhall.dates import weeks_later
from wyrmhall.features.tournaments.changes import Changes, set_head
from wyrmhall.features.tournaments.loading import staff_of
from wyrmhall.features.tournaments.organising.founding import UNSTARTED, found
from wyrmhall.features.tournaments.records import CASTER, ORGANISER, Head
from wyrmhall.ids import unguessable
from wyrmhall.users.clans import badges_of
from wyrmhall.users.directory import users
from wyrmhall.users.locks import lock_users

MOST_IDLE_WEEKS = 3


def repeat_weekly(connection: Connection, changes: Changes, head: Head, *, held: bool) -> None:
    """Call it as a tournament starts, or is called off for too few players and so is not `held`.

    It does nothing unless the tournament is weekly and has no successor yet.
    """
    if not head.weekly or head.next is not None:
        return
    terms, now = head.terms, changes.clock.now()
    idle_weeks = 0 if held else terms.idle_weeks + 1
    organisers = _in_good_standing(connection, head, ORGANISER)
    if idle_weeks >= MOST_IDLE_WEEKS or not _may_go_on(connection, head, organisers):
        set_head(connection, head.id, weekly=False)
        return
    first_at, week = terms.first_at or head.starts_at or now, terms.week + 1
    while (starts_at := weeks_later(first_at, week, terms.time_zone)) <= now:
        week += 1
    following = replace(
        head,
        id=unguessable(),
        key=None,
        terms=replace(terms, first_at=first_at, week=week, idle_weeks=idle_weeks),
        created_at=now,
        starts_at=starts_at,
        **UNSTARTED,
    )
    found(connection, changes, following, organisers, _in_good_standing(connection, head, CASTER))
    set_head(connection, head.id, next=following.id)


def _in_good_standing(connection: Connection, head: Head, role: str) -> list[str]:
    named = staff_of(connection, head.id, role)
    return lock_users(connection, users.c.id.in_(named), ~users.c.banned) if named else []


def _may_go_on(connection: Connection, head: Head, organisers: list[str]) -> bool:
    """Its clans must all exist. A clan's own event outlasts the officer who made it."""
    clans = {clan for clan in (head.clan, *head.terms.rules.clans) if clan}
    return len(badges_of(connection, clans)) == len(clans) and bool(organisers or head.clan)
