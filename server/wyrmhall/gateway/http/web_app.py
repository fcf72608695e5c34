"""Serves the built browser app."""

import hashlib
import os
from pathlib import Path
from typing import Any

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route
from starlette.staticfiles import NotModifiedResponse, StaticFiles
from starlette.types import Scope

from wyrmhall.gateway.http import embedding
from wyrmhall.gateway.http.branding import Branding
from wyrmhall.settings import Settings
from wyrmhall_protocol.errors import Refusal

FOR_EVER = "public, max-age=31536000, immutable"
_ENTRIES = {
    "index.html": "text/html",
    "sw.js": "text/javascript",
    "manifest.webmanifest": "application/manifest+json",
}
"""The files that keep their names from one build to the next, and must never be stale."""
_WITHOUT_APP = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>Wyrmhall</title>
<h1>Wyrmhall is running, without its browser app</h1>
<p>The app is built when Wyrmhall is installed, which needs Node.js 20.19 or newer, with npm.
Install that, and then run <code>make run</code> or <code>pip install --force-reinstall</code>
again.</p>
<p>Meanwhile the socket is at <code>/ws</code>, <code>wyrmhall play</code> works in a terminal,
and <a href="/api/games">the API</a> answers.</p></html>
"""


class WebApp(StaticFiles):
    def __init__(self, settings: Settings) -> None:
        super().__init__(directory=settings.web_app, check_dir=False, follow_symlink=True)
        self._branding = Branding(settings)
        self._embed_origins = embedding.embed_origins(settings)

    async def check_config(self) -> None:
        """The folder may be missing, since the rest of a node works without the app."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        folder = path.partition("/")[0]
        if folder == embedding.FOLDER and self._embed_origins:
            scope["state"]["frame_ancestors"] = " ".join(self._embed_origins)
        if response := await self._file(path, scope):
            # Assets have a hash of their content in their names.
            response.headers["Cache-Control"] = FOR_EVER if folder == "assets" else "no-cache"
            return response
        if path == "ws":
            raise Refusal("bad_request", "/ws takes only websocket connections")
        if folder in ("api", "assets"):
            raise Refusal("not_found", "there is no such route")
        if path == "index.html":
            return HTMLResponse(_WITHOUT_APP)
        # Every other address is a page of the app, which routes by itself.
        return await self.get_response("index.html", scope)

    def file_response(
        self, full_path: Any, stat_result: os.stat_result, scope: Scope, status_code: int = 200
    ) -> Response:
        file = Path(full_path)
        if (media_type := _ENTRIES.get(file.name)) is None:
            return super().file_response(full_path, stat_result, scope, status_code)
        text = self._branding.apply(file.name, file.read_text(encoding="utf-8"))
        if "frame_ancestors" in scope["state"]:
            text = embedding.for_embedding(text, self._embed_origins)
        return self._tagged(text.encode(), media_type, scope)

    def _tagged(self, content: bytes, media_type: str, scope: Scope) -> Response:
        """Starlette's ETag is of the size and time, which two reproducible builds would share."""
        tag = f'"{hashlib.sha256(content).hexdigest()}"'
        response = Response(content, headers={"ETag": tag}, media_type=media_type)
        unchanged = self.is_not_modified(response.headers, Headers(scope=scope))
        return NotModifiedResponse(response.headers) if unchanged else response

    async def _file(self, path: str, scope: Scope) -> Response | None:
        if icon := self._branding.icons.get(path):
            return self._tagged(icon.content, icon.media_type, scope)
        if any(part.startswith(".") for part in path.split("/")):
            return None
        try:
            return await super().get_response(path, scope)
        except HTTPException:
            return None


def web_app_route(settings: Settings) -> Route:
    gzip = Middleware(GZipMiddleware, compresslevel=6)
    return Route("/{path:path}", WebApp(settings), methods=["GET"], middleware=[gzip])
