"""Which waiting players belong at one table. It does no I/O."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice

import msgspec

from wyrmhall.features.matchmaking import lineup
from wyrmhall.features.matchmaking.tickets import Ticket
from wyrmhall.match.games import checked_options, find_game
from wyrmhall_protocol.entries import canonical
from wyrmhall_protocol.errors import Refusal

WINDOW = 150
WIDENING_A_SECOND = 25
_REPACKED = 100


QueueKey = tuple[str, int, bytes]
Refuses = Callable[[Ticket, Ticket], bool]
"""Whether the first ticket's users must not meet the second's."""


def queue_key(ticket: Ticket) -> QueueKey:
    return _with_defaults(ticket.game, ticket.seats, canonical(ticket.options))


@lru_cache(maxsize=4096)
def _with_defaults(game: str, seats: int, options: bytes) -> QueueKey:
    """A ticket from an older node lacks the options that its game has gained since."""
    with suppress(Refusal):
        options = canonical(checked_options(find_game(game), seats, msgspec.json.decode(options)))
    return game, seats, options


def queues(tickets: Iterable[Ticket]) -> list[list[Ticket]]:
    """One queue for each game, seat count and options, the longest wait first."""
    found = defaultdict(list)
    for ticket in sorted(tickets, key=lambda each: (each.since, each.id)):
        found[queue_key(ticket)].append(ticket)
    return list(found.values())


def groups(
    queue: Sequence[Ticket], now: int, refuses: Refuses = lambda *_: False
) -> Iterator[list[Ticket]]:
    """Whoever has waited longest takes the nearest ratings within their window.

    A group is smaller than its table only if all in it have asked for bots by now.
    """

    def refuses_or_would_rate(ticket: Ticket, other: Ticket) -> bool:
        return refuses(ticket, other) or _spoils_rating(ticket, other)

    free = sorted(queue, key=_order)
    party_sizes = sorted({len(each.users) for each in queue if each.companions}, reverse=True)
    for first in queue:
        place = bisect_left(free, _order(first), key=_order)
        if place == len(free) or free[place] is not first:
            continue
        window = WINDOW + WIDENING_A_SECOND * max(0, now - first.since) // 1000
        group = _gather(first, _nearest(free, place, window), refuses_or_would_rate)
        for size in party_sizes:
            if lineup.headcount(group) < first.seats:
                # Someone nearer may have taken a seat that a party needed to fill the table.
                near = islice(_nearest(free, place, window), _REPACKED)
                group = _gather(first, _size_first(near, size), refuses_or_would_rate)
        if lineup.headcount(group) < first.seats:
            if not _wants_bots(first, now):
                continue
            willing = (each for each in _nearest(free, place, window) if _wants_bots(each, now))
            group = _gather(first, willing, refuses)
        for ticket in group:
            del free[bisect_left(free, _order(ticket), key=_order)]
        yield group


def _order(ticket: Ticket) -> tuple[int, int, str]:
    return ticket.rating, ticket.since, ticket.id


def _nearest(free: list[Ticket], place: int, window: int) -> Iterator[Ticket]:
    rating, below, above = free[place].rating, place - 1, place + 1
    while True:
        down = rating - free[below].rating if below >= 0 else window + 1
        up = free[above].rating - rating if above < len(free) else window + 1
        if min(down, up) > window:
            return
        if down < up:
            yield free[below]
            below -= 1
        else:
            yield free[above]
            above += 1


def _size_first(tickets: Iterable[Ticket], size: int) -> list[Ticket]:
    return sorted(tickets, key=lambda each: (len(each.users) != size, -len(each.users)))


def _gather(first: Ticket, candidates: Iterable[Ticket], refuses: Refuses) -> list[Ticket]:
    def accepts(ticket: Ticket, other: Ticket) -> bool:
        shares_a_user = any(user in other.ids for user in ticket.ids)
        return _accepts_kind(ticket, other) and not (shares_a_user or refuses(ticket, other))

    group, room = [first], first.seats - len(first.users)
    for ticket in candidates:
        if not room:
            break
        if ticket.companions and not lineup.fits([*group, ticket]):
            continue
        if all(accepts(ticket, other) and accepts(other, ticket) for other in group):
            group.append(ticket)
            room -= len(ticket.users)
    return group


def _accepts_kind(ticket: Ticket, other: Ticket) -> bool:
    return ticket.allow_bots or not _has_bot(other) or _has_bot(ticket)


def _has_bot(ticket: Ticket) -> bool:
    return any("bot_account" in user for user in ticket.users)


def _spoils_rating(ticket: Ticket, other: Ticket) -> bool:
    """Whether a party could gang up on strangers who came for a rated game."""
    return lineup.are_rivals(ticket) and ticket.all_registered and other.all_registered


def _wants_bots(ticket: Ticket, now: int) -> bool:
    return ticket.fill_after_ms is not None and now - ticket.since >= ticket.fill_after_ms
