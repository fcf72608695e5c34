"""Declares profiles, and serves them."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from starlette.requests import Request
from starlette.responses import Response

from wyrmhall.clock import MINUTE_MS
from wyrmhall.cluster import Cluster
from wyrmhall.cluster.rate_limit import RateLimit
from wyrmhall.features.profiles.head_to_head import head_to_head
from wyrmhall.features.profiles.history import played_matches
from wyrmhall.features.profiles.rating_history import rating_curves
from wyrmhall.gateway.feature import Feature
from wyrmhall.gateway.http.responses import (
    bearer_token,
    game_filter,
    json_response,
    page_response,
    paging,
)
from wyrmhall.gateway.socket.session import Session
from wyrmhall.settings import Settings
from wyrmhall.store.store import Store
from wyrmhall.users.directory import UserDirectory
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.profiles import (
    GET_HISTORY,
    GET_PROFILE,
    GET_RATING_HISTORY,
    GetHeadToHead,
    HeadToHead,
    Profile,
    RatingHistory,
)
from wyrmhall_protocol.topics.ratings import Rating

RECORDS_PER_MINUTE = 60


@dataclass(frozen=True, slots=True)
class ProfilesFeature:
    settings: Settings
    store: Store
    cluster: Cluster
    users: UserDirectory
    authenticate: Callable[[str], Awaitable[User]]
    ratings_of: Callable[[str], Awaitable[dict[str, Rating]]]

    def declare(self) -> Feature:
        return Feature(
            requests={GetHeadToHead: self._head_to_head},
            routes={
                GET_PROFILE: self._get_profile,
                GET_HISTORY: self._get_history,
                GET_RATING_HISTORY: self._get_rating_history,
            },
        )

    async def _head_to_head(self, session: Session, request: GetHeadToHead) -> HeadToHead:
        user = session.me["id"]
        unit = "records looked up in a minute"
        rate = RateLimit(
            self.cluster, self.settings, "records", RECORDS_PER_MINUTE, MINUTE_MS, unit
        )
        await rate.spend(user)
        other = (await self.users.find_person(request.user)).user["id"]
        if other == user:
            raise Refusal("bad_request", "you have no record against yourself")
        return await head_to_head(self.store, user, other)

    async def _get_profile(self, request: Request) -> Response:
        account = await self.users.find_person(request.path_params["user"])
        ratings = await self.ratings_of(account.user["id"])
        return json_response(
            Profile(user=account.user, created_at=account.created_at, ratings=ratings)
        )

    async def _get_history(self, request: Request) -> Response:
        (limit, after), token = paging(request), bearer_token(request)
        user = (await self.users.find_person(request.path_params["user"])).user["id"]
        own = token is not None and (await self.authenticate(token))["id"] == user
        game = game_filter(request)
        found = await played_matches(self.store, user, limit, game=game, after=after, private=own)
        return page_response("matches", *found)

    async def _get_rating_history(self, request: Request) -> Response:
        user = (await self.users.find_person(request.path_params["user"])).user["id"]
        curves = await rating_curves(self.store, user, await self.ratings_of(user))
        return json_response(RatingHistory(games=curves))
