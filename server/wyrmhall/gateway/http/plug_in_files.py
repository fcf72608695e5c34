"""Serves the files that games bring for the browser."""

from collections.abc import Callable
from typing import Any

from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from wyrmhall.engine import Game
from wyrmhall.engine.web_files import media_type, read_web_files
from wyrmhall.gateway.http.web_app import FOR_EVER
from wyrmhall.match.catalogue import WEB_FILES_PATH
from wyrmhall_protocol.errors import Refusal

_INERT = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; sandbox"
"""For a picture that is opened as a page, where it could otherwise run a script of the hall's."""


def plug_in_files_route(find_game: Callable[[str], Game[Any]]) -> Route:
    async def serve(request: Request) -> Response:
        game, name = find_game(request.path_params["game"]), request.path_params["name"]
        files = read_web_files(game.web_folder) if game.web_folder else None
        if files is None or name not in files.contents:
            raise Refusal("not_found", "there is no such route")
        response = Response(files.contents[name], media_type=media_type(name))
        # A page from before an upgrade asks under the old digest. It gets today's file, unkept.
        if request.path_params["digest"] == files.digest:
            response.headers["Cache-Control"] = FOR_EVER
        if response.media_type == "image/svg+xml":
            response.headers["Content-Security-Policy"] = _INERT
        return response

    gzip = Middleware(GZipMiddleware, compresslevel=6)
    return Route(WEB_FILES_PATH + "{name:path}", serve, methods=["GET"], middleware=[gzip])
