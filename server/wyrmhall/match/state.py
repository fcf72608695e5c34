"""What a match holds, and what can be asked of it. Only `Match` and `effects` change it."""

import hashlib
from collections.abc import Collection, Sequence
from typing import Any

import msgspec

from wyrmhall.engine import Game, Move
from wyrmhall.match.clocks import GameClocks
from wyrmhall.match.departures import Departures
from wyrmhall.match.endings import Position
from wyrmhall.match.holidays import Holidays
from wyrmhall.match.origin import Origin
from wyrmhall.match.pauses import OrganiserPause
from wyrmhall.match.running_game import RunningGame
from wyrmhall.match.seating import Seating
from wyrmhall.match.standing import StandingAnswers
from wyrmhall_protocol import entries
from wyrmhall_protocol.documents import Result, Status
from wyrmhall_protocol.entries import canonical

_NO_EVENTS = msgspec.msgpack.encode([])
_NEVER_PAUSED = OrganiserPause()


class MatchState(Seating):
    __slots__ = (
        "_hash",
        "absent",
        "answered_for",
        "answers",
        "asked",
        "at",
        "clocks",
        "created",
        "departures",
        "game",
        "holidays",
        "leavers",
        "listing_seq",
        "log",
        "n",
        "organiser_pause",
        "origin",
        "paused_by",
        "play",
        "resigned",
        "result",
        "secret",
        "seq",
        "standing",
        "status",
        "taken_over_at",
        "touched_at",
        "turn_number",
        "version",
        "wait_seq",
    )

    def __init__(self, game: Game[Any], created: entries.Created, secret: str) -> None:
        super().__init__(created.size, created.reserved, created.casters)
        self.game = game
        self.created = created
        self.origin = Origin.of(created)
        self.secret = secret
        self.status: Status = "waiting"
        self.seq = 1
        self.at = created.at
        self.touched_at = created.at
        """The time of the last entry that a player or a clock caused."""
        self.taken_over_at = 0
        self.resigned: tuple[int, ...] = ()
        """The seats that their players have given up or lost for good, in order."""
        self.absent: tuple[int, ...] = ()
        """Those of them that a tournament's table gave up on before their players had moved."""
        self.departures = Departures()
        self.play: RunningGame | None = None
        self.clocks = GameClocks(created.clock, created.size) if created.clock else None
        self.holidays: Holidays | None = None
        self.paused_by: int | None = None
        self.organiser_pause = _NEVER_PAUSED
        self.wait_seq = 1
        """The entry since which the table has been waiting for the same players."""
        self.asked: Sequence[int] = ()
        """The seats that hold a prompt."""
        self.n = [1] * created.size
        """The number of each seat's open prompt, or of its next if it has none."""
        self.turn_number = [1] * created.size
        """The same for turns. A seat's turn lasts for as long as the game waits for it."""
        self.answers: list[dict[int, tuple[int, Move | None]]] = [{} for _ in self.seats]
        """The seq and move of each prompt that a seat's user answered; `None` is an undo."""
        self.standing: StandingAnswers | None = None
        """Set by the table, if anyone has left one. They are no entries, which all would see."""
        self.answered_for: dict[int, entries.Moved] = {}
        """The moves that standing answers made, by seq."""
        self.result: Result | None = None
        self.leavers: Collection[int] = ()
        """The seats that the result ranks down for resigning or leaving."""
        self.version = entries.version_of(created)
        """The first version of the replay file that can hold all its entries."""
        self.log = [_NO_EVENTS]
        """Each entry's events, as msgpack to save memory, since they are seldom read again."""
        self.listing_seq = 1
        """The last entry that changed the seats, the status or the pause, and so the index."""
        self._hash = hashlib.sha256(canonical(created) + b"\n")

    @property
    def teams(self) -> Sequence[Sequence[int]]:
        return self.game.teams(self.created.size, self.created.options)

    @property
    def competitive(self) -> bool:
        """Whether the result counts, so that no bot may help a player or stand in for one."""
        return self.created.rated or self.created.tournament is not None

    @property
    def ready_by(self) -> int | None:
        """When a tournament's table stops waiting. A takeover starts the wait again."""
        if self.status != "waiting" or not self.created.ready_ms:
            return None
        return max(self.created.at, self.taken_over_at) + self.created.ready_ms

    @property
    def unready(self) -> list[int]:
        """The seats that the ready check is still waiting for."""
        waiting = (seat for seat, each in enumerate(self.seats) if each and not each.ready)
        return [seat for seat in waiting if seat not in self.absent]

    @property
    def paused(self) -> bool:
        return self.paused_by is not None or self.paused_by_organiser

    @property
    def paused_by_organiser(self) -> bool:
        return self.organiser_pause.until is not None

    @property
    def people_asked(self) -> list[int]:
        """The seats that hold a prompt, and that no bot plays."""
        return [seat for seat in self.asked if self.occupant(seat).bot is None]

    def digest(self) -> str:
        return self._hash.hexdigest()

    def holiday_end(self, seat: int) -> int | None:
        return self.holidays.until.get(seat) if self.holidays else None

    def has_place_for(self, user: str) -> bool:
        """Whether the user hosts the table, or has a seat or a reservation at it."""
        return user in (self.origin.host, *self.seat_of) or self.reserved_seat(user) is not None

    def moves_by_hand(self, seat: int) -> int:
        """Not counting those that were taken back."""
        return sum(-1 if move is None else 1 for _, move in self.answers[seat].values())

    def position(self) -> Position:
        state, size, people = self.running_game().state, self.created.size, self.seat_of.values()
        needs_result = self.origin.tournament is not None
        return Position(
            self.game, state, size, self.teams, people, self.resigned, self.departures, needs_result
        )

    def running_game(self) -> RunningGame:
        if self.play is None or self.result is not None:
            raise ValueError("the game is not running")
        return self.play

    def asked_without(self, seat: int) -> list[int]:
        return [each for each in self.asked if each != seat]

    def close_prompt(self, seat: int) -> None:
        if seat in self.asked:
            self.n[seat] += 1
            self.asked = self.asked_without(seat)
