"""Encrypts, signs and posts one push. Its imports are slow, so it is loaded when first needed."""

import re
from collections.abc import Mapping
from functools import lru_cache

import httpx
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import jwt
from py_vapid.utils import b64urldecode, b64urlencode
from pywebpush import WebPusher

from wyrmhall.clock import HOUR_MS
from wyrmhall.features.web_push.alerts import Alert
from wyrmhall.features.web_push.subscriptions import Subscription
from wyrmhall.ids import hashed
from wyrmhall_protocol.topics.web_push import PushKeys

_CURVE = ec.SECP256R1()
_SIGNATURE_MS = 6 * HOUR_MS
"""How long one is reused. Apple asks for at most one an hour, valid for at most a day."""


class Wire:
    def __init__(self, private_key: bytes, contact: str) -> None:
        self._key = ec.derive_private_key(int.from_bytes(private_key), _CURVE)
        point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.public_key: str = b64urlencode(point)
        self._contact = contact
        self._authorization = lru_cache(256)(self._sign)
        self._tls = httpx.create_ssl_context()
        # The first transport imports the rest of httpx.
        httpx.AsyncHTTPTransport(self._tls)

    @staticmethod
    def can_encrypt_for(keys: PushKeys) -> bool:
        if not all(re.fullmatch(r"[\w-]+=*", key, re.ASCII) for key in (keys.p256dh, keys.auth)):
            return False
        try:
            point, secret = b64urldecode(keys.p256dh.encode()), b64urldecode(keys.auth.encode())
            ec.EllipticCurvePublicKey.from_encoded_point(_CURVE, point)
        except ValueError:
            return False
        return (len(point), len(secret)) == (65, 16)

    async def post(
        self, to: Subscription, origin: str, alert: Alert, now: int
    ) -> tuple[int, Mapping[str, str]]:
        """The answer's status and headers. It raises `OSError` if there is none."""
        browser = {"endpoint": to.endpoint, "keys": {"p256dh": to.p256dh, "auth": to.auth}}
        body = WebPusher(browser).encode(alert.payload())["body"]
        headers = {
            "Authorization": self._authorization(origin, now // _SIGNATURE_MS),
            "Content-Encoding": "aes128gcm",
            "Content-Type": "application/octet-stream",
            "TTL": str(max(1, (alert.expires_at - now) // 1000)),
            # The service can read this, and must not learn from it who shares a table.
            "Topic": hashed(to.auth + alert.tag)[:32],
            "Urgency": "high" if alert.urgent else "normal",
        }
        # pywebpush's own `send` follows redirects and reads an answer of any size.
        # A bare transport does neither, and does not log the address.
        try:
            request = httpx.Request("POST", to.endpoint, headers=headers, content=body)
            async with httpx.AsyncHTTPTransport(self._tls) as transport:
                response = await transport.handle_async_request(request)
                await response.aclose()
        except (httpx.TransportError, httpx.InvalidURL, UnicodeError) as error:
            raise OSError(type(error).__name__) from None
        return response.status_code, response.headers

    def _sign(self, origin: str, period: int) -> str:
        claims = {"aud": origin, "sub": self._contact, "exp": (period + 2) * _SIGNATURE_MS // 1000}
        return f"vapid t={jwt.sign(claims, self._key)}, k={self.public_key}"
