"""Alerts that reach a browser whose page is closed."""

from typing import Annotated, Literal, TypedDict

from msgspec import Meta, Struct

from wyrmhall_protocol.messages import Request
from wyrmhall_protocol.topics.inbox import ItemKind

Endpoint = Annotated[str, Meta(min_length=1, max_length=1024)]
PushOutcome = Literal["sent", "gone", "rejected", "unreachable"]
"""A push service took it, has ended the subscription, refused it, or may take it later."""


class PushKeys(Struct, forbid_unknown_fields=True, frozen=True):
    """The keys of a browser's subscription, in Base64url, as its `toJSON` gives them."""

    p256dh: Annotated[str, Meta(max_length=128)]
    auth: Annotated[str, Meta(max_length=32)]


class HallKey(TypedDict):
    """The hall's public VAPID key, in Base64url: a browser's `applicationServerKey`."""

    key: str


class PushTested(TypedDict):
    """What the push service did with the alert."""

    outcome: PushOutcome


class PushKey(Request, tag="push_key"):
    """Get the key with which a browser subscribes to this hall's alerts."""

    reply = HallKey
    resend = "safe"


class PushSubscribe(Request, tag="push_subscribe"):
    """Have your new items sent to a browser, except the kinds in `skip`, while this token lasts."""

    endpoint: Endpoint
    keys: PushKeys
    skip: Annotated[list[ItemKind], Meta(max_length=64)] = []  # noqa: RUF012  msgspec copies it.
    resend = "safe"


class PushUnsubscribe(Request, tag="push_unsubscribe"):
    """End a browser's subscription, whoever made it."""

    endpoint: Endpoint
    resend = "safe"


class PushTest(Request, tag="push_test"):
    """Send a test alert to one of your subscriptions now."""

    endpoint: Endpoint
    reply = PushTested


class PushSeen(Request, tag="push_seen"):
    """Say that a new item arrived on a screen that you are looking at, so it needs no alert."""

    item: Annotated[str, Meta(min_length=1, max_length=256)]
    resend = "safe"
