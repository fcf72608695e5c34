"""Reads `--smtp` and `--mail-from`."""

import re
from dataclasses import dataclass, field
from email.headerregistry import Address
from urllib.parse import unquote

from wyrmhall.features.mail.addresses import parse_address
from wyrmhall.settings import DEFAULT_NAME, StartError

_URL = re.compile(r"(?:(?P<scheme>[\w+]+)://)?(?:(?P<login>.*)@)?(?P<place>[^@]*?)/?", re.DOTALL)
_PLACE = re.compile(
    r"(?:\[(?P<ipv6>[0-9a-f:.]+)\]|(?P<host>(?:[\w-]{1,63}\.)*[\w-]{1,63})\.?)(?::(?P<port>\w*))?",
    re.ASCII,
)
_PLAIN_PORT, _SUBMISSION_PORT, _TLS_PORT = 25, 587, 465


@dataclass(frozen=True, slots=True)
class SmtpServer:
    host: str
    port: int
    implicit_tls: bool
    username: str | None = field(default=None, repr=False)
    password: str | None = field(default=None, repr=False)

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def parse_smtp(url: str) -> SmtpServer:
    """No error quotes the value, since any part of a malformed one may be the password."""
    parts = _URL.fullmatch(url.strip())
    assert parts is not None
    scheme = (parts["scheme"] or "smtp").lower()
    if scheme not in ("smtp", "smtps"):
        raise StartError("--smtp must begin with smtp:// or smtps://, or be HOST:PORT")
    place = _PLACE.fullmatch(parts["place"].lower())
    if place is None:
        raise StartError("--smtp must end in HOST or HOST:PORT, as in smtp://mail.example.org:587")
    username = password = None
    if parts["login"] is not None:
        username, _, password = map(unquote, parts["login"].partition(":"))
        if not (username and password):
            raise StartError("--smtp needs both a user and a password, as USER:PASSWORD@HOST")
    usual = _TLS_PORT if scheme == "smtps" else _SUBMISSION_PORT if username else _PLAIN_PORT
    port = usual if place["port"] is None else _parse_port(place["port"])
    implicit_tls = scheme == "smtps" or port == _TLS_PORT
    return SmtpServer(place["ipv6"] or place["host"], port, implicit_tls, username, password)


def _parse_port(text: str) -> int:
    if not (text.isdigit() and len(text) <= 5 and 0 < int(text) <= 65535):
        raise StartError("--smtp has a port that is not a number from 1 to 65535")
    return int(text)


def parse_sender(typed: str, hall_host: str, hall_name: str = DEFAULT_NAME) -> Address:
    """`hall_host` is the domain of the default."""
    if not typed.strip():
        typed = parse_address(f"wyrmhall@{hall_host}", public=False) or "wyrmhall@localhost"
    address = parse_address(typed, public=False)
    name = typed.rpartition("<")[0].strip().strip('"')
    if address is None or not name.isprintable():
        raise StartError(f"--mail-from takes an address such as hall@example.org, not {typed!r}")
    return Address(name or hall_name, *address.split("@"))
