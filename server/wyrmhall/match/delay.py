"""A second copy of a match, which runs behind the live one for a delayed table's spectators."""

from collections import deque
from collections.abc import Iterator, Sequence

from wyrmhall.match.match import Match
from wyrmhall.match.views import Update, Views
from wyrmhall_protocol.entries import Entry, decode_entry


class DelayedMatch:
    """It keeps the caller's own time, which is `shift` ahead of the times in the journal."""

    def __init__(self, live: Match, journal: Sequence[bytes], now: int, shift: int) -> None:
        self._delay = live.created.delay_ms
        self._held: deque[tuple[int, Entry, bytes]] = deque()
        for encoded in journal[1:]:
            entry = decode_entry(encoded)
            self.hold(entry, encoded, entry.at + shift)
        match = Match(live.game, live.created, live.secret)
        while self._is_due(now):
            match.apply(*self._held.popleft()[1:])
        self.views = Views(match, seats=())

    @property
    def next_at(self) -> int | None:
        return self._held[0][0] if self._held else None

    def hold(self, entry: Entry, encoded: bytes, now: int) -> None:
        self._held.append((now + self._delay, entry, encoded))

    def release(self, now: int) -> Iterator[Update]:
        while self._is_due(now):
            update = self.views.advance(self.views.match.apply(*self._held.popleft()[1:]))
            update.for_players, update.reseated = False, ()
            yield update

    def _is_due(self, now: int) -> bool:
        return self.next_at is not None and self.next_at <= now
