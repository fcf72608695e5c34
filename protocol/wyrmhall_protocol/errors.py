"""Error codes and close codes."""

from enum import IntEnum
from typing import Literal

ErrorCode = Literal[
    "bad_request",
    "unauthorized",
    "forbidden",
    "not_found",
    "table_full",
    "not_seated",
    "not_your_turn",
    "stale_prompt",
    "illegal_move",
    "rate_limited",
    "unavailable",
]


class Refusal(Exception):
    """A request that was answered with `error`.

    After `unavailable` it may have taken effect, wholly or in part. After any other code what it
    asked for was not done, but side effects may remain, such as a rate limit's count.
    """

    def __init__(self, code: ErrorCode, message: str) -> None:
        super().__init__(code, message)
        self.code: ErrorCode = code
        self.message = message

    def __str__(self) -> str:
        return f"{self.code}: {self.message}"


class Close(IntEnum):
    """Why the server closed a socket."""

    NORMAL = 1000
    PROTOCOL_ERROR = 1002
    INVALID_TEXT = 1007
    """A text message or the reason of a close was not UTF-8."""
    POLICY = 1008
    """No `hello` in time, or requests that kept coming far above the rate limit."""
    TOO_BIG = 1009
    SILENT = 1011
    """A websocket ping went unanswered."""
    RESTART = 1012
    """The node is stopping, or cannot serve. Reconnect at once, to reach another."""
    REVOKED = 4001
    """The token was revoked. Do not reconnect with it."""
    EXPIRED = 4002
    """The token of a site's user has run out. Reconnect with a fresh JWT."""
    BANNED = 4003
    """The user or the address is banned. Do not reconnect."""
