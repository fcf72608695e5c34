"""Talking at a table."""

from typing import Annotated, Literal, NotRequired, TypedDict

from msgspec import Meta

from wyrmhall_protocol import limits
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.fields import Id, Key
from wyrmhall_protocol.messages import AtTable, Request

RoomName = Literal["players", "spectators", "team"]


class Said(TypedDict):
    """A line of chat. Only those who are in its room hear it."""

    type: Literal["chat"]
    table: str
    room: RoomName
    user: User
    text: str
    time: int
    id: NotRequired[int]
    """It rises with each line of a table. A line that a node of 0.1.0 took has none."""
    team: NotRequired[int]
    """In a team's room, the team's place in `public.teams`."""
    organiser: NotRequired[Literal[True]]
    """An organiser of the table said it to the players."""


class ChatMissed(TypedDict):
    """A line may not have reached you. `chat_history` has it."""

    type: Literal["chat_missed"]
    table: str


class ChatStored(TypedDict):
    line: NotRequired[Said]
    """A node of 0.1.0 leaves it out."""


class ChatPage(TypedDict):
    lines: list[Said]
    next: NotRequired[int]
    """The `before` that gets older lines."""


class Chat(AtTable, tag="chat"):
    """Say something at a table that this socket watches."""

    text: Annotated[str, Meta(min_length=1, max_length=limits.MAX_CHAT)]
    room: RoomName | None = None
    key: Key | None = None
    reply = ChatStored
    resend = "with_key"


# It is not an `AtTable`, so that a move never waits behind it.
class ChatHistory(Request, tag="chat_history"):
    """The latest lines that you may read at a table that this socket watches, oldest first.

    Someone with no seat gets the spectators' lines, and an organiser the players' with `room`.
    """

    table: Id
    before: Annotated[int, Meta(ge=0)] | None = None
    room: Literal["players"] | None = None
    reply = ChatPage
    resend = "safe"


class Mute(Request, tag="mute"):
    """Hide a user's chat from you, or with `false` show it again."""

    user: Id
    muted: bool = True
    resend = "safe"
