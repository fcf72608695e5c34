"""Describes the installed games."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any

import msgspec
from starlette.requests import Request
from starlette.responses import Response

from wyrmhall.engine import Game, SetupError, installed_games
from wyrmhall.engine.schema import game_schema
from wyrmhall.gateway.http.responses import json_response
from wyrmhall.match.games import find_game
from wyrmhall_protocol.topics.lobby import GameInfo, GamePreset, Games


async def get_games(request: Request) -> Response:
    return json_response(_games())


async def get_game_schema(request: Request) -> Response:
    return json_response(_schema(find_game(request.path_params["game"]).id))


@cache
def _games() -> bytes:
    return msgspec.json.encode(Games(games=[*map(_describe, installed_games().values())]))


@cache
def _schema(game: str) -> bytes:
    return msgspec.json.encode(game_schema(find_game(game)))


def _describe(game: Game[Any]) -> GameInfo:
    info = GameInfo(
        id=game.id,
        name=game.name,
        summary=game.summary,
        seats=list(game.seats),
        options=game.options_schema(),
        presets=[
            GamePreset(name=p.name, seats=list(p.seats), minutes=p.minutes, options=dict(p.options))
            for p in game.presets
        ],
        clock={"turn_ms": game.clock[0], "bank_ms": game.clock[1]},
        rules=game.version,
    )
    if not any(len(game.teams(seats, options)) > 1 for seats, options in _usual_setups(game)):
        info["cooperative"] = True
    if game.level_options:
        info["level_options"] = dict(game.level_options)
    return info


def _usual_setups(game: Game[Any]) -> Iterator[tuple[int, dict[str, Any]]]:
    presets = [(seats, preset.options) for preset in game.presets for seats in preset.seats]
    for seats, options in [*presets, *((seats, {}) for seats in game.seats)]:
        # A seat count may need options that are not the default.
        with suppress(SetupError):
            yield seats, game.resolve_options(seats, options)
