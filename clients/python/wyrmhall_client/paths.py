"""Builds the paths of HTTP routes from what a user gave."""

import re
from urllib.parse import quote, urlencode


def undotted(name: str) -> str:
    """Proxies resolve ".." in a path, even if it is escaped. A space in a name changes nothing."""
    return re.sub(r"(?<![^/])\.\.?(?![^/])", r"\g<0> ", name)


def api_path(*parts: str, **query: object) -> str:
    given = urlencode({name: value for name, value in query.items() if value is not None})
    # Dots alone are escaped too, or httpx would resolve a name such as ".." as a relative path.
    path = "/".join(
        quote(part, safe="") if part.strip(".") else part.replace(".", "%2E") for part in parts
    )
    return f"/api/{path}?{given}" if given else f"/api/{path}"
