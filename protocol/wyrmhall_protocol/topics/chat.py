"""Talking at a table."""

from typing import Annotated, Literal, TypedDict

from msgspec import Meta

from wyrmhall_protocol import limits
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.fields import Id
from wyrmhall_protocol.messages import AtTable, Request


class Chat(AtTable, tag="chat"):
    """Say something at a table that this socket watches."""

    text: Annotated[str, Meta(min_length=1, max_length=limits.MAX_CHAT)]


class Mute(Request, tag="mute"):
    """Hide a user's chat from you, or with `false` show it again."""

    user: Id
    muted: bool = True
    resend = "safe"


class Said(TypedDict):
    """A line of chat. Players hear only players, and spectators only spectators."""

    type: Literal["chat"]
    table: str
    room: Literal["players", "spectators"]
    user: User
    text: str
    time: int
