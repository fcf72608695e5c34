"""Tournaments as lists show them."""

from collections.abc import Sequence

from sqlalchemy import Connection, func, select

from wyrmhall.features.tournaments.records import ORGANISER, Head
from wyrmhall.features.tournaments.schema import players, staff
from wyrmhall.users.clans import badges_of
from wyrmhall.users.directory import public_user, users
from wyrmhall_protocol.topics.tournaments import TournamentSummary


def summaries(connection: Connection, heads: Sequence[Head]) -> list[TournamentSummary]:
    if not heads:
        return []
    ids = [head.id for head in heads]
    entered = players.c.tournament.in_(ids), players.c.entrant.is_not(None)
    counting = select(players.c.tournament, func.count()).where(*entered)
    counts = {row[0]: row[1] for row in connection.execute(counting.group_by("tournament"))}
    organising = select(staff.c.tournament, users).where(
        staff.c.tournament.in_(ids), staff.c.role == ORGANISER, staff.c.user_id == users.c.id
    )
    organisers = {row.tournament: public_user(row) for row in connection.execute(organising)}
    badges = badges_of(connection, {head.clan for head in heads if head.clan})
    listed = [_own_fields(head, counts.get(head.id, 0)) for head in heads]
    for head, summary in zip(heads, listed, strict=True):
        if head.id in organisers:
            summary["organiser"] = organisers[head.id]
        if head.clan in badges:
            summary["clan"] = badges[head.clan]
    return listed


def _own_fields(head: Head, entered: int) -> TournamentSummary:
    summary = TournamentSummary(
        id=head.id,
        name=head.name,
        game=head.game,
        seats=head.terms.seats,
        format=head.terms.rules.format,
        status=head.status,
        players=entered,
        created_at=head.created_at,
    )
    if head.starts_at is not None:
        summary["starts_at"] = head.starts_at
    if head.ended_at is not None:
        summary["ended_at"] = head.ended_at
    if head.terms.rated:
        summary["rated"] = True
    if not head.listed:
        summary["private"] = True
    if head.weekly:
        summary["weekly"] = True
    if head.terms.needs_check_in:
        summary["check_in"] = True
    return summary
