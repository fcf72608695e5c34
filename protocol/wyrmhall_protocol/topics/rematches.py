"""Playing again with the same people."""

from typing import Literal, NotRequired, TypedDict

from wyrmhall_protocol.documents import User
from wyrmhall_protocol.fields import Id
from wyrmhall_protocol.messages import AtTable, Request
from wyrmhall_protocol.topics.play import Seated

OfferEnd = Literal["accepted", "declined", "withdrawn", "expired"]


class Offer(TypedDict):
    """`user` waits for you at `next`, the rematch of `table`. `join` that table to accept.

    With `again` they have offered this rematch before, so it should interrupt nobody. `casters`
    will see every hand, as they did in the last match.
    """

    table: str
    next: str
    game: str
    user: User
    again: bool
    expires_at: int
    casters: NotRequired[list[User]]


class OfferList(TypedDict):
    offers: list[Offer]


class Rematch(AtTable, tag="rematch"):
    """After the end, sit down at and watch the one new table with the same seats and settings.

    With `sit: false` it only watches. Then `join`, with entropy that follows the `seed_hash`.
    """

    sit: bool = True
    reply = Seated
    resend = "safe"


class ListRematches(Request, tag="list_rematches"):
    """Get the offers that await your answer."""

    reply = OfferList
    resend = "safe"


class DeclineRematch(Request, tag="decline_rematch"):
    """Turn an offer down. Whoever made it is told, and cannot make it again."""

    next: Id
    resend = "safe"


class OfferMade(TypedDict):
    """You are offered a rematch. Each of your sockets is told, whatever it watches."""

    type: Literal["rematch_offer"]
    offer: Offer


class OfferEnded(TypedDict):
    """The offer to `user` no longer stands. They are told, and so is whoever waits for them."""

    type: Literal["rematch_ended"]
    table: str
    next: str
    reason: OfferEnd
    user: User


class RematchOffered(TypedDict):
    """A player of `table` wants a rematch at `next`. Send `rematch` to join them."""

    type: Literal["rematch"]
    table: str
    next: str
    user: User
