"""One HTTP request through httpx, by the same route and with the same trust as the websocket."""

import ssl
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager

import httpx

from wyrmhall_client.address import Address


@asynccontextmanager
async def get(
    address: Address,
    path: str,
    headers: dict[str, str],
    open_timeout: float,
    read_timeout: float,
    post: bytes | None = None,
) -> AsyncIterator[httpx.Response]:
    """Give the response with its body unread. Any failure to get it raises `Unreachable`.

    With a body to `post`, it is the response to that.
    """
    timeout = httpx.Timeout(read_timeout, connect=open_timeout).as_dict()
    try:
        request = httpx.Request(
            "GET" if post is None else "POST",
            address.http + path,
            headers=headers,
            content=post,
            extensions={"timeout": timeout},
        )
        # A bare transport, because a client would write every request to the program's log.
        async with (
            _transport(address) as transport,
            aclosing(await transport.handle_async_request(request)) as response,
        ):
            yield response
    except (httpx.RequestError, httpx.InvalidURL, OSError) as error:
        raise address.unreachable(_root_cause(error)) from error


def _transport(address: Address) -> httpx.AsyncHTTPTransport:
    # The system's certificates, in place of httpx's own. Plain HTTP is spared loading them.
    tls = (
        ssl.create_default_context() if address.secure else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    )
    try:
        return httpx.AsyncHTTPTransport(verify=tls, proxy=address.proxy)
    except (ValueError, ImportError) as error:
        # The proxy's address is malformed, or it is a SOCKS proxy and `socksio` is not installed.
        raise address.unreachable(error) from error


def _root_cause(error: BaseException) -> BaseException:
    """Find the socket's or TLS's own error, which httpx and the libraries under it wrap."""
    while not isinstance(error, TimeoutError | ssl.SSLError):
        inner = error.__cause__ or next(iter(error.args), None)
        if not isinstance(inner, BaseException) or isinstance(inner, ExceptionGroup):
            break
        error = inner
    return error
