"""The keys with which the site's backend calls. Only their hashes are stored."""

import secrets
from typing import Annotated, Any, NamedTuple, get_args

import msgspec
from sqlalchemy import Connection, Row, delete, insert, select
from starlette.requests import Request
from starlette.responses import Response

from wyrmhall.clock import MINUTE_MS, Clock
from wyrmhall.cluster import Cluster
from wyrmhall.cluster.rate_limit import RateLimit
from wyrmhall.features.sites.schema import site_keys
from wyrmhall.gateway.http.admin import read_action
from wyrmhall.gateway.http.responses import bearer_token, json_response, read_body
from wyrmhall.ids import hashed
from wyrmhall.match.games import find_game
from wyrmhall.settings import Settings
from wyrmhall.store.store import Store
from wyrmhall.users.locks import lock_names
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.sites import Scope

MAX_KEYS = 32


class ApiKey(NamedTuple):
    name: str
    scopes: list[str]
    games: list[str]
    """Empty for a key that is for every game."""
    created_at: int

    @classmethod
    def of(cls, row: Row[Any]) -> "ApiKey":
        return cls(row.name, row.scopes.split(), row.games.split(), row.created_at)

    def require_game(self, game: str) -> None:
        if self.games and game not in self.games:
            raise Refusal("forbidden", f"this API key is only for {', '.join(self.games)}")


class _NewKey(msgspec.Struct, forbid_unknown_fields=True):
    target: Annotated[str, msgspec.Meta(max_length=40)]
    scopes: list[Scope] = []
    games: list[str] = []


class ApiKeys:
    def __init__(self, settings: Settings, clock: Clock, store: Store, cluster: Cluster) -> None:
        self._clock = clock
        self._store = store
        limit, unit = settings.site_calls_per_minute, "requests a minute with one API key"
        self._rate = RateLimit(cluster, settings, "site", limit, MINUTE_MS, unit)

    async def check(self, request: Request, scope: Scope) -> ApiKey:
        """It reads the store each time, so a revoked key stops at once on every node."""
        if not (given := bearer_token(request)):
            raise Refusal("unauthorized", "this needs an API key, in `Authorization: Bearer`")
        query = select(site_keys).where(site_keys.c.hash == hashed(given))
        if not (rows := await self._store.fetch_rows(query)):
            raise Refusal("unauthorized", "the API key is unknown or revoked")
        key = ApiKey.of(rows[0])
        await self._rate.spend(key.name)
        if scope not in key.scopes:
            raise Refusal("forbidden", f"this API key lacks the scope `{scope}`")
        return key

    async def add(self, request: Request) -> Response:
        new, secret = await read_body(request, _NewKey), "whk_" + secrets.token_urlsafe(32)
        name = new.target.strip()
        if not (name.isascii() and name.replace("-", "").replace("_", "").isalnum()):
            raise Refusal("bad_request", "a key's name has only letters, digits, - and _")
        row = insert(site_keys).values(
            name=name,
            hash=hashed(secret),
            scopes=" ".join(
                each for each in get_args(Scope) if each in new.scopes or not new.scopes
            ),
            games=" ".join(sorted({find_game(game).id for game in new.games})),
            created_at=self._clock.now(),
        )

        def job(connection: Connection) -> None:
            lock_names(connection, ["\nsite keys"])
            names = connection.scalars(select(site_keys.c.name)).all()
            if name in names:
                raise Refusal("forbidden", f"there is a key named {name!r} already")
            if len(names) >= MAX_KEYS:
                raise Refusal("forbidden", f"a hall has at most {MAX_KEYS} API keys; revoke one")
            connection.execute(row)

        await self._store.write(job)
        return json_response({"key": secret})

    async def list_all(self, request: Request) -> Response:
        rows = await self._store.fetch_rows(select(site_keys).order_by(site_keys.c.created_at))
        return json_response({"keys": [ApiKey.of(row)._asdict() for row in rows]})

    async def revoke(self, request: Request) -> Response:
        name = (await read_action(request)).target
        gone = delete(site_keys).where(site_keys.c.name == name)
        if not await self._store.write(lambda connection: connection.execute(gone).rowcount):
            raise Refusal("not_found", f"there is no key named {name!r}")
        return json_response({})
