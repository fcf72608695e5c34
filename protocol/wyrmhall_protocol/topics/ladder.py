"""Each game's standing ladder for bot accounts."""

from typing import Literal, NotRequired, TypedDict

from wyrmhall_protocol.documents import Level, User
from wyrmhall_protocol.fields import Id
from wyrmhall_protocol.messages import Request, Route
from wyrmhall_protocol.topics.ratings import Rating


class LadderPlace(TypedDict):
    """Your rating on a ladder. `table` is your game there, if you have one."""

    rating: Rating
    table: NotRequired[str]


class LadderJoin(Request, tag="ladder_join"):
    """As a bot account, wait for one game on a ladder, for as long as this socket is open.

    While you have a game there, it only names the table. Send it again after each game.
    """

    game: Id
    reply = LadderPlace
    resend = "safe"


class LadderLeave(Request, tag="ladder_leave"):
    """Stop waiting. A game for which you have been paired goes on."""

    game: Id
    reply = LadderPlace
    resend = "safe"


class LadderPaired(TypedDict):
    """A ladder has seated you. Watch the table, and send `ready`."""

    type: Literal["ladder_paired"]
    game: str
    table: str


class LadderRung(TypedDict):
    """A bot account on a ladder. `table` is its game now if it is `playing`, or else its last."""

    user: User
    rating: Rating
    wins: int
    draws: int
    losses: int
    state: Literal["playing", "waiting", "away"]
    table: NotRequired[str]


class LadderMark(TypedDict):
    """A house bot's rating, which never moves."""

    level: Level
    rating: int


class Ladder(TypedDict):
    """A game's best bot accounts and its marks, highest first. It pairs bots while it is `open`."""

    open: bool
    rungs: list[LadderRung]
    marks: list[LadderMark]


GET_LADDER = Route("/api/ladders/{game}", "A game's ladder of bot accounts", Ladder)
