"""Ratings and leaderboards."""

from typing import Literal, NotRequired, TypedDict

from wyrmhall_protocol.documents import User
from wyrmhall_protocol.messages import PAGE_QUERY, Route
from wyrmhall_protocol.parameters import one_of

Unrated = Literal[
    "too_short", "short_handed", "same_owner", "repeated", "new_opponent", "no_places", "voided"
]
"""Why a match at a rated table does not count for a player."""


class Rating(TypedDict):
    """A rating in one game. It is `provisional` until its `deviation` has fallen."""

    rating: int
    deviation: int
    games: int
    provisional: bool


class Standing(TypedDict):
    """A row of a leaderboard."""

    user: User
    rating: Rating


class Leaderboard(TypedDict):
    """The best players of a game, by rating less twice the deviation."""

    players: list[Standing]


class RatedSeat(TypedDict):
    """A seat's `rating_change` from one match, or why it has none. `rating` is today's."""

    seat: int
    rating_change: NotRequired[int]
    unrated: NotRequired[Unrated]
    rating: NotRequired[Rating]


class MatchRatings(TypedDict):
    """What a match did to its players' ratings. It is empty until the match has been rated."""

    seats: list[RatedSeat]


GET_MATCH_RATINGS = Route("/api/tables/{table}/ratings", "A match's rating changes", MatchRatings)
GET_LEADERBOARD = Route(
    "/api/leaderboards/{game}",
    "A game's leaderboard",
    Leaderboard,
    {
        "limit": PAGE_QUERY["limit"],
        "bots": one_of("`true` for bot accounts; by default, people", "true", "false"),
    },
)
