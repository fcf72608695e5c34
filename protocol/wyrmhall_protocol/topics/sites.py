"""What a site's backend asks with its API key."""

from typing import Annotated, Any, Literal, NotRequired, TypedDict

from msgspec import Meta, Struct

from wyrmhall_protocol.documents import Level, Result, Status
from wyrmhall_protocol.fields import DAY_MS, Clock, Id, Key
from wyrmhall_protocol.limits import MAX_SEATS
from wyrmhall_protocol.messages import Route

Sub = Annotated[str, Meta(min_length=1, max_length=255)]
Scope = Literal["open", "read", "cancel"]


class GivenSeat(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """Either a `sub` or a `bot`. `name` is for a user whom the hall has not seen before."""

    sub: Sub | None = None
    name: Annotated[str, Meta(max_length=1024)] | None = None
    bot: Level | None = None


class NewSiteTable(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """With the same `key` it is opened only once. `reference` is handed back as it is."""

    game: Id
    seats: Annotated[list[GivenSeat], Meta(min_length=1, max_length=MAX_SEATS)]
    options: dict[str, Any] | None = None
    clock: Clock | None = None
    rated: bool = False
    private: bool = True
    ready_check: bool = True
    delay_ms: Annotated[int, Meta(ge=0, le=DAY_MS)] = 0
    key: Key | None = None
    reference: Annotated[str, Meta(max_length=255)] | None = None


class SiteSeat(TypedDict):
    """Whose a seat is. A user who has deleted their account, or is not the site's, has no `sub`."""

    name: str
    sub: NotRequired[str]
    user: NotRequired[str]
    bot: NotRequired[Level]


class SiteTable(TypedDict):
    """One of the site's tables, as its spectators know it.

    A rematch has no `reference`. Its `rematch_of` is the table that the site opened.
    """

    id: str
    game: str
    status: Status
    created_at: int
    seats: list[SiteSeat]
    rated: NotRequired[Literal[True]]
    reference: NotRequired[str]
    rematch_of: NotRequired[str]
    result: NotRequired[Result]


OPEN_SITE_TABLE = Route(
    "/api/site/tables",
    "Open a table for the site's users",
    SiteTable,
    access="site",
    method="POST",
    request=NewSiteTable,
)
GET_SITE_TABLE = Route(
    "/api/site/tables/{table}", "A table that the site opened", SiteTable, access="site"
)
CANCEL_SITE_TABLE = Route(
    "/api/site/tables/{table}/cancel",
    "Abort a table that the site opened",
    SiteTable,
    access="site",
    method="POST",
)
