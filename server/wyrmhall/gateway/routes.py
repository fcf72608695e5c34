"""The public HTTP API."""

import asyncio
from functools import cache
from typing import Any

import msgspec
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from wyrmhall import metrics
from wyrmhall.cluster.messages import Look
from wyrmhall.engine import Game, installed_games
from wyrmhall.engine.schema import game_schema
from wyrmhall.gateway import spec
from wyrmhall.gateway.node import Node
from wyrmhall.gateway.responses import bearer_token, integer, json_response, paging
from wyrmhall.gateway.streams import App
from wyrmhall.lobby.opening import find_game
from wyrmhall.store.matches import Record
from wyrmhall.tables import replays
from wyrmhall.tables.restore import require_rules
from wyrmhall_protocol import api
from wyrmhall_protocol.documents import Listing
from wyrmhall_protocol.errors import Refusal

_STATUSES = ("waiting", "playing", "finished")
_READY_SECONDS = 3
"""A database that hangs must not make the scrape time out too."""


def node_of(request: Request) -> Node:
    node: Node = request.state.node
    return node


async def healthz(request: Request) -> Response:
    return json_response(api.Health(ok=True))


async def readyz(request: Request) -> Response:
    if failing := await node_of(request).failing():
        return json_response(api.Health(ok=False, failing=failing), 503)
    return json_response(api.Health(ok=True))


async def prometheus(request: Request) -> Response:
    try:
        metrics.READY.set(not await asyncio.wait_for(node_of(request).failing(), _READY_SECONDS))
    except TimeoutError:
        metrics.READY.set(0)
    return Response(generate_latest(), headers={"Content-Type": CONTENT_TYPE_LATEST})


async def server(request: Request) -> Response:
    return json_response(node_of(request).info)


async def games(request: Request) -> Response:
    return json_response(_games())


@cache
def _games() -> bytes:
    return msgspec.json.encode({"games": [_game_info(each) for each in installed_games().values()]})


def _game_info(game: Game[Any]) -> api.GameInfo:
    return api.GameInfo(
        id=game.id,
        name=game.name,
        summary=game.summary,
        seats=list(game.seats),
        options=game.options_schema(),
        presets=[
            {
                "name": p.name,
                "seats": list(p.seats),
                "minutes": p.minutes,
                "options": dict(p.options),
            }
            for p in game.presets
        ],
        clock={"turn_ms": game.clock[0], "bank_ms": game.clock[1]},
        rules=game.version,
    )


async def schema(request: Request) -> Response:
    return json_response(_document(find_game(request.path_params["game"]).id))


async def asyncapi(request: Request) -> Response:
    return json_response(_document(":asyncapi"))


async def openapi(request: Request) -> Response:
    return json_response(_document(":openapi"))


@cache
def _document(name: str) -> bytes:
    make = {":asyncapi": spec.asyncapi, ":openapi": spec.openapi}.get(name)
    return msgspec.json.encode(make() if make else game_schema(find_game(name)))


def _game_filter(request: Request) -> str | None:
    game = request.query_params.get("game")
    return None if game is None else find_game(game).id


def page(name: str, rows: list[Any], cursor: int | None) -> Response:
    return json_response({name: rows} if cursor is None else {name: rows, "next": str(cursor)})


async def tables(request: Request) -> Response:
    status, (limit, after) = request.query_params.get("status"), paging(request)
    if status is not None and status not in _STATUSES:
        raise Refusal("bad_request", f"`status` must be one of {', '.join(_STATUSES)}")
    statuses = _STATUSES[:2] if status is None else [status]
    listings = node_of(request).store.listings
    return page(
        "tables", *await listings.page(statuses, limit, game=_game_filter(request), after=after)
    )


async def _listing(request: Request) -> Listing:
    table = request.path_params["table"]
    if (listing := await node_of(request).store.listings.one(table)) is None:
        raise Refusal("not_found", f"there is no table {table!r}")
    return listing


async def table(request: Request) -> Response:
    return json_response(await _listing(request))


async def _finished(request: Request) -> tuple[Record, Listing]:
    """The listing follows the spectators' cursor, so a delay holds the replay back too."""
    node, listing = node_of(request), await _listing(request)
    if "result" not in listing:
        # After a crash the index may be behind the journal, and waking the table repairs it.
        await node.router.ask(None, Look(listing["id"]))
        listing = await _listing(request)
    record = await node.store.matches.load(listing["id"]) if "result" in listing else None
    if record is None:
        raise Refusal(
            "forbidden", "a replay opens once its match has ended and any delay has passed"
        )
    return record, listing


async def replay(request: Request) -> Response:
    record, listing = await _finished(request)
    response = json_response(replays.replay_file(record, listing["result"]))
    response.headers["Content-Disposition"] = f'attachment; filename="{record.id}.json"'
    return response


async def frames(request: Request) -> Response:
    (record, listing), workers = await _finished(request), node_of(request).workers
    view: replays.Viewpoint = request.query_params.get("view", "spectator")
    seats = {str(seat): seat for seat in range(listing["size"])}
    if view not in ("spectator", "open", *seats):
        raise Refusal("bad_request", f"`view` must be spectator, open or one of {', '.join(seats)}")
    if workers.busy:
        raise Refusal("unavailable", "the node is busy; try again")
    arguments = (require_rules(record), record.secret, record.entries, seats.get(str(view), view))
    return json_response(await workers.run(replays.frames_body, *arguments))


async def stream(request: Request) -> App:
    since = integer(request.headers.get("Last-Event-ID") or None, "Last-Event-ID")
    streams = node_of(request).streams
    return streams.of_table(request.path_params["table"], since, request.state.address)


async def tv_stream(request: Request) -> App:
    game = find_game(request.path_params["game"])
    return node_of(request).streams.of_tv(game.id, request.state.address)


async def profile(request: Request) -> Response:
    node = node_of(request)
    account = await node.accounts.find(request.path_params["user"])
    skills = await node.store.ratings.of(account.user["id"])
    ratings = {game: skill.shown() for game, skill in skills.items()}
    return json_response(
        api.Profile(user=account.user, created_at=account.created_at, ratings=ratings)
    )


async def history(request: Request) -> Response:
    node, (limit, after), token = node_of(request), paging(request), bearer_token(request)
    user = (await node.accounts.find(request.path_params["user"])).user["id"]
    own = token is not None and (await node.accounts.arrival(token)).account.user["id"] == user
    found = await node.store.listings.history(
        user, limit, game=_game_filter(request), after=after, private=own
    )
    return page("matches", *found)


async def leaderboard(request: Request) -> Response:
    game, (limit, _) = find_game(request.path_params["game"]), paging(request)
    players = await node_of(request).store.ratings.leaders(game.id, limit)
    return json_response(api.Leaderboard(players=players))


ROUTES = [
    Route("/healthz", healthz),
    Route("/readyz", readyz),
    Route("/metrics", prometheus),
    Route("/api/server", server),
    Route("/api/games", games),
    Route("/api/games/{game}/schema", schema),
    Route("/api/tables", tables),
    Route("/api/tables/{table}", table),
    Route("/api/tables/{table}/replay", replay),
    Route("/api/tables/{table}/frames", frames),
    Route("/api/tables/{table}/stream", stream),
    Route("/api/tv/{game}/stream", tv_stream),
    Route("/api/users/{user}", profile),
    Route("/api/users/{user}/history", history),
    Route("/api/leaderboards/{game}", leaderboard),
    Route("/api/spec/asyncapi.json", asyncapi),
    Route("/api/spec/openapi.json", openapi),
]
