"""Stores a new tournament."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from sqlalchemy import Connection, insert

from wyrmhall.features.tournaments.changes import STEP, Changes
from wyrmhall.features.tournaments.records import CASTER, ORGANISER, Head
from wyrmhall.features.tournaments.schema import clan_events, staff, tournaments
from wyrmhall_protocol.fields import DAY_MS

EXPIRE = "tournaments.expire"
"""The timer that cancels a tournament which was never given a start, or ends a forgotten pause."""
EXPIRES_MS = 30 * DAY_MS
LONGEST_PAUSE_MS = 90 * DAY_MS

UNSTARTED: Mapping[str, Any] = {
    "status": "waiting",
    "version": 1,
    "round": 0,
    "excused_until": 0,
    **dict.fromkeys(
        ["next", "paused_at", "ended_at", "planned_rounds", "ends_at", "next_round_at"]
    ),
}
"""What a new tournament has in the fields of its `Head` that playing it changes."""


def found(
    connection: Connection,
    changes: Changes,
    head: Head,
    organisers: Sequence[str],
    casters: Sequence[str],
) -> None:
    if head.starts_at is None:
        changes.timers.set(connection, EXPIRE, head.id, head.created_at + EXPIRES_MS)
    else:
        changes.timers.set(connection, STEP, head.id, head.starts_at)
    row = msgspec.structs.asdict(head) | {"terms": msgspec.json.encode(head.terms)}
    connection.execute(insert(tournaments).values(row))
    for role, users in ((ORGANISER, organisers), (CASTER, casters)):
        for user in users:
            connection.execute(insert(staff).values(tournament=head.id, role=role, user_id=user))
    for clan in {head.clan, *head.terms.rules.clans} - {None}:
        connection.execute(insert(clan_events).values(clan=clan, tournament=head.id))
