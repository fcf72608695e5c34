"""What a node tells clients about itself."""

from collections.abc import Iterable
from importlib.metadata import version

import wyrmhall_protocol
from wyrmhall.settings import DEFAULT_NAME, Settings, split_list
from wyrmhall_protocol import limits
from wyrmhall_protocol.documents import ServerInfo
from wyrmhall_protocol.topics import REQUESTS

_SIZE_LIMITS = ("max_frame_bytes", "max_depth", "max_items", "max_string", "hello_ms", "ping_ms")
_RATE_LIMITS = (
    "requests_per_second",
    "tables_per_user",
    "watches_per_user",
    "chat_per_minute",
    "hints_per_minute",
)
_FIXED_LIMITS = {
    "max_name": limits.MAX_NAME,
    "max_chat": limits.MAX_CHAT,
    "max_entropy": limits.MAX_ENTROPY,
}


def describe_server(
    settings: Settings,
    capabilities: Iterable[str],
    shared_url: str | None,
    without: Iterable[str] = (),
) -> ServerInfo:
    """`without` names the requests that the operator has switched off."""
    published = _SIZE_LIMITS if settings.no_rate_limits else _SIZE_LIMITS + _RATE_LIMITS
    info = ServerInfo(
        version=version("wyrmhall"),
        protocol=wyrmhall_protocol.VERSION,
        features=sorted([*REQUESTS.keys() - without, *capabilities]),
        limits={name: getattr(settings, name) for name in published} | _FIXED_LIMITS,
    )
    if settings.hall_name != DEFAULT_NAME:
        info["name"] = settings.hall_name
    if shared_url:
        info["url"] = shared_url
    if settings.pass_code:
        info["invite_only"] = True
    if settings.closed_api:
        info["closed_api"] = True
    if split_list(settings.embed_origins):
        info["embeddable"] = True
    return info
