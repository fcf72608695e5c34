"""What awaits a user, whether or not they were connected when it came."""

from typing import Literal, NotRequired, TypedDict

from wyrmhall_protocol.documents import User
from wyrmhall_protocol.messages import Request

ItemKind = Literal[
    "challenge",
    "challenge_accepted",
    "challenge_ended",
    "friend_request",
    "friend_accepted",
    "party_invite",
    "rematch",
    "reserved_seat",
    "matched",
    "your_turn",
    "time_warning",
    "game_over",
]


class Item(TypedDict):
    """Something in an inbox. `text` says it in a sentence, and `user` is whom it is from."""

    id: str
    kind: ItemKind
    text: str
    created_at: int
    read: bool
    table: NotRequired[str]
    game: NotRequired[str]
    user: NotRequired[User]
    expires_at: NotRequired[int]
    challenge: NotRequired[str]
    party: NotRequired[str]


class Items(TypedDict):
    items: list[Item]


class ListInbox(Request, tag="inbox"):
    """Get your inbox, newest first."""

    reply = Items
    resend = "safe"


class ItemArrived(TypedDict):
    """There is a new item in your inbox. It may be pushed twice, with the same `id`."""

    type: Literal["inbox_item"]
    item: Item


class ItemsRemoved(TypedDict):
    """These items have left your inbox."""

    type: Literal["inbox_removed"]
    ids: list[str]
