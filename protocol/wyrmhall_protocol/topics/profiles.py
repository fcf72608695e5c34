"""A user's profile and finished matches."""

from typing import NotRequired, TypedDict

from wyrmhall_protocol.documents import Listing, User
from wyrmhall_protocol.messages import PAGE_QUERY, Route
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


GET_PROFILE = Route("/api/users/{user}", "A profile, by id or registered name", Profile)
GET_HISTORY = Route(
    "/api/users/{user}/history",
    "A user's finished matches; private ones only with that user's bearer token",
    History,
    {"game": "Only this game", **PAGE_QUERY},
)
