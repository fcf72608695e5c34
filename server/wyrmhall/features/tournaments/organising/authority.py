"""Who may organise a tournament."""

from typing import Literal

from sqlalchemy import Connection, exists, func, select

from wyrmhall.features.tournaments.loading import staff_of
from wyrmhall.features.tournaments.records import CASTER, ORGANISER, Head
from wyrmhall.features.tournaments.schema import games, players
from wyrmhall.tables.casters import kept_from_playing
from wyrmhall.users.clans import members, membership_of
from wyrmhall.users.directory import users
from wyrmhall.users.moderation import moderators
from wyrmhall_protocol.errors import Refusal

Standing = Literal["organiser", "officer", "moderator"]


def organisers_of(connection: Connection, head: Head) -> list[str]:
    """Its maker, unless it is a challenge: there the two clans are equals."""
    return [] if head.terms.challenger else staff_of(connection, head.id, ORGANISER)


def standing_in(connection: Connection, head: Head, user: str) -> Standing | None:
    """By what right someone organises it: as its maker, for its clan, or for the hall."""
    if user in organisers_of(connection, head):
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


def table_organisers(connection: Connection, head: Head) -> set[str]:
    """The organisers who have powers at its tables: those with nothing to gain from a result."""
    named = set(connection.scalars(select(moderators.c.user_id)))
    if rivals := head.terms.rules.clans:
        # A battle is made by one of its sides.
        partisans = members.c.user_id.in_(named), members.c.clan.in_(rivals)
        named -= set(connection.scalars(select(members.c.user_id).where(*partisans)))
        named -= set(staff_of(connection, head.id, ORGANISER))
    else:
        named.update(staff_of(connection, head.id, ORGANISER))
        named.update(leaders_of(connection, head.clan) if head.clan else ())
    entered = select(func.coalesce(users.c.owner, users.c.id)).where(
        users.c.id.in_(named) | users.c.owner.in_(named),
        exists().where(players.c.tournament == head.id, players.c.user_id == users.c.id),
    )
    return named - set(connection.scalars(entered))


def require_organiser(connection: Connection, head: Head, user: str) -> Standing:
    if (standing := standing_in(connection, head, user)) is None:
        raise Refusal("forbidden", "only the tournament's organisers can do that")
    return standing


def require_no_hands_seen(connection: Connection, head: Head, user: str) -> None:
    """An organiser who also casts cannot write to the players while they hold cards."""
    if kept_from_playing(connection, staff_of(connection, head.id, CASTER), [user]):
        seated = games.c.tournament == head.id, games.c.table_id.is_not(None)
        if connection.scalar(select(games.c.board).where(*seated, games.c.ended_at.is_(None))):
            raise Refusal("forbidden", "a caster cannot write to the players while games are on")


def require_unfinished(head: Head) -> None:
    if head.status in ("finished", "cancelled"):
        raise Refusal("forbidden", "this tournament is over")
