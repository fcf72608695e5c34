"""Who must not be matched with whom: blocked pairs, and dodgers of ready checks."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from wyrmhall.clock import Clock
from wyrmhall.features.matchmaking.dodges import Dodges, Penalty
from wyrmhall.features.matchmaking.tickets import Ticket, ids_of
from wyrmhall.store.store import Store
from wyrmhall.users.blocks import any_block, kept_apart

_KEPT_MS = 30_000


class Vetoed(Exception):
    """The users of a new table may not be matched with each other now."""


class _Known(NamedTuple):
    read_at: int
    blocks: set[str]
    penalty: Penalty


class Vetoes:
    """The store decides, as a table is made. What is read before that only guides the pairing.

    A user's vetoes are read when they are first about to be matched, so waiting costs no query.
    """

    def __init__(self, clock: Clock, store: Store, dodges: Dodges) -> None:
        self._clock = clock
        self._store = store
        self._dodges = dodges
        self._known: dict[str, _Known] = {}

    def require_none(self, connection: Connection, group: Sequence[Ticket]) -> None:
        ids, now = ids_of(group), self._clock.now()
        penalties = self._dodges.penalties(connection, ids)
        for ticket in group:
            strangers = set(ids).difference(ticket.ids)
            for penalty in (penalties[user] for user in ticket.ids):
                apart = (penalty.apart_until.get(user, 0) for user in strangers)
                if max([penalty.waits_until, *apart]) > now:
                    raise Vetoed
        if any_block(connection, ids, ids):
            raise Vetoed

    async def learn(self, tickets: Sequence[Ticket]) -> bool:
        """Read the vetoes of those who are new. Returns whether that may change the pairing."""
        ids = [user for user in ids_of(tickets) if user not in self._known]
        if not ids:
            return False
        blocks, penalties = await self._store.read(
            lambda connection: (
                kept_apart(connection, ids),
                self._dodges.penalties(connection, ids),
            )
        )
        now = self._clock.steady()
        self._known.update({user: _Known(now, blocks[user], penalties[user]) for user in ids})
        return any(blocks[user] or penalties[user].apart_until for user in ids)

    def must_wait(self, ticket: Ticket, now: int) -> bool:
        return any(known.penalty.waits_until > now for known in self._known_of(ticket))

    def refuses(self, ticket: Ticket, other: Ticket) -> bool:
        return any(
            user in known.blocks or known.penalty.apart_until.get(user, 0) > self._clock.now()
            for known in self._known_of(ticket)
            for user in other.ids
        )

    def _known_of(self, ticket: Ticket) -> list[_Known]:
        return [self._known[user] for user in ticket.ids if user in self._known]

    def forget(self, user: str) -> None:
        """A block is known on both of its sides, so the other side is forgotten too."""
        for each in [each for each, known in self._known.items() if user in known.blocks]:
            del self._known[each]
        self._known.pop(user, None)

    def forget_old(self) -> None:
        since = self._clock.steady() - _KEPT_MS
        self._known = {user: each for user, each in self._known.items() if each.read_at > since}
