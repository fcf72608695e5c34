"""Parses a server's address or a link to one of its pages, in the forms that people paste."""

import ipaddress
import os
import re
import socket
import ssl
import unicodedata
from dataclasses import dataclass, field
from urllib.parse import parse_qs, unquote, urlsplit

from websockets.proxy import get_proxy
from websockets.uri import parse_uri

from wyrmhall_client.errors import BadAddress, Unreachable

_SECURE = {"http": False, "ws": False, "https": True, "wss": True}
_NO_PREFIX = r"(?!ws/*$|t/)"
"""A hall may itself be served under `/tournaments` or `/clans`."""
_PAGE = (
    rf"/t/(?P<table>[^/]+)|/tournaments/{_NO_PREFIX}(?P<tournament>[^/]+)|/clans/{_NO_PREFIX}[^/]+"
)
_PATH = re.compile(rf"(?P<prefix>.*?)(?:/ws|(?:{_PAGE})(?:/.*)?)?/*")
_ID = re.compile(r"[\w+-]*[A-Za-z0-9]", re.ASCII)
_AROUND_A_LINK = re.compile(r"^(?:\[(?=http)|[^\w\[])+|[^\w-]+$", re.ASCII)
_HOST = re.compile(r"[\w.-]+|[0-9a-f:.]+", re.ASCII)
_FORMS = "expected host:port, an http(s):// or ws(s):// address, or a table's link"


@dataclass(frozen=True, slots=True)
class Address:
    """A server, and the table and invitation or the tournament if the text was a link to one."""

    host: str
    port: int
    secure: bool = False
    prefix: str = ""
    """The path under which a reverse proxy serves Wyrmhall."""
    table: str | None = None
    invite: str | None = field(default=None, repr=False)
    tournament: str | None = None
    code: str | None = field(default=None, repr=False)
    """The entry code that a tournament's link for players holds."""

    @classmethod
    def parse(cls, address: "str | Address") -> "Address":
        if isinstance(address, Address):
            return address
        text = _unwrapped(address)
        try:
            if re.search(r"[\x00-\x20\x7f]", text):
                raise ValueError(text)
            parts = urlsplit(text if "://" in text else f"//{text}")
            host, port = (parts.hostname or "").encode("idna").decode(), parts.port
            secure = _SECURE[parts.scheme] if parts.scheme else port == 443
            path = _PATH.fullmatch(parts.path)
            if not _HOST.fullmatch(host) or port == 0 or path is None or not parts.path.isascii():
                raise ValueError(text)
        except (KeyError, ValueError):
            raise BadAddress(f"{address!r} is not an address: {_FORMS}") from None
        return cls(
            host,
            port or (443 if secure else 80),
            secure,
            path["prefix"],
            _leading_id(unquote(path["table"] or "")),
            _leading_id(parse_qs(parts.fragment).get("invite", [""])[0]),
            _leading_id(unquote(path["tournament"] or "")),
            parse_qs(parts.query).get("code", [None])[0] if path["tournament"] else None,
        )

    @property
    def authority(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return host if self.port == (443 if self.secure else 80) else f"{host}:{self.port}"

    @property
    def http(self) -> str:
        return f"{'https' if self.secure else 'http'}://{self.authority}{self.prefix}"

    @property
    def ws(self) -> str:
        return f"ws{self.http.removeprefix('http')}/ws"

    @property
    def loopback(self) -> bool:
        try:
            return ipaddress.ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost"

    @property
    def proxy(self) -> str | None:
        """The environment's proxy for this server, which the socket and HTTP both use.

        A server on this machine is always reached directly, since a proxy's loopback is not ours.
        """
        return None if self.loopback else get_proxy(parse_uri(self.ws))

    def unreachable(self, cause: BaseException) -> Unreachable:
        """One line that says why nothing answered here."""
        if isinstance(cause, TimeoutError):
            reason = "no answer in time"
        elif isinstance(cause, socket.gaierror):
            reason = "no such host"
        elif isinstance(cause, ssl.SSLError):
            reason = f"TLS failed ({getattr(cause, 'verify_message', None) or cause.reason})"
        elif isinstance(cause, OSError) and cause.errno:
            reason = os.strerror(cause.errno).lower()
        elif isinstance(cause, OSError):
            reason = "the connection failed"
        else:
            reason = " ".join(str(cause).split()) or type(cause).__name__
        return Unreachable(f"cannot reach a Wyrmhall server at {self.http}: {reason}")


def tournament_id(id_or_link: str) -> str:
    return _id_in(id_or_link, "tournament")


def clan_id(id_or_link: str) -> str:
    return _id_in(id_or_link, "clan")


def entry_code(id_or_link: str) -> str | None:
    return Address.parse(id_or_link).code if "/" in id_or_link else None


def _id_in(pasted: str, kind: str) -> str:
    before = rf".*/{kind}s/{_NO_PREFIX}" if "/" in pasted else r"[^\w-]*"
    if not (found := re.match(f"{before}({_ID.pattern})", _unwrapped(pasted), re.ASCII)):
        raise BadAddress(f"{pasted!r} names no {kind}: expected an id or /{kind}s/ID")
    return found[1]


def _unwrapped(pasted: str) -> str:
    """Without direction marks, or the brackets and punctuation of the sentence around it."""
    text = "".join(each for each in pasted if unicodedata.category(each) != "Cf").strip()
    is_link = re.search("/(t|tournaments|clans)/", text)
    return _AROUND_A_LINK.sub("", text) if is_link else text.strip("<>\"'")


def _leading_id(text: str) -> str | None:
    """Other apps add to the end of a link, even after its fragment, as in `?fbclid=x`."""
    return found[0] if (found := _ID.match(text)) else text or None
