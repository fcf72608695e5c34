"""Declares ratings, which follow from each rated table's closing."""

from collections.abc import Sequence

from starlette.requests import Request
from starlette.responses import Response

from wyrmhall.clock import Clock
from wyrmhall.features.ratings.changes import rated_seats
from wyrmhall.features.ratings.meetings import Meetings
from wyrmhall.features.ratings.rater import MatchRater
from wyrmhall.features.ratings.rows import RatingRows
from wyrmhall.features.ratings.skill import NEWCOMER
from wyrmhall.features.ratings.voiding import Voiding
from wyrmhall.gateway.feature import Feature
from wyrmhall.gateway.http.responses import json_response, page_size
from wyrmhall.match.games import find_game
from wyrmhall.store.events import EventHandler
from wyrmhall.store.scheduler import Effect
from wyrmhall.store.store import Store
from wyrmhall.store.timers import RepeatingTimer
from wyrmhall.tables.events import TableClosed
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.topics.ratings import (
    GET_LEADERBOARD,
    GET_MATCH_RATINGS,
    Leaderboard,
    MatchRatings,
    Rating,
)

TIDY_MS = 60_000


class RatingsFeature:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._store, self._clock = store, clock
        self._rows, self._meetings = RatingRows(store), Meetings(store)
        self._rater = MatchRater(clock, self._rows, self._meetings)
        self._voiding = Voiding(store, clock, self._rows)

    def declare(self) -> Feature:
        return Feature(
            routes={
                GET_LEADERBOARD: self._get_leaderboard,
                GET_MATCH_RATINGS: self._get_match_ratings,
            },
            events=[EventHandler("ratings.rate", TableClosed, self._rate, when=_is_rated_match)],
            timers=[RepeatingTimer("ratings.tidy", TIDY_MS, self._tidy)],
            capabilities=["ratings"],
        )

    async def ratings_of(self, user: str) -> dict[str, Rating]:
        return {game: skill.shown() for game, skill in (await self._rows.skills(user)).items()}

    async def rating_in(self, user: User, game: str) -> int:
        skills = await self._rows.skills(user["id"]) if "registered" in user else {}
        return skills.get(game, NEWCOMER).rating

    async def ratings_in(self, game: str, ids: Sequence[str]) -> dict[str, int]:
        """Whoever has played no rated match of the game is left out."""
        skills = await self._store.read(lambda connection: self._rows.read(connection, game, ids))
        return {user: skill.rating for user, skill in skills.items() if skill.games}

    async def void_match(self, table: str) -> int:
        """Take back a match's rating changes. Returns how many users' ratings changed."""
        return await self._voiding.void_match(table)

    async def void_results_of(self, user: str) -> int:
        """Refund those whom a cheat has beaten. Returns how many matches were voided."""
        return await self._voiding.void_results_of(user)

    async def _rate(self, closed: TableClosed) -> Effect:
        return lambda connection: self._rater.rate(connection, closed)

    async def _tidy(self) -> None:
        await self._rows.assign_leaderboards()
        await self._meetings.forget_expired(self._clock.now())
        await self._voiding.resume()

    async def _get_leaderboard(self, request: Request) -> Response:
        game, limit = find_game(request.path_params["game"]), page_size(request)
        bots = request.query_params.get("bots") == "true"
        players = await self._rows.leaders(game.id, limit, bots=bots)
        return json_response(Leaderboard(players=players))

    async def _get_match_ratings(self, request: Request) -> Response:
        seats = await rated_seats(self._store, request.path_params["table"])
        return json_response(MatchRatings(seats=seats))


def _is_rated_match(closed: TableClosed) -> bool:
    return closed.rated and closed.finished
