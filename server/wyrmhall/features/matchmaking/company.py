"""Whom a user who queues takes along."""

from msgspec.structs import replace
from sqlalchemy import Connection

from wyrmhall.features.matchmaking.lineup import require_fit
from wyrmhall.features.matchmaking.tickets import Ticket
from wyrmhall.tables.quota import TableQuota
from wyrmhall.users.blocks import any_block
from wyrmhall.users.directory import users
from wyrmhall.users.locks import lock_users
from wyrmhall.users.parties import Roster, keep_party, roster_of
from wyrmhall_protocol.errors import Refusal


def with_party(connection: Connection, ticket: Ticket) -> Ticket:
    """The ticket for its user's whole party, if they have one and do not queue alone."""
    roster = None if ticket.alone else roster_of(connection, ticket.user["id"])
    if roster is None or roster.queues_as is None:
        return ticket
    if roster.leader != ticket.user["id"]:
        raise Refusal("forbidden", "only the party's leader can look for a game for it")
    if any_block(connection, roster.ids, roster.ids):
        raise Refusal("forbidden", "you and one of these players cannot play together")
    ticket = for_roster(ticket, roster)
    require_fit(ticket)
    return ticket


def for_roster(ticket: Ticket, roster: Roster) -> Ticket:
    companions = tuple(roster.members[1:])
    return replace(ticket, party=roster.party, roster=roster.version, companions=companions)


async def require_companions_room(quota: TableQuota, ticket: Ticket) -> None:
    full = await quota.full([each["id"] for each in ticket.companions])
    for each in ticket.companions:
        if each["id"] in full:
            limit = f"your party cannot search while {each['name']} has too many unfinished tables"
            raise Refusal("rate_limited", limit)


def keep_together(connection: Connection, ticket: Ticket, until: int) -> None:
    """Keep the ticket's party, if it has one, from expiring before then."""
    if ticket.party:
        lock_users(connection, users.c.id.in_(ticket.ids))
        keep_party(connection, ticket.party, until)
