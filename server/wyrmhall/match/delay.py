"""A second copy of a match, which runs behind the live one for a delayed table's spectators.

The waiting room is not delayed. The first entry that is held back is the one that deals.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import Any, TypedDict

from wyrmhall.match.match import Match
from wyrmhall.match.viewpoint import Viewpoint
from wyrmhall.match.views import Update, Views, changed_hands, seats_view
from wyrmhall_protocol.documents import Seat
from wyrmhall_protocol.entries import Entry, decode_entry


class HeldStart(TypedDict):
    """All that spectators are told of a game that has begun, until they see its deal."""

    seats: dict[str, Seat]
    shown_at: int


class DelayedViews(Views):
    """It keeps the hands only if the table has casters, and never a prompt."""

    held_start: HeldStart | None = None

    def __init__(self, match: Match) -> None:
        super().__init__(match, range(match.created.size if match.casters else 0), prompts=False)

    def snapshot(self, viewpoint: Viewpoint, since: int | None) -> dict[str, Any]:
        snapshot = super().snapshot(viewpoint, since)
        snapshot["public"].update(self.held_start or {})
        return snapshot


class DelayedMatch:
    """It keeps the caller's own time, which is `shift` ahead of the times in the journal."""

    def __init__(self, live: Match, journal: Sequence[bytes], now: int, shift: int) -> None:
        self._delay = live.created.delay_ms
        self._held: deque[tuple[int, Entry, bytes]] = deque()
        self.views = DelayedViews(Match(live.game, live.created, live.secret))
        # Only applying an entry shows whether it deals, so one more copy runs up to the deal.
        ahead = Match(live.game, live.created, live.secret)
        for encoded in journal[1:]:
            entry = decode_entry(encoded)
            if ahead.play is None:
                ahead.apply(entry, encoded)
            self.follow(ahead, entry, encoded, entry.at + shift)
        self._skip_to(now)

    @property
    def next_at(self) -> int | None:
        return self._held[0][0] if self._held else None

    def follow(self, live: Match, entry: Entry, encoded: bytes, now: int) -> bool:
        """Take the entry that `live` has just applied. Returns whether it is shown at once."""
        views = self.views
        if live.play is None:
            views.advance(views.match.apply(entry, encoded))
            return True
        if views.match.play is None and views.held_start is None:
            seats = seats_view(live, readiness=False)
            views.held_start = HeldStart(seats=seats, shown_at=entry.at + self._delay)
        self._held.append((now + self._delay, entry, encoded))
        return False

    def release(self, now: int) -> Iterator[Update]:
        views = self.views
        while self._is_due(now):
            update = views.advance(views.match.apply(*self._held.popleft()[1:]))
            update.for_players, update.reseated = False, ()
            if views.match.casters:
                update.hands, update.personal = changed_hands(update), {}
            if views.held_start is not None:
                views.held_start = update.public["shown_at"] = None
            yield update

    def _skip_to(self, now: int) -> None:
        """As `release`, without the cost of making each update."""
        if self._is_due(now):
            match = self.views.match
            while self._is_due(now):
                match.apply(*self._held.popleft()[1:])
            self.views = DelayedViews(match)

    def _is_due(self, now: int) -> bool:
        return self.next_at is not None and self.next_at <= now
