"""What `ok` carries, beside `type` and `id`, for each request that returns something."""

from typing import Any, Literal, NotRequired, TypedDict

from wyrmhall_protocol.documents import ServerInfo, User
from wyrmhall_protocol.errors import ErrorCode


class Error(TypedDict):
    """A refusal. `id` is null when the frame could not be read as a request."""

    type: Literal["error"]
    id: int | None
    code: ErrorCode
    message: str


class Done(TypedDict):
    """Nothing more."""


class Welcome(TypedDict):
    """`tables` are the user's unfinished ones, and `muted` the users whose chat they hide."""

    user: User
    token: str
    tables: list[str]
    muted: list[str]
    server: ServerInfo


class Time(TypedDict):
    """The server's time, in epoch milliseconds."""

    time: int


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


class Unqueued(TypedDict):
    """`table` is present when the ticket had been matched before it could be cancelled."""

    table: NotRequired[str]


class Online(TypedDict):
    """Those of the given users who are connected to any node."""

    online: list[str]


class Account(TypedDict):
    """The user as they now are."""

    user: User


class Credentials(TypedDict):
    """A new token, to be sent in `hello`."""

    user: User
    token: str


class Code(TypedDict):
    """A code that `redeem` accepts once, within `expires_ms`."""

    code: str
    expires_ms: int


class Bots(TypedDict):
    """The user's bot accounts that hold a token."""

    bots: list[User]
