"""Ratings and leaderboards."""

from typing import Literal, TypedDict

from wyrmhall_protocol.documents import User
from wyrmhall_protocol.messages import PAGE_QUERY, Route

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


GET_LEADERBOARD = Route(
    "/api/leaderboards/{game}",
    "A game's leaderboard",
    Leaderboard,
    {"limit": PAGE_QUERY["limit"], "bots": "`true` for bot accounts; by default, people"},
)
