"""Declares profiles, and serves them."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from starlette.requests import Request
from starlette.responses import Response

from wyrmhall.features.profiles.history import played_matches
from wyrmhall.gateway.feature import Feature
from wyrmhall.gateway.http.responses import (
    bearer_token,
    game_filter,
    json_response,
    page_response,
    paging,
)
from wyrmhall.store.store import Store
from wyrmhall.users.directory import UserDirectory
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.topics.profiles import GET_HISTORY, GET_PROFILE, Profile
from wyrmhall_protocol.topics.ratings import Rating


@dataclass(frozen=True, slots=True)
class ProfilesFeature:
    store: Store
    users: UserDirectory
    authenticate: Callable[[str], Awaitable[User]]
    ratings_of: Callable[[str], Awaitable[dict[str, Rating]]]

    def declare(self) -> Feature:
        return Feature(routes={GET_PROFILE: self._get_profile, GET_HISTORY: self._get_history})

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
