"""A match's entries, as the journal and the replay file hold them, and their digest."""

import hashlib
from collections.abc import Iterable
from typing import Any, Literal

import msgspec
from msgspec import Struct

from wyrmhall_protocol.documents import Level, User
from wyrmhall_protocol.fields import Clock, SeatIndex


class Base(Struct, tag_field="kind", kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    at: int = 0
    """Epoch milliseconds."""
    used: int = 0
    """The milliseconds that each running clock has spent since the entry before."""


class Created(Base, tag="create"):
    """The first entry. `rules` is the game's rules version."""

    table: str
    game: str
    rules: int
    size: int
    options: dict[str, Any]
    seed_hash: str
    creator: str | None = None
    clock: Clock | None = None
    private: bool = False
    rated: bool = False
    ready_check: bool = False
    queued: bool = False
    delay_ms: int = 0
    reserved: dict[str, User] = {}
    no_holidays: bool = False
    tournament: str | None = None
    ready_ms: int = 0
    """How long a tournament's players have to be ready."""
    casters: list[User] = []


class Joined(Base, tag="join"):
    """A user takes a seat, and gives up any other. `loadout` is what they bring to the game."""

    seat: SeatIndex
    user: User
    entropy: str = ""
    loadout: dict[str, Any] | None = None


class BotAdded(Base, tag="add_bot"):
    """A house bot takes a seat."""

    seat: SeatIndex
    level: Level
    key: str | None = None
    loadout: dict[str, Any] | None = None


class Left(Base, tag="leave"):
    """A seat is emptied before the start."""

    seat: SeatIndex
    kicked: bool = False


class Unreserved(Base, tag="unreserve"):
    """An empty seat is no longer reserved."""

    seat: SeatIndex


class Readied(Base, tag="ready"):
    """A seat is ready."""

    seat: SeatIndex
    entropy: str = ""


class Moved(Base, tag="move"):
    """A move, made by the seat's user unless `by` says otherwise.

    `ending` is 2 if the rules of version 1 would have ended the match differently here. `away` then
    has the seats whose players had missed a turn and were not connected.
    """

    seat: SeatIndex
    n: int
    move: dict[str, Any]
    by: Literal["bot", "clock", "standing"] | None = None
    ending: Literal[1, 2] = 1
    away: tuple[SeatIndex, ...] = ()


class Undone(Base, tag="undo"):
    """A seat takes back its last move."""

    seat: SeatIndex
    n: int


class Resigned(Base, tag="resign"):
    """A seat gives up. `ending` and `away` are as for a move."""

    seat: SeatIndex
    ending: Literal[1, 2] = 1
    away: tuple[SeatIndex, ...] = ()


class Claimed(Base, tag="claim"):
    """A seat takes the win from `absent` players, or has bots play for them."""

    seat: SeatIndex
    outcome: Literal["win", "bot"]
    absent: list[SeatIndex]


class Absent(Base, tag="absent"):
    """A tournament's table gives up on these seats, whose players left or never came to play."""

    seats: list[SeatIndex]


class Adjudicated(Base, tag="adjudicate"):
    """A tournament's round has run out of time, and the game ends by the places so far."""


class Renamed(Base, tag="rename"):
    """Users who have a seat or a reservation are shown under new names."""

    users: list[User]


class CarriedOver(Base, tag="carry_over"):
    """A guest has signed in as `user`, who takes over their hosting, reservation and seat.

    The seat stays the guest's if the user has one already.
    """

    guest: str
    user: User


class HandedOver(Base, tag="hand_over"):
    """A bot stands in for a seat's user."""

    seat: SeatIndex
    level: Level


class Reclaimed(Base, tag="reclaim"):
    """A user takes their seat back from a bot."""

    seat: SeatIndex


class Paused(Base, tag="pause"):
    """A seat pauses or resumes the game."""

    seat: SeatIndex
    paused: bool


class OrganiserPaused(Base, tag="organiser_pause"):
    """An organiser pauses the game, or any pause ends by their word or by running out."""

    paused: bool


class OnHoliday(Base, tag="holiday"):
    """A seat's clock stands still from this entry to the first at or after `until`.

    `since` is when the holiday began. An early return has the same `since` and a sooner `until`.
    """

    seat: SeatIndex
    since: int
    until: int


class TakenOver(Base, tag="takeover"):
    """A node begins to run the table. No clock is charged for the time since the last entry."""


class Checkpoint(Base, tag="checkpoint"):
    """Stores the time that the clocks have used, so that a takeover does not give it back."""


class Aborted(Base, tag="abort"):
    """The table ends with no winner."""

    reason: str


Entry = (
    Created
    | Joined
    | BotAdded
    | Left
    | Readied
    | Moved
    | Undone
    | Resigned
    | HandedOver
    | Reclaimed
    | Paused
    | TakenOver
    | Checkpoint
    | Aborted
    | Claimed
    | Renamed
    | CarriedOver
    | Unreserved
    | OnHoliday
    | Absent
    | Adjudicated
    | OrganiserPaused
)

_SINCE_VERSION_2 = (
    Claimed,
    Renamed,
    CarriedOver,
    Unreserved,
    OnHoliday,
    Absent,
    Adjudicated,
    OrganiserPaused,
)

canonical = msgspec.json.Encoder(order="sorted").encode
"""An entry as JSON in UTF-8, with sorted keys and no spaces: the form that is stored and hashed."""

decode_entry = msgspec.json.Decoder(Entry).decode


def version_of(entry: Entry) -> int:
    """The first version of the replay file that can hold this entry."""
    if isinstance(entry, Moved) and entry.by == "standing":
        return 2
    if isinstance(entry, Moved | Resigned):
        return entry.ending
    if isinstance(entry, Joined | BotAdded):
        return 1 if entry.loadout is None else 2
    if isinstance(entry, Created):
        return 2 if entry.no_holidays or entry.tournament or entry.casters else 1
    return 2 if isinstance(entry, _SINCE_VERSION_2) else 1


def digest(entries: Iterable[Any]) -> str:
    """The SHA-256 of the canonical entries, each followed by a line feed."""
    return hashlib.sha256(b"".join(canonical(entry) + b"\n" for entry in entries)).hexdigest()
