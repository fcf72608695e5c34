"""Describes the installed games."""

from functools import cache

import msgspec
from starlette.requests import Request
from starlette.responses import Response

from wyrmhall.engine import installed_games
from wyrmhall.engine.schema import game_schema
from wyrmhall.gateway.http.responses import json_response
from wyrmhall.match.catalogue import describe_game
from wyrmhall.match.games import find_game
from wyrmhall.settings import Settings
from wyrmhall_protocol.topics.lobby import Games


async def get_games(settings: Settings, request: Request) -> Response:
    return json_response(_games(tuple(filter(settings.offers, installed_games()))))


async def get_game_schema(request: Request) -> Response:
    return json_response(_schema(find_game(request.path_params["game"]).id))


@cache
def _games(offered: tuple[str, ...]) -> bytes:
    described = [describe_game(game) for game in installed_games().values()]
    games = Games(games=[each for each in described if each["id"] in offered])
    if withheld := [each for each in described if each["id"] not in offered]:
        games["withheld"] = withheld
    return msgspec.json.encode(games)


@cache
def _schema(game: str) -> bytes:
    return msgspec.json.encode(game_schema(find_game(game)))
