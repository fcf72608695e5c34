"""A user's profile and finished matches."""

from typing import NotRequired, TypedDict

from wyrmhall_protocol.documents import Listing, User
from wyrmhall_protocol.fields import Name
from wyrmhall_protocol.messages import PAGE_QUERY, Request, Route
from wyrmhall_protocol.topics.ratings import Rating, Unrated


class Profile(TypedDict):
    """A user, with their ratings by game."""

    user: User
    created_at: int
    ratings: dict[str, Rating]


class PlayedMatch(TypedDict):
    """A finished match in a user's history. `unrated` says why a rated table did not count."""

    table: Listing
    seat: int
    ended_at: NotRequired[int]
    rating_change: NotRequired[int]
    unrated: NotRequired[Unrated]


class History(TypedDict):
    """A page of a user's matches, the last to end first."""

    matches: list[PlayedMatch]
    next: NotRequired[str]


class RatingPoint(TypedDict):
    """A rating after one match. `day` is the time at which that day began in UTC."""

    day: int
    rating: int


class RatingCurve(TypedDict):
    """A rating `before` the first of its `points`, which end at the current rating."""

    before: int
    points: list[RatingPoint]


class RatingHistory(TypedDict):
    """How a user's rating has changed, for each game in which they have one."""

    games: dict[str, RatingCurve]


class Tally(TypedDict):
    """Matches in which you were placed above, below or level with a user, or were on their team."""

    wins: int
    losses: int
    draws: int
    together: int


class HeadToHead(TypedDict):
    """Your record against a user, by game. It is not `complete` if old matches were left out."""

    games: dict[str, Tally]
    complete: bool


class GetHeadToHead(Request, tag="head_to_head"):
    """Get your record against a user, given by id or registered name."""

    user: Name
    reply = HeadToHead
    resend = "safe"


GET_PROFILE = Route("/api/users/{user}", "A profile, by id or registered name", Profile)
GET_HISTORY = Route(
    "/api/users/{user}/history",
    "A user's finished matches; private ones only with that user's bearer token",
    History,
    {"game": "Only this game", **PAGE_QUERY},
)
GET_RATING_HISTORY = Route(
    "/api/users/{user}/ratings", "A user's rating after each rated match", RatingHistory
)
