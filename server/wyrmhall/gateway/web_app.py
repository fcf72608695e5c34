"""Serves the built browser app."""

import gzip
import mimetypes
import re
from functools import lru_cache
from pathlib import Path

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from wyrmhall.gateway.routes import node_of
from wyrmhall_protocol.errors import Refusal

_FILE_NAME = re.compile(r"(assets/)?[\w-][\w.-]{0,200}", re.ASCII)
_WITHOUT_APP = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>Wyrmhall</title>
<h1>Wyrmhall is running, without its browser app</h1>
<p>The app is built when Wyrmhall is installed, which needs Node.js 20.19 or newer, with npm.
Install that, and then run <code>make run</code> or <code>pip install --force-reinstall</code>
again.</p>
<p>Meanwhile the socket is at <code>/ws</code>, <code>wyrmhall play</code> works in a terminal,
and <a href="/api/games">the API</a> answers.</p></html>
"""


@lru_cache(maxsize=256)
def _load(path: Path, modified: float, compressed: bool) -> bytes:
    """`modified` is part of the cache's key, so that a rebuilt file is read again."""
    return gzip.compress(path.read_bytes()) if compressed else path.read_bytes()


async def app_file(request: Request) -> Response:
    folder, name = node_of(request).settings.web_app, request.path_params["name"]
    path = folder / name
    if not (_FILE_NAME.fullmatch(name) and path.is_file()):
        if name == "ws":
            raise Refusal("bad_request", "/ws takes only websocket connections")
        if name.partition("/")[0] in ("api", "assets"):
            raise Refusal("not_found", "there is no such route")
        # Every other address is a page of the app, which routes by itself.
        path = folder / "index.html"
        if not path.is_file():
            return HTMLResponse(_WITHOUT_APP)
    compressed = "gzip" in request.headers.get("Accept-Encoding", "")
    hashed = path.parent.name == "assets"
    headers = {
        "Cache-Control": "public, max-age=31536000, immutable" if hashed else "no-cache",
        "Vary": "Accept-Encoding",
    }
    if compressed:
        headers["Content-Encoding"] = "gzip"
    body = _load(path, path.stat().st_mtime, compressed)
    return Response(body, headers=headers, media_type=mimetypes.guess_type(path)[0])


ROUTES = [Route("/{name:path}", app_file)]
