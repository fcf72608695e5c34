"""Who may play in a tournament."""

from sqlalchemy import Connection, func, select

from wyrmhall.features.tournaments import formats
from wyrmhall.features.tournaments.loading import record_of, staff_of
from wyrmhall.features.tournaments.organising.authority import organisers_of
from wyrmhall.features.tournaments.organising.limits import MAX_ENTRIES
from wyrmhall.features.tournaments.organising.roster import Roster
from wyrmhall.features.tournaments.records import CASTER, Head, StoredEntrant
from wyrmhall.features.tournaments.schema import players
from wyrmhall.tables.casters import kept_from_playing
from wyrmhall.users.blocks import blockers_among
from wyrmhall.users.clans import membership_of
from wyrmhall.users.directory import users
from wyrmhall_protocol.errors import Refusal


def admit(roster: Roster, user: str) -> str | None:
    """Refuse a player who may not play here. Returns the clan for which they play in a battle.

    Their account is locked, so that deleting it cannot leave an entry behind.
    """
    connection, head, terms = roster.connection, roster.head, roster.head.terms
    account = connection.execute(select(users).where(users.c.id == user).with_for_update()).first()
    if account is None or account.banned:
        raise Refusal("forbidden", "that account has been closed or banned")
    if kept_from_playing(connection, staff_of(connection, head.id, CASTER), [user]):
        raise Refusal(
            "forbidden", "a caster sees every hand, so neither they nor their bots can play"
        )
    if blockers_among(connection, user, organisers_of(connection, head)):
        raise Refusal("forbidden", "the organiser does not admit this player")
    if terms.admits == "people" and account.owner is not None:
        raise Refusal("forbidden", "this tournament is for people only")
    if terms.admits == "bots" and account.owner is None:
        raise Refusal("forbidden", "this tournament is for bot accounts only")
    by_rating = terms.min_rating is not None or terms.max_rating is not None
    if (terms.rated or by_rating) and account.owned_name is None:
        raise Refusal("forbidden", "this tournament is for registered players")
    return _clan_of(connection, head, user)


def admit_newcomer(roster: Roster, user: str) -> str | None:
    """As `admit`, with the rules that are checked only once, since playing changes a rating."""
    clan, terms = admit(roster, user), roster.head.terms
    if terms.min_rating is not None and roster.rating_of(user) < terms.min_rating:
        raise Refusal("forbidden", f"this tournament is for ratings of {terms.min_rating} or more")
    if terms.max_rating is not None and roster.rating_of(user) > terms.max_rating:
        raise Refusal("forbidden", f"this tournament is for ratings of {terms.max_rating} or less")
    unfinished = players.c.user_id == user, players.c.ended_at.is_(None)
    entries = select(func.count(players.c.entrant)).where(*unfinished)
    if roster.connection.execute(entries).scalar_one() >= MAX_ENTRIES:
        raise Refusal(
            "forbidden", f"a player can be in at most {MAX_ENTRIES} unfinished tournaments"
        )
    return clan


def owner_of(connection: Connection, user: str) -> str | None:
    owner: str | None = connection.scalar(select(users.c.owner).where(users.c.id == user))
    return owner


def require_still_in(roster: Roster, entrant: StoredEntrant) -> None:
    if roster.started and roster.head.terms.rules.format == "knockout":
        lines = formats.standings(record_of(roster.connection, roster.head.id).field)
        if any(line.out for line in lines if line.entrant == entrant.number):
            raise Refusal("forbidden", "that place has been knocked out")


def _clan_of(connection: Connection, head: Head, user: str) -> str | None:
    rivals = head.terms.rules.clans
    if not (rivals or head.terms.members_only):
        return None
    membership = membership_of(connection, user)
    if membership is None or membership.clan not in (rivals or [head.clan]):
        whose = "the clans that meet in it" if rivals else "its clan"
        raise Refusal("forbidden", f"this tournament is for members of {whose}")
    return membership.clan if rivals else None
