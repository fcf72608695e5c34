"""A webhook's body, and its signature in the Standard Webhooks format."""

import base64
import hmac
from contextlib import suppress
from typing import Literal, TypedDict

from wyrmhall_protocol.topics.sites import SiteTable

SECRET_BYTES = range(24, 65)


class Webhook(TypedDict):
    """One of the site's tables has ended, at `timestamp`, which is in ISO 8601."""

    type: Literal["table.finished", "table.aborted"]
    timestamp: str
    data: SiteTable


def secret_bytes(secret: str) -> bytes:
    """The key in a secret that is written as `whsec_` and base64."""
    prefix, _, encoded = secret.strip().partition("_")
    with suppress(ValueError):
        key = base64.b64decode(encoded, validate=True)
        if prefix == "whsec" and len(key) in SECRET_BYTES:
            return key
    raise ValueError("a webhook secret is whsec_ and then 24 to 64 random bytes in base64")


def signature(key: bytes, message_id: str, timestamp: str, body: bytes) -> str:
    """One item of the `webhook-signature` header."""
    signed = b".".join([message_id.encode(), timestamp.encode(), body])
    return "v1," + base64.b64encode(hmac.digest(key, signed, "sha256")).decode()
