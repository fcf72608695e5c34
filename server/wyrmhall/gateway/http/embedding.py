"""Which sites may show the pages under `/embed/` in a frame."""

import html
import re

import idna

from wyrmhall.settings import Settings, StartError, split_list

FOLDER = "embed"

_ORIGIN = re.compile(r"(?P<scheme>https?)://(?P<host>[\w.-]+)(?::(?P<port>[0-9]{1,5}))?")
_USUAL_PORTS = {"http": 80, "https": 443}


def embed_origins(settings: Settings) -> list[str]:
    """Each is spelt as a browser spells an origin, since the page compares them as text."""
    origins = [
        each if each == "*" else _origin(each) for each in split_list(settings.embed_origins)
    ]
    return ["*"] if "*" in origins else list(dict.fromkeys(origins))


def for_embedding(page: str, origins: list[str]) -> str:
    """With this tag the app runs embedded, and never touches the visitor's own session."""
    tag = f'<meta name="embed-origins" content="{html.escape(" ".join(origins))}" />'
    return page.replace("</head>", f"{tag}</head>", 1)


def _origin(typed: str) -> str:
    wrong = StartError(
        "--embed-origins takes origins such as https://example.org, with no path, "
        f"wildcard or IPv6 address, not {typed!r}"
    )
    if (parts := _ORIGIN.fullmatch(typed.lower())) is None:
        raise wrong
    scheme = parts["scheme"]
    try:
        host = idna.encode(parts["host"], uts46=True).decode()
    except idna.IDNAError:
        raise wrong from None
    port = int(parts["port"] or _USUAL_PORTS[scheme])
    if not 0 < port < 2**16:
        raise wrong
    return f"{scheme}://{host}" + ("" if port == _USUAL_PORTS[scheme] else f":{port}")
