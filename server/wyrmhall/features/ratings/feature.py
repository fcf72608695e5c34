"""Declares ratings, which follow from each rated table's closing."""

from collections import defaultdict

from starlette.requests import Request
from starlette.responses import Response

from wyrmhall.features.ratings.rows import RatingRows
from wyrmhall.features.ratings.skill import NEWCOMER, Side
from wyrmhall.gateway.feature import Feature
from wyrmhall.gateway.http.responses import json_response, paging
from wyrmhall.match.games import find_game
from wyrmhall.store.events import EventHandler
from wyrmhall.store.scheduler import Effect
from wyrmhall.store.store import Store
from wyrmhall.tables.events import Player, TableClosed
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.topics.ratings import GET_LEADERBOARD, Leaderboard, Rating


class RatingsFeature:
    def __init__(self, store: Store) -> None:
        self._rows = RatingRows(store)

    def declare(self) -> Feature:
        return Feature(
            routes={GET_LEADERBOARD: self._get_leaderboard},
            events=[EventHandler("ratings.rate", TableClosed, self._rate, when=_counts)],
            capabilities=["ratings"],
        )

    async def ratings_of(self, user: str) -> dict[str, Rating]:
        return {game: skill.shown() for game, skill in (await self._rows.skills(user)).items()}

    async def rating_in(self, user: User, game: str) -> int:
        skills = await self._rows.skills(user["id"]) if "registered" in user else {}
        return skills.get(game, NEWCOMER).rating

    async def void_match(self, table: str) -> int:
        """Take back a match's rating changes. Returns how many users' ratings changed."""
        raise NotImplementedError

    async def void_results_of(self, user: str) -> int:
        """Refund those whom a cheat has beaten. Returns how many matches were voided."""
        raise NotImplementedError

    async def _rate(self, closed: TableClosed) -> Effect:
        sides = _sides(closed)
        return lambda connection: self._rows.record(connection, closed.table, closed.game, sides)

    async def _get_leaderboard(self, request: Request) -> Response:
        game, (limit, _) = find_game(request.path_params["game"]), paging(request)
        return json_response(Leaderboard(players=await self._rows.leaders(game.id, limit)))


def _counts(closed: TableClosed) -> bool:
    """A rating needs an opposing team and everyone's place, which a plug-in game may not give."""
    opposed = len({player.team for player in closed.players}) > 1
    ranked = all(player.rank > 0 for player in closed.players)
    return closed.rated and closed.finished and opposed and ranked


def _sides(closed: TableClosed) -> list[Side]:
    """A player who resigned is a side alone, so that they do not lower their team's rating."""
    sides: dict[int | str, list[Player]] = defaultdict(list)
    for player in closed.players:
        sides[player.user if player.resigned else player.team].append(player)
    return [
        Side([player.user for player in side], min(player.rank for player in side))
        for side in sides.values()
    ]
