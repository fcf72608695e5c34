"""Finds the entrant that a player joins: their own, or a fixed team."""

from wyrmhall.features.tournaments.organising.admission import owner_of
from wyrmhall.features.tournaments.organising.roster import Roster
from wyrmhall.features.tournaments.organising.wording import spoken
from wyrmhall.features.tournaments.records import StoredEntrant
from wyrmhall.features.tournaments.schema import entrants
from wyrmhall.users.blocks import any_block
from wyrmhall.users.clans import membership_of
from wyrmhall.users.friendships import friends_among
from wyrmhall.users.parties import roster_of
from wyrmhall_protocol.errors import Refusal


def team_for(roster: Roster, user: str, name: str | None, clan: str | None) -> StoredEntrant | None:
    """The existing team that has room for the player, or `None` if they begin a new entrant."""
    if name is None:
        return _waiting_strangers(roster, user, clan)
    named = roster.entrants(entrants.c.team.is_not(None))
    team = next((each for each in named if is_called(each, name)), None)
    if team is None:
        return None
    members = roster.members(team)
    if team.state != "incomplete":
        raise Refusal("table_full", "the team of that name has no free place")
    if team.clan != clan or not _welcomes(roster, members, user):
        raise Refusal("forbidden", "that team is for its captain's friends, party and clan")
    return team


def is_called(entrant: StoredEntrant, name: str) -> bool:
    return entrant.team is not None and spoken(entrant.team) == spoken(name)


def _waiting_strangers(roster: Roster, user: str, clan: str | None) -> StoredEntrant | None:
    """The start makes teams of those who came alone. After it they fill gaps, and then pair up."""
    if not roster.started or roster.head.terms.team_size == 1:
        return None
    unnamed = roster.entrants(entrants.c.team.is_(None), entrants.c.state == "incomplete")
    for team in sorted(unnamed, key=lambda each: not each.seed):
        if team.clan == clan and not any_block(roster.connection, [user], roster.members(team)):
            return team
    return None


def _welcomes(roster: Roster, members: list[str], user: str) -> bool:
    """In a private tournament, or one with a code, a team admits anyone."""
    connection, head = roster.connection, roster.head
    if not members or any_block(connection, [user], members):
        return False
    if head.code is not None or not head.listed:
        return True
    captain = members[0]
    party = roster_of(connection, captain)
    ours, theirs = membership_of(connection, captain), membership_of(connection, user)
    return bool(
        friends_among(connection, captain, [user])
        or (party and user in party.ids)
        or (ours and theirs and ours.clan == theirs.clan)
        or (owner_of(connection, captain) or captain) == (owner_of(connection, user) or user)
    )
