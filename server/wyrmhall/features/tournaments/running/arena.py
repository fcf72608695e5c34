"""Who is waiting for a game in an arena, and since when."""

from collections.abc import Iterable, Mapping

from wyrmhall.features.tournaments import formats
from wyrmhall.features.tournaments.model import Game
from wyrmhall.features.tournaments.records import Record
from wyrmhall.features.tournaments.running.outcomes import can_play

PATIENCE_MS = 5_000
"""How long a player waits for a new opponent or a full table, while others are still playing."""
MAX_GAMES = 20_000
"""Every step reads them all, and programs that resign at once would make millions in a day."""


def free_since(record: Record) -> dict[int, int]:
    """When each entrant without a game has had their rest, which may be yet to come."""
    started, rest_ms = record.head.starts_at or 0, record.head.terms.break_ms
    since = {number: max(started, each.joined_at) for number, each in record.entrants.items()}
    for game in record.games:
        if game.ended_at is not None:
            since.update(dict.fromkeys(game.sides, game.ended_at + rest_ms))
    busy = {side for game in record.unfinished for side in game.sides}
    return {each: at for each, at in since.items() if each not in busy and can_play(record, each)}


def pair(record: Record, waiting: Mapping[int, int], now: int) -> list[Game]:
    free = sorted((each for each in waiting if waiting[each] <= now), key=waiting.__getitem__)
    if len(free) < 2:
        return []
    more_will_come = bool(record.unfinished) or len(free) < len(waiting)
    patient = {each for each in free if more_will_come and now < waiting[each] + PATIENCE_MS}
    return formats.pair_arena(record.field, free, patient)


def moments(free_since: Iterable[int], now: int) -> list[int]:
    """The coming times at which someone's break, or wait for a new opponent, ends."""
    return [at for since in free_since for at in (since, since + PATIENCE_MS) if at > now]
