"""Each game's TV channel."""

from typing import Literal, TypedDict

from wyrmhall_protocol.fields import Id
from wyrmhall_protocol.messages import EVENT_STREAM, Request, Route


class Tv(Request, tag="tv"):
    """Be told which match a game's TV channel shows, now and when it moves on."""

    game: Id
    follow: bool = True
    resend = "safe"


class Featured(TypedDict):
    """The match that a game's TV channel now shows, if there is any. Send `watch` to see it."""

    type: Literal["tv"]
    game: str
    table: str | None


GET_TV_STREAM = Route(
    "/api/tv/{game}/stream", "A spectator's messages, match after match", media_type=EVENT_STREAM
)
