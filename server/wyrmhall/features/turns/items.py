"""Which items a table's index calls for, and their words."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from msgspec import structs
from sqlalchemy import Connection, select

from wyrmhall.clock import HOUR_MS, MINUTE_MS
from wyrmhall.match.clocks import is_slow
from wyrmhall.tables.index import Turn, decode_turns
from wyrmhall.tables.listings import decode_listing
from wyrmhall.tables.schema import seats, tables
from wyrmhall.users.inbox import NewItem
from wyrmhall_protocol.fields import DAY_MS, Clock
from wyrmhall_protocol.topics.inbox import ItemKind


def warning_ms(clock: Clock) -> int:
    """How much time is left at the warning: a quarter of a turn or a twelfth of the bank."""
    return min(DAY_MS, max(clock.turn_ms // 4, clock.bank_ms // 12))


@dataclass(frozen=True, slots=True)
class IndexedTable:
    id: str
    game: str
    slow_clock: Clock | None
    users: dict[int, str]
    turns: list[Turn]
    over: bool
    awake: bool

    @classmethod
    def read(cls, connection: Connection, table: str) -> "IndexedTable":
        columns = tables.c["number", "listing", "turns", "wake_at"]
        row = connection.execute(select(*columns).where(tables.c.id == table)).one()
        seated = select(seats.c.seat, seats.c.user_id).where(seats.c.table_number == row.number)
        users = {seat: user for seat, user in connection.execute(seated) if seat is not None}
        listing, turns = decode_listing(row.listing), decode_turns(row.turns)
        clock = Clock(**listing["clock"]) if "clock" in listing else None
        # A node of 0.1.0 closes a table without clearing its turns.
        over = row.wake_at is None or bool(turns and turns.ended_for)
        awaited = [] if over or turns is None else [t for t in turns.open if t.seat in users]
        slow_clock = clock if is_slow(clock) else None
        return cls(table, listing["game"], slow_clock, users, awaited, over, row.wake_at == 0)

    def excusing(self, downtime: Mapping[int, int]) -> "IndexedTable":
        """With each deadline put off by the downtime since it was worked out."""
        turns = [
            structs.replace(turn, ends_at=turn.ends_at + downtime.get(turn.timed_at, 0))
            if turn.ends_at
            else turn
            for turn in self.turns
        ]
        return replace(self, turns=turns)

    @property
    def missed_turns(self) -> list[Turn]:
        """Whoever leaves a game against house bots keeps nobody waiting, and is left in peace."""
        wanted = self.slow_clock is not None or len(self.users) > 1
        return [turn for turn in self.turns if turn.missed and wanted]

    def warnings(self, now: int) -> Iterator[tuple[Turn, int]]:
        """Each turn whose slow clock is running, and the time from which it deserves a warning."""
        for turn in self.turns:
            if self.slow_clock is not None and turn.ends_at is not None and turn.ends_at > now:
                yield turn, turn.ends_at - warning_ms(self.slow_clock)

    def item_id(self, turn: Turn, kind: ItemKind) -> str:
        return f"{kind}:{self.id}:{turn.seat}:{turn.number}"

    def item(self, turn: Turn, kind: ItemKind, now: int, read: bool) -> NewItem:
        words = "It is your turn in {table}."
        if kind == "time_warning":
            left = _rounded_up((turn.ends_at or now) - now)
            words = f"You have less than {left} left for your turn in {{table}}."
        return self._item(self.item_id(turn, kind), kind, turn.seat, words, read)

    def game_over(self, seat: int) -> NewItem:
        words = "Your game of {table} has ended."
        return self._item(f"game_over:{self.id}", "game_over", seat, words, read=False)

    def _item(self, item_id: str, kind: ItemKind, seat: int, words: str, read: bool) -> NewItem:
        others = [user for each, user in self.users.items() if each != seat]
        other = others[0] if len(others) == 1 else None
        return NewItem(
            id=item_id,
            kind=kind,
            words=words.format(table="{game} with {user}" if other else "{game}"),
            sender=other,
            table=self.id,
            game=self.game,
            read=read,
        )


def _rounded_up(ms: int) -> str:
    if ms > HOUR_MS:
        return f"{math.ceil(ms / HOUR_MS)} hours"
    return f"{max(2, math.ceil(ms / MINUTE_MS))} minutes"
