"""A clan's hoard: the food, shards and eggs that its members share."""

from typing import Annotated, Literal, NotRequired, TypedDict

from msgspec import Meta

from wyrmhall_protocol.documents import ClanBadge, User
from wyrmhall_protocol.fields import Id, Key
from wyrmhall_protocol.messages import Request
from wyrmhall_protocol.topics.eyrie import EyrieAfter, Goods

Count = Annotated[int, Meta(ge=1, le=999)]


class HoardLine(TypedDict):
    """`user` is left out if their account has been deleted."""

    at: int
    user: NotRequired[User]
    deed: Literal["gave", "took"]
    goods: Goods


class Hoard(TypedDict):
    """`log` has the latest first. `can_take` says, by id, how many of each you could take now.

    Besides what you gave, you may take `takes_left` more things until `takes_reset_at`. A new
    member has `new_until`, and before then those can only be food.
    """

    clan: ClanBadge
    goods: list[Goods]
    log: list[HoardLine]
    can_take: dict[str, int]
    takes_left: int
    takes_reset_at: int
    new_until: NotRequired[int]
    growth_percent: int
    sites_shared: int


class GetHoard(Request, tag="hoard"):
    """Get your clan's hoard."""

    reply = Hoard
    resend = "safe"


class HoardGive(Request, tag="hoard_give"):
    """Put some of your goods in your clan's hoard."""

    goods: Id
    count: Count = 1
    key: Key | None = None
    reply = EyrieAfter
    resend = "with_key"


class HoardTake(Request, tag="hoard_take"):
    """Take some goods from your clan's hoard."""

    goods: Id
    count: Count = 1
    key: Key | None = None
    reply = EyrieAfter
    resend = "with_key"


class HoardChanged(TypedDict):
    """Your clan's hoard has changed."""

    type: Literal["hoard_changed"]
