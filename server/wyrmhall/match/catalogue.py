"""Describes a game to clients."""

from contextlib import suppress
from typing import Any
from urllib.parse import quote

from wyrmhall.engine import Game
from wyrmhall.engine.declaration import usual_setups
from wyrmhall.engine.web_files import PARTS, read_web_files
from wyrmhall_protocol.topics.lobby import GameInfo, GamePreset, GameWeb

WEB_FILES_PATH = "/plug-ins/{game}/{digest}/"


def describe_game(game: Game[Any]) -> GameInfo:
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
    # A `teams` that raises was reported as the game loaded, and must not cost the whole list.
    with suppress(Exception):
        if not any(len(game.teams(seats, options)) > 1 for seats, options in usual_setups(game)):
            info["cooperative"] = True
    if game.level_options:
        info["level_options"] = dict(game.level_options)
    if game.web_folder:
        files = read_web_files(game.web_folder)
        info["web"] = GameWeb(
            base=WEB_FILES_PATH.format(game=quote(game.id), digest=files.digest),
            files=[name for name in PARTS if name in files.contents],
        )
    return info
