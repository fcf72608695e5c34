"""Everything that the SDK raises.

WyrmhallError
├── BadAddress
├── BadBotMove
├── LinkError
│   ├── Unreachable
│   ├── Interrupted
│   └── Closed
│       ├── Revoked
│       └── Banned
└── Refused, with a subclass for each error code
"""

from collections.abc import Mapping
from typing import Any


class WyrmhallError(Exception):
    """The base of every error that the SDK raises."""


class BadAddress(WyrmhallError, ValueError):
    """The text is neither a server's address nor a table's link."""


class BadBotMove(WyrmhallError):
    """A bot returned something that is not one of its moves."""


class LinkError(WyrmhallError):
    """The server gave no answer."""


class Unreachable(LinkError):
    """No Wyrmhall server answered at the address, at first or for all of `retry_for`."""


class Interrupted(LinkError):
    """The socket broke during a request that is not safe to resend. It may have taken effect."""


class Closed(LinkError):
    """The client is closed, or no longer watches the table."""


class Revoked(Closed):
    """The token was revoked, or the server no longer accepts it."""


class Banned(Closed):
    """The server has banned the user or the address."""


class Refused(WyrmhallError):
    """The server answered with an error. Each code that the SDK knows has a subclass."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return f"{self.code}: {self.message}"


class BadRequest(Refused):
    """A field is missing, unknown or out of range."""


class Unauthorized(Refused):
    """The token, password or code is wrong."""


class Forbidden(Refused):
    """This user may not do that, or not now."""


class NotFound(Refused):
    """There is no such table, game or user."""


class TableFull(Refused):
    """No seat is free."""


class NotSeated(Refused):
    """The user has no seat at the table."""


class NotYourTurn(Refused):
    """The seat has nothing to decide."""


class StalePrompt(Refused):
    """The prompt was answered or closed, as when its clock ran out."""


class IllegalMove(Refused):
    """The move is not in the prompt's list."""


class RateLimited(Refused):
    """Too many, or too fast."""


class Unavailable(Refused):
    """The server cannot do it now. The request may have taken effect."""


_BY_CODE: dict[str, type[Refused]] = {
    "bad_request": BadRequest,
    "unauthorized": Unauthorized,
    "forbidden": Forbidden,
    "not_found": NotFound,
    "table_full": TableFull,
    "not_seated": NotSeated,
    "not_your_turn": NotYourTurn,
    "stale_prompt": StalePrompt,
    "illegal_move": IllegalMove,
    "rate_limited": RateLimited,
    "unavailable": Unavailable,
}


def refusal(error: Mapping[str, Any]) -> Refused:
    """The exception for an `error` frame or an HTTP error's body."""
    code = str(error.get("code"))
    return _BY_CODE.get(code, Refused)(code, str(error.get("message", "")))
