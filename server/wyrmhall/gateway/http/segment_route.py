"""A route whose parameters may hold a slash, as a user's name may."""

from urllib.parse import quote, unquote, unquote_to_bytes

from starlette.routing import Match, Route
from starlette.types import Scope


class SegmentRoute(Route):
    """It splits the path before decoding it. Starlette's decodes first, and so splits at `%2F`."""

    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        if "%" in (raw := scope["raw_path"].decode("latin-1")):
            segments = (quote(unquote_to_bytes(each), safe="") for each in raw.split("/"))
            scope = {**scope, "path": "/".join(segments)}
        match, found = super().matches(scope)
        if match is not Match.NONE:
            found["path_params"] = {key: unquote(it) for key, it in found["path_params"].items()}
        return match, found
