"""Reads the export of finished matches, page after page."""

import asyncio
import re
from collections.abc import AsyncGenerator, Callable, Mapping
from contextlib import AbstractAsyncContextManager
from typing import TYPE_CHECKING

import msgspec

from wyrmhall_client import errors
from wyrmhall_client.link import backoff
from wyrmhall_client.paths import api_path

if TYPE_CHECKING:
    import httpx

RATE_LIMIT_WAIT = 5.0
MAX_FAILURES = 10
MAX_LINE = 64 * 1024 * 1024
_NEXT = re.compile(r'[?&]after=(\d+)[^>]*>; rel="next"')


class LineHead(msgspec.Struct):
    """What a line says before its replay."""

    cursor: str
    table: str
    ended_at: int


read_head = msgspec.json.Decoder(LineHead).decode


async def export_lines(
    get: Callable[[str], AbstractAsyncContextManager["httpx.Response"]],
    query: Mapping[str, object],
    after: str | None,
) -> AsyncGenerator[bytes, None]:
    """Whole lines. It waits out the rate limit, and goes on from the last line after a break."""
    answered, failures = False, 0
    while True:
        try:
            async with get(api_path("matches", **query, after=after)) as response:
                answered, rest = True, b""
                async for chunk in response.aiter_bytes():
                    *lines, rest = (rest + chunk).split(b"\n")
                    for line in lines:
                        after, failures = _cursor_of(line), 0
                        yield line + b"\n"
                    if len(rest) > MAX_LINE:
                        break
                if rest:
                    raise errors.Unreachable("the export stops in the middle of a line")
                following = _NEXT.search(response.headers.get("Link", ""))
            if following is None:
                return
            after, failures = following[1], 0
        except errors.RateLimited:
            await asyncio.sleep(RATE_LIMIT_WAIT)
        except (errors.Unreachable, errors.Unavailable):
            if not answered or failures >= MAX_FAILURES:
                raise
            await asyncio.sleep(backoff(failures))
            failures += 1


def _cursor_of(line: bytes) -> str:
    try:
        return read_head(line).cursor
    except ValueError:
        raise errors.LinkError("the server's answer is not an export of matches") from None
