"""Every setting of a node. Each is a flag of `wyrmhall serve` and a `WYRMHALL_*` variable."""

import ipaddress
import re
import unicodedata
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, TypeVar

from wyrmhall_protocol.limits import MAX_INTEGER, FrameLimits

T = TypeVar("T")

STORE_FILE = "wyrmhall.sqlite"
POSTGRES_SCHEMES = ("postgres://", "postgresql://", "postgresql+psycopg://")
DEFAULT_NAME = "Wyrmhall"
MAX_HALL_NAME = 40


class StartError(Exception):
    """Why a node cannot start, in one line for its operator."""


def flag_of(name: str) -> str:
    return "--" + name.replace("_", "-")


def variable_of(name: str) -> str:
    return f"WYRMHALL_{name.upper()}"


def _setting(group: str, default: T, text: str, least: int = 1, most: int = MAX_INTEGER) -> T:
    return field(default=default, metadata={"group": group, "help": text, "range": (least, most)})


def _node(default: T, text: str) -> T:
    return _setting("Node", default, text)


def _site(default: T, text: str) -> T:
    return _setting("Your own site", default, text)


def _size(default: int, text: str, most: int = 2**30) -> int:
    return _setting("Size limits", default, text, most=most)


def _rate(default: int, text: str) -> int:
    return _setting("Rates and counts (lifted by --no-rate-limits)", default, text)


def _time(default: int, text: str, least: int = 1) -> int:
    return _setting("Timing", default, text, least)


@dataclass(frozen=True, slots=True)
class Settings:
    host: str = _node("127.0.0.1", "The address to listen on")
    port: int = _setting("Node", 8000, "The port to listen on; 0 takes a free one", 0, 65535)
    data: Path = _node(Path("wyrmhall-data"), "The folder for the SQLite store")
    database: str = _node("", "sqlite:///PATH or postgresql://...; by default SQLite under --data")
    redis: str = _node("", "redis://... or redis+sentinel://...; joins nodes into one service")
    lan: bool = _node(False, "Listen on every interface, and show a link and QR code for phones")
    public_url: str = _node("", "The address at which players reach the server, for links")
    allowed_origins: str = _node("", "Other origins whose pages may connect, with commas, or *")
    embed_origins: str = _node("", "Origins that may show tables in a frame, with commas, or *")
    trusted_proxies: str = _node("", "Networks whose X-Forwarded-For is believed, with commas")
    admin_token: str = _node("", "For `wyrmhall admin`; by default the data folder's admin.token")
    pass_code: str = _node("", "Makes the hall invite-only: a newcomer must give this code")
    closed_api: bool = _node(False, "With --pass-code, the HTTP API needs a user's token too")
    smtp: str = _node("", "smtp://USER:PASSWORD@HOST:PORT or smtps://...; turns e-mail on")
    mail_from: str = _node("", "The address that e-mail comes from; by default the hall's host's")
    push_hosts: str = _node(
        "", "Push services beside the browsers' own: hosts or origins, with commas"
    )
    holiday_days: int = _setting(
        "Node", 21, "Days a year for which one may stop slow clocks", 0, 90
    )
    games: str = _node("", "The ids of the games to offer, with commas; by default all")
    hall_name: str = _node(DEFAULT_NAME, "What pages, e-mail and alerts call the hall")
    hall_logo: str = _node("", "A PNG, JPEG, WebP, GIF or SVG file, for the header and the icons")
    no_eyrie: bool = _node(False, "Switch the Eyrie off; the arena then lends every dragon")
    no_ladder: bool = _node(False, "Switch the bots' ladder off")
    ladder_tables: int = _setting("Node", 4, "The ladder's tables at once, on all nodes", 1, 64)
    json_logs: bool = _node(False, "Log one JSON object a line")
    web_app: Path = _node(Path(__file__).parent / "gateway" / "static", "The built browser app")
    processes: int = _setting(
        "Node", 1, "Nodes that share the port; more than 1 needs Redis and PostgreSQL", most=64
    )
    workers: int = _node(1, "Bots' moves, hints and replays worked on at once, each in a process")
    no_rate_limits: bool = _node(False, "Lift rates, counts and bot pacing, for load tests")

    jwt_key_file: str = _site("", "A file with the secret or the public key of the site's JWTs")
    jwt_issuer: str = _site("", "The `iss` that a JWT must have")
    jwt_audience: str = _site("", "The `aud` that a JWT must have")
    jwt_life_ms: int = _site(900_000, "How far ahead a JWT's `exp` may be")
    site_session_ms: int = _site(43_200_000, "How long the token lasts that a JWT is exchanged for")
    webhook_urls: str = _site("", "Where the results of the site's tables are posted, with commas")
    webhook_secret_file: str = _site("", "A file with the whsec_ secret that signs webhooks")

    max_frame_bytes: int = _size(16 * 1024, "One inbound message; a larger one closes the socket")
    max_depth: int = _size(16, "Nesting of a request", most=200)
    max_items: int = _size(256, "Items in one array or map of a request")
    max_string: int = _size(1024, "Characters in one string of a request")
    max_fragments: int = _size(64, "Websocket fragments of one message")
    max_body_bytes: int = _size(16 * 1024, "An HTTP request's body")
    max_buffer_bytes: int = _size(256 * 1024, "Unsent output past which a reader is skipped ahead")
    max_sockets: int = _size(50_000, "Sockets and streams on this node")
    max_tables: int = _size(50_000, "Tables in this node's memory")

    requests_per_second: int = _rate(100, "For one socket, in bursts of four seconds' worth")
    http_per_second: int = _rate(50, "For one address, in bursts of 20 seconds' worth")
    sockets_per_address: int = _rate(256, "Sockets and streams, on one node")
    guests_per_hour: int = _rate(300, "New guests from one address")
    logins_per_hour: int = _rate(60, "Wrong passwords and codes, by address and by account")
    tables_per_user: int = _rate(32, "Unfinished tables")
    new_tables_per_hour: int = _rate(600, "Tables that one user makes or queues for")
    watches_per_user: int = _rate(128, "Unfinished tables watched, on one node")
    chat_per_minute: int = _rate(30, "Lines from one user")
    reports_per_hour: int = _rate(10, "Reports by one user")
    hints_per_minute: int = _rate(30, "Hints for one user")
    site_calls_per_minute: int = _rate(1200, "Requests with one of the site's API keys")

    hello_ms: int = _time(10_000, "For a socket to say hello, or an HTTP request to arrive")
    ping_ms: int = _time(20_000, "Between websocket pings; one unanswered by the next closes")
    stall_ms: int = _time(30_000, "How long a reader may stay behind before it is cut off")
    commit_ms: int = _time(5, "Between commits at 2,000 writes a second; less at fewer", least=0)
    store_timeout_ms: int = _time(4_000, "How long the database may take before `unavailable`")
    lease_ms: int = _time(3_000, "How long a silent node keeps its tables and users", least=100)
    reconnect_ms: int = _time(12_000, "How long a clock waits for a player after a fault", least=0)
    hung_ms: int = _time(
        120_000, "How long that wait may last while a node hangs or is crowded", least=0
    )
    tick_ms: int = _time(500, "Between rounds of presence, lobby feeds and relay checks")
    sweep_ms: int = _time(5_000, "Between searches of the store for tables that need a node")
    cleanup_ms: int = _time(60_000, "Between rechecks of tokens and removals of old guests")
    bot_pace_ms: int = _time(700, "A bot's least time for a move; half after its own move", least=0)
    bot_limit_ms: int = _time(10_000, "For a bot's move, a hint or a replay, before it is stopped")
    ladder_pause_ms: int = _time(10_000, "A bot account's rest between ladder games", least=0)
    ready_check_ms: int = _time(20_000, "For everyone at a queued table to be ready")
    absence_ms: int = _time(60_000, "How long a player may be gone before the others may claim")
    no_move_ms: int = _time(600_000, "The same for one who stays and, with no clock, does not move")
    rated_turn_ms: int = _time(
        5_000, "The shortest turn of a rated clock with under a minute's bank"
    )
    tv_linger_ms: int = _time(
        5_000,
        "How long TV stays on a match that it leaves; on a result, three times as long",
        least=0,
    )
    idle_ms: int = _time(60_000, "Until an unwatched table with nothing due soon leaves memory")
    waiting_ms: int = _time(86_400_000, "Until an untouched table that never started expires")
    slow_waiting_ms: int = _time(14 * 86_400_000, "The same for a game over days, and its ticket")
    abandon_ms: int = _time(30 * 86_400_000, "Until an untouched running table is aborted")
    guest_ms: int = _time(90 * 86_400_000, "Until an unseen guest is deleted")

    def __post_init__(self) -> None:
        for each in fields(self):
            value: Any = getattr(self, each.name)
            least, most = each.metadata["range"]
            if type(value) is int and not least <= value <= most:
                bound = f"at least {least}" if value < least else f"at most {most}"
                raise StartError(f"{flag_of(each.name)} must be {bound}, not {value}")
        if self.processes > 1:
            self._require_shared_services()
        if self.admin_token and len(self.admin_token) < 16:
            raise StartError("--admin-token must have at least 16 characters")
        if len(self.pass_code) > 128:
            raise StartError("--pass-code must have at most 128 characters")
        if self.closed_api and not self.pass_code:
            raise StartError("--closed-api needs --pass-code, or anyone could get a token")
        self._require_together("jwt_key_file", "jwt_issuer", "jwt_audience")
        self._require_together("webhook_urls", "webhook_secret_file")
        # A frozen dataclass has no other way to keep the tidied value.
        object.__setattr__(self, "hall_name", _clean_hall_name(self.hall_name))
        if self.public_url:
            _require_origin("--public-url", self.public_url.rstrip("/"))
        for url in split_list(self.allowed_origins):
            if url != "*":
                _require_origin("--allowed-origins", url)
        for network in split_list(self.trusted_proxies):
            try:
                ipaddress.ip_network(network, strict=False)
            except ValueError:
                raise StartError(f"--trusted-proxies: {network!r} is not a network") from None

    def _require_together(self, *names: str) -> None:
        given = [flag_of(name) for name in names if getattr(self, name)]
        missing = [flag_of(name) for name in names if not getattr(self, name)]
        if given and missing:
            raise StartError(f"{given[0]} needs {' and '.join(missing)}")

    def _require_shared_services(self) -> None:
        lacks = [] if self.redis else ["Redis (--redis redis://HOST)"]
        if not self.database.startswith(POSTGRES_SCHEMES):
            lacks.append(
                "PostgreSQL (--database postgresql://USER@HOST/NAME), to which "
                "`wyrmhall store copy` moves a SQLite store"
            )
        if lacks:
            raise StartError(f"--processes {self.processes} needs {' and '.join(lacks)}")

    @property
    def frame_limits(self) -> FrameLimits:
        return FrameLimits(self.max_frame_bytes, self.max_depth, self.max_items, self.max_string)

    @property
    def game_ids(self) -> list[str]:
        """What `--games` names."""
        return self.games.lower().replace(",", " ").split()

    def offers(self, game: str) -> bool:
        return game in self.game_ids or not self.game_ids

    @property
    def database_url(self) -> str:
        return self.database or f"sqlite:///{self.data / STORE_FILE}"


def split_list(text: str) -> list[str]:
    return [item.strip().rstrip("/") for item in text.split(",") if item.strip()]


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"


def _clean_hall_name(typed: str) -> str:
    name = " ".join(typed.split())
    if not 0 < len(name) <= MAX_HALL_NAME:
        raise StartError(f"--hall-name must have 1 to {MAX_HALL_NAME} characters, not {len(name)}")
    if any(unicodedata.category(each) in ("Cc", "Cs") for each in name):
        raise StartError(f"--hall-name must be UTF-8 with no control character, not {typed!r}")
    return name


def _require_origin(flag: str, url: str) -> None:
    if not re.fullmatch(r"https?://[\w.:\[\]-]+", url, re.IGNORECASE):
        raise StartError(f"{flag} takes an address such as https://example.org, not {url!r}")
