"""Sitting, playing and watching at a table."""

from typing import Annotated, Any, Literal, NotRequired, TypedDict

from msgspec import Meta

from wyrmhall_protocol.documents import ClaimOutcome, Level, Prompt, Public
from wyrmhall_protocol.fields import Entropy, Key, SeatIndex
from wyrmhall_protocol.messages import EVENT_STREAM, AtTable, Route


class Seated(TypedDict):
    """`seat` is null for an organiser. Only the maker of a private table gets `invite`."""

    table: str
    seat: int | None
    invite: NotRequired[str]


class SeatNumber(TypedDict):
    """A seat, or null for a spectator."""

    seat: int | None


class Stored(TypedDict):
    """The `seq` of the entry that holds the move or the undo."""

    seq: int


class Suggestion(TypedDict):
    """One of the moves of prompt `n`."""

    n: int
    move: dict[str, Any]


class Join(AtTable, tag="join"):
    """Take a seat and watch. With `seat` or `team`, a seated user moves, before the start."""

    invite: Key | None = None
    entropy: Entropy | None = None
    seat: SeatIndex | None = None
    team: SeatIndex | None = None
    reply = Seated
    resend = "safe"


class Ready(AtTable, tag="ready"):
    """Pass the ready check, and add entropy to the shuffle. After the start it does nothing."""

    entropy: Entropy | None = None
    resend = "safe"


class AddBot(AtTable, tag="add_bot"):
    """As the creator, seat a bot."""

    level: Level = "normal"
    key: Key | None = None
    seat: SeatIndex | None = None
    reply = SeatNumber
    resend = "with_key"


class Kick(AtTable, tag="kick"):
    """As the creator, before the start, empty a seat. Its user cannot join again."""

    seat: SeatIndex


class Watch(AtTable, tag="watch"):
    """Get a snapshot, with the events after `since`, and then patches.

    With `view: "spectator"`, even a seated user gets the spectators' view, and the table's delay.
    With `"open"`, one of the table's `casters` gets that view and every hand, keyed by seat.
    """

    since: Annotated[int, Meta(ge=0)] | None = None
    view: Literal["spectator", "open"] | None = None
    reply = SeatNumber
    resend = "safe"


class Unwatch(AtTable, tag="unwatch"):
    """Stop this socket's messages about a table."""

    resend = "safe"


class Move(AtTable, tag="move"):
    """Answer prompt `n` with one of its moves. Sending it again is always safe."""

    n: int
    move: dict[str, Any]
    reply = Stored
    resend = "safe"


class Undo(AtTable, tag="undo"):
    """Answer prompt `n` by taking back your last move. Sending it again is always safe."""

    n: int
    reply = Stored
    resend = "safe"


class Hint(AtTable, tag="hint"):
    """At an unrated table, ask what a bot would play in your place."""

    reply = Suggestion
    resend = "safe"


class Pause(AtTable, tag="pause"):
    """Close every prompt and stop the clocks, or with `false` go on.

    A player can at an unrated table outside a tournament, and an organiser at any table of theirs.
    """

    paused: bool = True
    resend = "safe"


class HandOver(AtTable, tag="hand_over"):
    """As the creator of an unrated table, let a bot stand in for a player who is not connected."""

    seat: SeatIndex
    level: Level = "normal"


class Reclaim(AtTable, tag="reclaim"):
    """Take your seat back from a bot that stands in for you, as any accepted move also does."""

    resend = "safe"


class Resign(AtTable, tag="resign"):
    """Give up. Before the start it frees your seat, or aborts the table if you made it."""

    resend = "safe"


class Claim(AtTable, tag="claim"):
    """Once `absence` allows it: take the win, call the game off, or play on against a bot."""

    outcome: ClaimOutcome
    resend = "safe"


class Snapshot(TypedDict):
    """Replaces all of a table's state. For a spectator, `seat`, `private` and `prompt` are null.

    In the open view `private` has every hand, keyed by seat. `standing` has the seat's standing
    answers, if it has left any.
    """

    type: Literal["snapshot"]
    table: str
    seq: int
    seat: int | None
    public: Public
    private: dict[str, Any] | None
    prompt: Prompt | None
    events: list[dict[str, Any]]
    standing: NotRequired[dict[str, str]]


class Patch(TypedDict):
    """One stored entry. `public` and `private` are merge patches; `prompt` replaces whole."""

    type: Literal["patch"]
    table: str
    seq: int
    public: dict[str, Any]
    events: list[dict[str, Any]]
    private: NotRequired[dict[str, Any]]
    prompt: NotRequired[Prompt | None]


class Presence(TypedDict):
    """The seats whose users watch the table now, and the number of spectators."""

    type: Literal["presence"]
    table: str
    connected: list[int]
    watching: int


class Absence(TypedDict):
    """The `seats` that hold the game up, and what each other seat may claim from `claim_at` on.

    With no `seats` it takes the last one back. A snapshot or the end of the match does so too.
    """

    type: Literal["absence"]
    table: str
    seats: list[int]
    outcomes: dict[str, list[ClaimOutcome]]
    claim_at: NotRequired[int]


GET_STREAM = Route("/api/tables/{table}/stream", "A spectator's messages", media_type=EVENT_STREAM)
