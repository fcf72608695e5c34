"""Who may connect: origins, forwarded addresses, bans, and counts for each address."""

import ipaddress
from collections import Counter
from collections.abc import Callable, Iterable
from ipaddress import IPv4Address, IPv6Address

from wyrmhall import metrics
from wyrmhall.clock import Clock
from wyrmhall.gateway.throttle import Throttle
from wyrmhall.health.monitor import Health
from wyrmhall.settings import Settings, split_list
from wyrmhall.trouble import unavailable
from wyrmhall_protocol.errors import Refusal

Address = IPv4Address | IPv6Address

_UNKNOWN = IPv4Address(0)
_CONNECTIONS_PER_SOCKET = 4
"""A browser fetches a page over several connections before it opens its one socket."""
API_BURST_SECONDS, FILES_BURST_SECONDS = 20, 60
"""An address may save up this much of its rate, so that a whole club can open the app at once."""


def parse_address(text: str) -> Address | None:
    try:
        address = ipaddress.ip_address(text.strip())
    except ValueError:
        return None
    return address.ipv4_mapped or address if isinstance(address, IPv6Address) else address


def limit_key(address: Address) -> str:
    """The key by which limits count an address. One IPv6 subscriber has a whole /64."""
    if isinstance(address, IPv4Address):
        return str(address)
    return str(ipaddress.ip_network((int(address) >> 64 << 64, 64)))


def _count_out(counts: Counter[str], address: Address) -> None:
    key = limit_key(address)
    counts[key] -= 1
    if not counts[key]:
        del counts[key]


class Admission:
    def __init__(self, settings: Settings, clock: Clock, health: Health) -> None:
        self._health = health
        self._settings = settings
        self._clock = clock
        self._proxies = [
            ipaddress.ip_network(each, strict=False)
            for each in split_list(settings.trusted_proxies)
        ]
        self.origins = [
            each.lower() for each in split_list(f"{settings.allowed_origins},{settings.public_url}")
        ]
        self._banned: list[ipaddress.IPv4Network | ipaddress.IPv6Network] = []
        self._viewers: Counter[str] = Counter()
        self._connections: Counter[str] = Counter()
        self.open_sockets = 0
        self._throttles: dict[tuple[str, int], Throttle] = {}
        self.on_bans: list[Callable[[], None]] = []
        """Called when the bans have been set, to end the connections that they cover."""
        metrics.SOCKETS.set_function(lambda: self.open_sockets)

    def client_address(self, peer: str, forwarded_for: Iterable[str]) -> Address:
        """The nearest address that is not one of our proxies. Any beyond it could be forged."""
        address = parse_address(peer) or _UNKNOWN
        hops = [hop for header in forwarded_for for hop in header.split(",")]
        while hops and self._is_proxy(address):
            if (forwarded := parse_address(hops.pop())) is None:
                break
            address = forwarded
        return address

    def _is_proxy(self, address: Address) -> bool:
        return any(address in network for network in self._proxies)

    def connect(self, peer: str) -> Address | None:
        """Count an HTTP connection until `disconnect`, or return `None` for one too many."""
        address = parse_address(peer) or _UNKNOWN
        key, limit = (
            limit_key(address),
            _CONNECTIONS_PER_SOCKET * self._settings.sockets_per_address,
        )
        exempt = self._settings.no_rate_limits or self._is_proxy(address)
        if self._connections[key] >= limit and not exempt:
            return None
        self._connections[key] += 1
        return address

    def disconnect(self, address: Address) -> None:
        _count_out(self._connections, address)

    def check_origin(self, origin: str | None, host: str) -> None:
        """Only browsers send an Origin, and only they can be made to connect by another site."""
        if origin is None or "*" in self.origins:
            return
        own = (f"http://{host.lower()}", f"https://{host.lower()}")
        if origin.lower() not in (*own, *self.origins):
            raise Refusal(
                "forbidden", "pages of this origin may not connect; see --allowed-origins"
            )

    def set_bans(self, networks: Iterable[str]) -> None:
        self._banned = [ipaddress.ip_network(network) for network in networks]
        if self._banned:
            for callback in self.on_bans:
                callback()

    def is_banned(self, address: Address) -> bool:
        return any(address in network for network in self._banned)

    def check_request(self, address: Address, *, app_file: bool = False) -> None:
        """Refuse an HTTP request or a handshake from an address that is banned or too fast.

        The app's files are counted by themselves, since one page needs many of them.
        """
        if self.is_banned(address):
            raise Refusal("forbidden", "this address is banned")
        if self._settings.no_rate_limits:
            return
        burst = FILES_BURST_SECONDS if app_file else API_BURST_SECONDS
        key, rate = (limit_key(address), burst), self._settings.http_per_second
        if not self._throttles.setdefault(key, Throttle(rate, self._clock, burst)).allows():
            raise Refusal("rate_limited", f"the limit is {rate} requests a second from an address")

    def enter(self, address: Address) -> None:
        """Count a socket or a stream until `leave`, or refuse it."""
        settings, key = self._settings, limit_key(address)
        if self._health.stopping or self._health.sending_away:
            raise self._health.refusal()
        if self.open_sockets >= settings.max_sockets:
            raise unavailable("full", "this node is full; try again later")
        if self._viewers[key] >= settings.sockets_per_address and not settings.no_rate_limits:
            limit = settings.sockets_per_address
            raise Refusal("rate_limited", f"the limit is {limit} sockets from an address")
        self._viewers[key] += 1
        self.open_sockets += 1

    def leave(self, address: Address) -> None:
        self.open_sockets -= 1
        _count_out(self._viewers, address)

    def forget_idle(self) -> None:
        self._throttles = {key: each for key, each in self._throttles.items() if not each.rested}
