"""Where Redis is: at the address in `--redis`, or wherever the sentinels in it say."""

import re
from urllib.parse import SplitResult, parse_qsl, unquote, urlencode, urlsplit

from redis.asyncio import ConnectionPool, Sentinel
from redis.asyncio.connection import parse_url
from redis.asyncio.sentinel import MasterNotFoundError
from redis.exceptions import RedisError

from wyrmhall.settings import StartError

SHORT_HANDSHAKE = {"protocol": 2, "driver_info": None}
"""Saves a new connection three round trips, which a slow link cannot spare."""

_SENTINEL_PORT = 26379
_SENTINEL_SECONDS = 1.0
_SENTINEL_LOGIN = ("sentinel_username", "sentinel_password")


def parse_address(url: str) -> "Address":
    try:
        parts = urlsplit(url)
        if "@" in parts.path + parts.query + parts.fragment:
            # An unescaped `/`, `?` or `#` cuts a password in two, and we would show it.
            raise ValueError
        if parts.scheme in ("redis+sentinel", "rediss+sentinel"):
            return SentinelAddress(parts)
        return Address(url, parts)
    except (ValueError, TypeError, RedisError):
        raise StartError(
            "--redis must look like redis://:PASSWORD@HOST:PORT/NUMBER or "
            "redis+sentinel://:PASSWORD@HOST:PORT,HOST:PORT/SERVICE/NUMBER, with any password "
            "percent-encoded"
        ) from None


class Address:
    moves = False
    """Whether `locate` may give another answer later."""

    def __init__(self, url: str, given: SplitResult) -> None:
        self._url = url
        self.shown = f"{given.scheme}://{given.netloc.rpartition('@')[2]}{given.path}"
        pool = ConnectionPool.from_url(url)
        # The client finds an unknown option in the query only when it makes a connection.
        pool.make_connection()  # type: ignore[no-untyped-call]
        self.number: int = pool.connection_kwargs.get("db", 0)
        in_query = [value for name, value in parse_qsl(given.query) if name.endswith("password")]
        self._passwords = list(filter(None, [unquote(given.password or ""), *in_query]))

    async def locate(self) -> str:
        """The URL of the primary."""
        return self._url

    def censor(self, text: str) -> str:
        """Redis quotes the arguments of a command that it does not know, AUTH included."""
        for password in self._passwords:
            text = re.sub(rf"(?<=['`]){re.escape(password)}(?=['`])", "***", text)
        return text

    async def close(self) -> None:
        return


class SentinelAddress(Address):
    moves = True

    def __init__(self, given: SplitResult) -> None:
        login, at, hosts = given.netloc.rpartition("@")
        service, _, number = given.path.removeprefix("/").partition("/")
        sentinels = [urlsplit(f"//{host}") for host in hosts.split(",")]
        if not (service and all(each.hostname for each in sentinels)):
            raise ValueError
        query = dict(parse_qsl(given.query))
        options = {
            name.removeprefix("sentinel_"): query.pop(name, None) for name in _SENTINEL_LOGIN
        }
        scheme = given.scheme.removesuffix("+sentinel")
        self._service = unquote(service)
        self._before_host = f"{scheme}://{login}{at}"
        self._after_host = f"/{int(number or 0)}?{urlencode(query)}"
        url = self._url_of("primary", 0)
        super().__init__(url, given)
        tls = {name: value for name, value in parse_url(url).items() if name.startswith("ssl_")}
        self._sentinels = Sentinel(
            [(each.hostname or "", each.port or _SENTINEL_PORT) for each in sentinels],
            sentinel_kwargs={
                "ssl": scheme == "rediss",
                "socket_timeout": _SENTINEL_SECONDS,
                "socket_connect_timeout": _SENTINEL_SECONDS,
                **SHORT_HANDSHAKE,
                **options,
                **tls,
            },
        )

    def _url_of(self, host: str, port: int) -> str:
        host = f"[{host}]" if ":" in host else host
        return f"{self._before_host}{host}:{port}{self._after_host}"

    async def locate(self) -> str:
        try:
            return self._url_of(*await self._sentinels.discover_master(self._service))
        except MasterNotFoundError as error:
            # The library's message lists every option of every client before its error.
            causes = re.sub(r"<redis\..*?> - ", "", str(error).partition(" : ")[2])
            raise MasterNotFoundError(
                f"no sentinel names a working primary for {self._service!r}"
                + (f": {causes}" if causes else "")
            ) from None

    async def close(self) -> None:
        for sentinel in self._sentinels.sentinels:
            await sentinel.aclose()
