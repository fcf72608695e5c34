"""Signs webhooks and posts them. Each address has its own connections, so none delays another."""

import asyncio
from collections import Counter

import httpx

from wyrmhall.clock import Clock
from wyrmhall.features.sites.key_files import webhook_secrets
from wyrmhall.settings import Settings, StartError
from wyrmhall_protocol.webhooks import signature

TIMEOUT_SECONDS = 10.0
"""For one attempt, with its wait for a connection."""
MAX_URLS = 4
MAX_CONNECTIONS = 16
MAX_UNDER_WAY = 1024
"""Both are for one address, on one node."""


class HttpReceivers:
    def __init__(self, settings: Settings, clock: Clock) -> None:
        self._clock = clock
        self._secrets = webhook_secrets(settings.webhook_secret_file)
        self.urls = _checked_urls(settings.webhook_urls)
        self._tls = httpx.create_ssl_context()
        self._under_way = Counter[str]()
        self._connections = {url: asyncio.Semaphore(MAX_CONNECTIONS) for url in self.urls}

    async def post(self, url: str, message_id: str, body: bytes) -> str | None:
        if url not in self.urls:
            return "no longer in --webhook-urls"
        if self._under_way[url] >= MAX_UNDER_WAY:
            return "too many are waiting"
        self._under_way[url] += 1
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS), self._connections[url]:
                status = await self._exchange(self._signed(url, message_id, body))
        except TimeoutError:
            return f"no answer in {TIMEOUT_SECONDS:g} s"
        except httpx.ConnectError as error:
            return f"cannot connect: {error}"
        except (httpx.TransportError, OSError) as error:
            return f"the connection failed: {type(error).__name__}"
        finally:
            self._under_way[url] -= 1
        if 300 <= status < 400:
            return f"status {status}; redirects are not followed"
        return None if 200 <= status < 300 else f"status {status}"

    def _signed(self, url: str, message_id: str, body: bytes) -> httpx.Request:
        now = str(self._clock.now() // 1000)
        signatures = (signature(secret, message_id, now, body) for secret in self._secrets)
        headers = {
            "Content-Type": "application/json",
            "User-Agent": "Wyrmhall",
            "webhook-id": message_id,
            "webhook-timestamp": now,
            "webhook-signature": " ".join(signatures),
        }
        return httpx.Request("POST", url, headers=headers, content=body)

    async def _exchange(self, request: httpx.Request) -> int:
        # A bare transport follows no redirect, reads no answer's body, and logs no address.
        async with httpx.AsyncHTTPTransport(self._tls) as transport:
            response = await transport.handle_async_request(request)
            await response.aclose()
        return response.status_code


def _checked_urls(text: str) -> list[str]:
    """A slash at the end is kept, since a site may answer with a redirect without it."""
    urls = list(dict.fromkeys(filter(None, map(str.strip, text.split(",")))))
    if not 1 <= len(urls) <= MAX_URLS:
        raise StartError(f"--webhook-urls takes 1 to {MAX_URLS} addresses, not {len(urls)}")
    for number, url in enumerate(urls, 1):
        if not _is_usable(url):
            # The address is not repeated, since it may hold a secret.
            raise StartError(
                f"--webhook-urls: address {number} must be like https://example.org/hook, "
                "with no user or password"
            )
    return urls


def _is_usable(url: str) -> bool:
    try:
        parsed = httpx.URL(url)
        reachable = bool(parsed.host) and 0 < (parsed.port or 80) < 2**16
    except (httpx.InvalidURL, UnicodeError):
        return False
    return parsed.scheme in ("http", "https") and reachable and not parsed.userinfo
