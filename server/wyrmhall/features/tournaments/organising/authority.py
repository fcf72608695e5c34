"""Who may organise a tournament."""

from typing import Literal

from sqlalchemy import Connection, select

from wyrmhall.features.tournaments.loading import staff_of
from wyrmhall.features.tournaments.records import CASTER, ORGANISER, Head
from wyrmhall.features.tournaments.schema import games
from wyrmhall.tables.casters import kept_from_playing
from wyrmhall.users.clans import members, membership_of
from wyrmhall.users.moderation import moderators
from wyrmhall_protocol.errors import Refusal

Standing = Literal["organiser", "officer", "moderator"]


def standing_in(connection: Connection, head: Head, user: str) -> Standing | None:
    """By what right someone organises it: as its maker, for its clan, or for the hall."""
    if user in staff_of(connection, head.id, ORGANISER):
        return "organiser"
    membership = membership_of(connection, user) if head.clan else None
    if membership and membership.leads and membership.clan == head.clan:
        return "officer"
    if connection.execute(select(moderators).where(moderators.c.user_id == user)).first():
        return "moderator"
    return None


def may_organise(connection: Connection, head: Head, user: str) -> bool:
    return standing_in(connection, head, user) is not None


def leaders_of(connection: Connection, clan: str) -> list[str]:
    """A clan's owner and officers."""
    leading = members.c.clan == clan, members.c.role != "member"
    return list(connection.scalars(select(members.c.user_id).where(*leading)))


def organisers_of(connection: Connection, head: Head) -> set[str]:
    """Everyone for whom `may_organise` is true."""
    return {
        *staff_of(connection, head.id, ORGANISER),
        *(leaders_of(connection, head.clan) if head.clan else ()),
        *connection.scalars(select(moderators.c.user_id)),
    }


def require_organiser(connection: Connection, head: Head, user: str) -> Standing:
    if (standing := standing_in(connection, head, user)) is None:
        raise Refusal("forbidden", "only the tournament's organisers can do that")
    return standing


def require_no_hands_seen(connection: Connection, head: Head, user: str) -> None:
    """An organiser who also casts cannot write to the players while they hold cards."""
    if kept_from_playing(connection, staff_of(connection, head.id, CASTER), [user]):
        playing = games.c.tournament == head.id, games.c.places.is_(None)
        if head.ended_at is None and connection.scalar(select(games.c.board).where(*playing)):
            raise Refusal("forbidden", "a caster cannot write to the players while games are on")


def require_unfinished(head: Head) -> None:
    if head.status in ("finished", "cancelled"):
        raise Refusal("forbidden", "this tournament is over")
