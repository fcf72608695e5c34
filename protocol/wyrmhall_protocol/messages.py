"""What all requests, replies and HTTP routes have in common."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal, TypedDict

from msgspec import Struct

from wyrmhall_protocol.errors import ErrorCode
from wyrmhall_protocol.fields import Id
from wyrmhall_protocol.parameters import page_query

Resend = Literal["safe", "with_key", "never"]
"""Whether a request whose answer was lost may be sent again: always, if it has a `key`, or not."""


class Done(TypedDict):
    """An `ok` with no further fields."""


class Error(TypedDict):
    """A refusal. `id` is null when the frame could not be read as a request."""

    type: Literal["error"]
    id: int | None
    code: ErrorCode
    message: str


class Request(Struct, tag_field="type", forbid_unknown_fields=True, omit_defaults=True):
    id: int
    reply: ClassVar[type] = Done
    """What its `ok` carries, beside `type` and `id`."""
    resend: ClassVar[Resend] = "never"
    needs_hello: ClassVar[bool] = True


class AtTable(Request):
    table: Id


class Problem(TypedDict):
    """The body of every answer with a status of 400 or more."""

    code: ErrorCode
    message: str


Access = Literal["open", "hall", "token", "key", "site"]
"""Whether a route needs a user's token: never, in a hall whose API is closed, or always.

With `key`, it takes an overlay's key in place of a token, and with `site` an API key.
"""


@dataclass(frozen=True, slots=True)
class Route:
    """A route of the public API. `query` describes its parameters; see `parameters.py`."""

    path: str
    summary: str
    body: Any = None
    query: Mapping[str, str] = field(default_factory=dict, hash=False)
    media_type: str = "application/json"
    access: Access = "hall"
    method: Literal["GET", "POST"] = "GET"
    request: Any = None
    """The type of the JSON that is posted to it."""


_ROW_NUMBER = "[0-8]?[0-9]{1,15}"  # Below 2^53.
PAGE_QUERY = page_query(_ROW_NUMBER)
KEYED_PAGE_QUERY = page_query(rf"{_ROW_NUMBER}(?:\.[!-~]*)?")
"""For a list in the order of a number and then an id."""
EVENT_STREAM = "text/event-stream"
