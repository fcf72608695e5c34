"""For the backend of a site whose users play in a hall: its JWTs, its tables and its webhooks."""

import asyncio
import hmac
import secrets
import time
from collections.abc import Mapping, Sequence
from typing import Any, cast

import jwt
import msgspec

from wyrmhall_client import errors
from wyrmhall_client.address import Address
from wyrmhall_client.api import Api
from wyrmhall_client.link import backoff
from wyrmhall_client.paths import api_path
from wyrmhall_protocol.documents import SeatClock
from wyrmhall_protocol.topics.sites import SiteTable
from wyrmhall_protocol.webhooks import Webhook, secret_bytes, signature

TRIES = 6
WEBHOOK_TOLERANCE = 300
"""The seconds by which a webhook's timestamp may differ from this machine's clock."""


class BadWebhook(errors.WyrmhallError, ValueError):
    """The request is not a recent webhook from the hall."""


def sign_jwt(
    key: str,
    *,
    issuer: str,
    audience: str,
    sub: str,
    name: str | None = None,
    seconds: int = 300,
    algorithm: str = "HS256",
) -> str:
    """`key` is the shared secret, or a private key in PEM with its `algorithm`."""
    claims = {"iss": issuer, "aud": audience, "sub": sub, "exp": int(time.time()) + seconds}
    return jwt.encode(claims | ({} if name is None else {"name": name}), key.strip(), algorithm)


def verify_webhook(secret: str, headers: Mapping[str, str], body: bytes) -> Webhook:
    """`body` must be the bytes that arrived. The same webhook may arrive more than once."""
    key, given = secret_bytes(secret), {name.lower(): value for name, value in headers.items()}
    message_id, timestamp, signatures = (
        given.get(f"webhook-{name}", "") for name in ("id", "timestamp", "signature")
    )
    if not (message_id + timestamp + signatures).isascii():
        raise BadWebhook("the headers are malformed")
    expected = signature(key, message_id, timestamp, body)
    if not any(hmac.compare_digest(each, expected) for each in signatures.split()):
        raise BadWebhook("the signature is missing or wrong")
    if abs(time.time() - int(timestamp)) > WEBHOOK_TOLERANCE:
        raise BadWebhook(f"the timestamp is over {WEBHOOK_TOLERANCE} s from this machine's clock")
    return cast(Webhook, msgspec.json.decode(body))


class Site:
    """The routes that an API key opens. Each is tried again if the hall gives no answer."""

    def __init__(self, address: str | Address, api_key: str) -> None:
        self._api = Api(address, api_key.strip())

    async def open_table(
        self,
        game: str,
        seats: Sequence[Mapping[str, str]],
        *,
        options: Mapping[str, Any] | None = None,
        clock: SeatClock | None = None,
        rated: bool = False,
        private: bool = True,
        ready_check: bool = True,
        delay_ms: int = 0,
        key: str | None = None,
        reference: str | None = None,
    ) -> SiteTable:
        """A seat has a `sub` and perhaps a `name`, or a `bot`. Each `key` opens one table."""
        request = {
            "game": game,
            "seats": [dict(seat) for seat in seats],
            "options": dict(options) if options else None,
            "clock": clock,
            "rated": rated,
            "private": private,
            "ready_check": ready_check,
            "delay_ms": delay_ms,
            "key": secrets.token_urlsafe() if key is None else key,
            "reference": reference,
        }
        return await self._call(api_path("site", "tables"), msgspec.json.encode(request))

    async def table(self, table: str) -> SiteTable:
        return await self._call(api_path("site", "tables", table))

    async def cancel(self, table: str) -> SiteTable:
        """Abort a table, unless it has ended."""
        return await self._call(api_path("site", "tables", table, "cancel"), b"")

    async def _call(self, path: str, post: bytes | None = None) -> SiteTable:
        for attempt in range(TRIES - 1):
            try:
                return cast(SiteTable, await self._api._json(path, post=post))
            except (errors.Unreachable, errors.Unavailable):
                await asyncio.sleep(backoff(attempt))
        return cast(SiteTable, await self._api._json(path, post=post))
