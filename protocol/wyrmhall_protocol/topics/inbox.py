"""What awaits a user, whether or not they were connected when it came."""

from typing import Annotated, Literal, NotRequired, TypedDict

from msgspec import Meta

from wyrmhall_protocol.documents import User
from wyrmhall_protocol.fields import Key
from wyrmhall_protocol.messages import Request

MAX_IDS = 100
"""In one request."""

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
    "search_expired",
    "your_turn",
    "time_warning",
    "game_over",
    "tournament_game",
    "tournament_news",
    "clan_request",
    "clan_news",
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
    tournament: NotRequired[str]
    clan: NotRequired[str]


class Items(TypedDict):
    items: list[Item]


class ListInbox(Request, tag="inbox"):
    """Get your inbox, newest first."""

    reply = Items
    resend = "safe"


class MarkRead(Request, tag="inbox_mark_read"):
    """Mark items as read, on all of your devices. An id that is not in your inbox is ignored."""

    ids: Annotated[list[Key], Meta(max_length=MAX_IDS)]
    resend = "safe"


class DismissItems(Request, tag="inbox_dismiss"):
    """Take items out of your inbox. This answers none of them, and their senders are not told."""

    ids: Annotated[list[Key], Meta(max_length=MAX_IDS)]
    resend = "safe"


class ItemArrived(TypedDict):
    """There is a new item in your inbox. It may be pushed twice, with the same `id`."""

    type: Literal["inbox_item"]
    item: Item


class ItemsMarked(TypedDict):
    """These items have been read, on this device or another."""

    type: Literal["inbox_read"]
    ids: list[str]


class ItemsRemoved(TypedDict):
    """These items have left your inbox."""

    type: Literal["inbox_removed"]
    ids: list[str]
