"""The push services to which the hall may send. A user chooses the address, so no other may do."""

import re
from typing import NamedTuple

from wyrmhall.settings import StartError, is_loopback, split_list

KNOWN = (
    "https://fcm.googleapis.com",  # Chrome and most of its relatives
    "https://jmt17.google.com",  # Chromium, and Chrome's early channels
    "https://updates.push.services.mozilla.com",
    "https://*.push.apple.com",
    "https://*.notify.windows.com",
)

_PORTS = {"http": 80, "https": 443}
_HOST = r"(?P<host>[a-z0-9_-]+(?:\.[a-z0-9_-]+)*|\[[0-9a-f:]+\])(?::(?P<port>\d{1,5}))?"
# Stricter than any URL parser, so that the one which sends cannot find another host in it.
_ENDPOINT = re.compile(rf"(?P<scheme>https?)://{_HOST}(?:[/?][\w.~%!$&'()*+,;=:@/?-]*)?", re.ASCII)
_SERVICE = re.compile(rf"(?:(?P<scheme>https?)://)?(?P<wild>\*\.)?{_HOST}", re.ASCII)


class Service(NamedTuple):
    schemes: tuple[str, ...]
    host: str
    """With `*.` before it, it stands for the hosts under that name."""
    port: int | None
    """`None` stands for any."""

    def serves(self, scheme: str, host: str, port: int) -> bool:
        named = host.endswith(self.host[1:]) if self.host.startswith("*.") else host == self.host
        return named and scheme in self.schemes and self.port in (None, port)


class Destination(NamedTuple):
    service: Service
    origin: str


class PushServices:
    def __init__(self, added: str) -> None:
        """`added` is `--push-hosts`."""
        typed = split_list(re.sub(r"\s", ",", added))
        self._services = [_parse(each) for each in (*KNOWN, *typed)]

    def destination(self, endpoint: str) -> Destination | None:
        """Where an endpoint leads, or `None` if nothing may be sent there."""
        if not (parts := _ENDPOINT.fullmatch(endpoint)):
            return None
        scheme, host = parts["scheme"], parts["host"]
        port = int(parts["port"] or _PORTS[scheme])
        service = next((each for each in self._services if each.serves(scheme, host, port)), None)
        if service is None or not _is_port(port):
            return None
        origin = f"{scheme}://{host}" + ("" if port == _PORTS[scheme] else f":{port}")
        return Destination(service, origin)


def _parse(typed: str) -> Service:
    parts = _SERVICE.fullmatch(typed.lower())
    if not parts or not _is_port(int(parts["port"] or 1)):
        raise StartError(
            "--push-hosts takes hosts or origins with no path, such as push.example.org, "
            f"*.example.org or http://127.0.0.1:9000, not {typed!r}"
        )
    scheme, host = parts["scheme"], (parts["wild"] or "") + parts["host"]
    port = int(parts["port"]) if parts["port"] else None
    if scheme:
        return Service((scheme,), host, port or _PORTS[scheme])
    return Service(("https", "http") if is_loopback(host) else ("https",), host, port)


def _is_port(number: int) -> bool:
    return 0 < number < 65536
