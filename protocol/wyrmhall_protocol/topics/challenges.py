"""Asking particular people to a game."""

from typing import Annotated, Any, Literal, NotRequired, TypedDict

from msgspec import Meta

from wyrmhall_protocol import limits
from wyrmhall_protocol.documents import Listing, User
from wyrmhall_protocol.fields import Entropy, Id, Name
from wyrmhall_protocol.messages import Request
from wyrmhall_protocol.topics.lobby import Create
from wyrmhall_protocol.topics.play import Seated

ChallengeAnswer = Literal["accepted", "declined", "withdrawn", "expired"]
DeclineReason = Literal[
    "later",
    "game",
    "options",
    "too_fast",
    "too_slow",
    "only_rated",
    "only_casual",
    "only_registered",
    "no_bots",
]
Names = Annotated[list[Name], Meta(max_length=limits.MAX_SEATS)]


class Invitee(TypedDict):
    """Someone who was challenged. Only the challenger is told their `reason` for declining."""

    user: User
    seat: int
    partner: NotRequired[Literal[True]]
    answer: NotRequired[ChallengeAnswer]
    reason: NotRequired[DeclineReason]


class OpenChallenge(TypedDict):
    """A challenge by `user` whose game has not begun. Its `id` is also that of its table."""

    id: str
    user: User
    listing: Listing
    invited: list[Invitee]
    expires_at: int


class ChallengeList(TypedDict):
    challenges: list[OpenChallenge]


class ChallengeSent(Seated):
    challenge: str


class Challenge(Create, tag="challenge", kw_only=True):
    """Make a table as `create` does, and ask `user` to it, by id or registered name.

    `others`, `partners` and those in `reserved` are asked too. Partners sit on your team.
    """

    user: Name
    others: Names | None = None
    partners: Names | None = None
    reply = ChallengeSent  # type: ignore[assignment]


class Accept(Request, tag="accept"):
    """Take the seat that a challenge keeps for you, and watch its table."""

    challenge: Id
    entropy: Entropy | None = None
    reply = Seated
    resend = "safe"


class Decline(Request, tag="decline"):
    """Turn a challenge down, or back out of one whose game has not begun."""

    challenge: Id
    reason: DeclineReason | None = None
    resend = "safe"


class Withdraw(Request, tag="withdraw"):
    """Call off your own challenge, unless its game has begun."""

    challenge: Id
    resend = "safe"


class ListChallenges(Request, tag="list_challenges"):
    """Get the open challenges that you have made, been sent or accepted, newest first."""

    reply = ChallengeList
    resend = "safe"


class Teams(TypedDict):
    teams: list[list[int]]


class ListTeams(Request, tag="list_teams"):
    """Ask which seats would win or lose together, and so how many `partners` there is room for."""

    game: Id
    seats: int
    options: dict[str, Any] | None = None
    reply = Teams
    resend = "safe"


class ChallengeChanged(TypedDict):
    """A challenge of yours, or to you, was made or answered. It is `open` until its table starts
    or is called off."""

    type: Literal["challenge_changed"]
    challenge: str
    open: bool
    invited: list[Invitee]
