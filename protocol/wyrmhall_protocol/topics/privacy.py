"""A user's copy of all that the server keeps about them."""

from typing import Any, Literal, NotRequired, TypedDict

from wyrmhall_protocol.documents import Listing, User
from wyrmhall_protocol.messages import Route

DELETED_NAME = "Deleted user"
"""What tables show in place of the name of a user who has deleted their account."""


class OwnMatch(TypedDict):
    """A table at which a user sits or sat at the end, or of which they are the creator."""

    number: int
    table: Listing
    seat: NotRequired[int]
    rating_change: NotRequired[int]


class AccountData(TypedDict):
    """One account. `records` has its rows from each of the store's tables, by the table's name."""

    user: User
    created_at: int
    seen_at: int
    banned: bool
    matches: list[OwnMatch]
    records: dict[str, list[dict[str, Any]]]


class UserData(TypedDict):
    """All that the server keeps about a user and their bot accounts."""

    format: Literal["wyrmhall-data"]
    version: int
    made_at: int
    account: AccountData
    bot_accounts: list[AccountData]


GET_OWN_DATA = Route(
    "/api/account/data", "All that is kept about the token's user", UserData, access="token"
)
