"""Identifiers and secrets."""

import base64
import hashlib
import re
import secrets


def unguessable(characters: int = 20) -> str:
    """Five random bits a character, in an alphabet that survives links, shells and dictation."""
    return base64.b32encode(secrets.token_bytes(characters)).decode().lower()[:characters]


def new_user_id() -> str:
    return secrets.token_hex(8)


def is_user_id(text: str) -> bool:
    """Whether it has the form of one."""
    return re.fullmatch("[0-9a-f]{16}", text) is not None


def new_token() -> str:
    return "wh_" + secrets.token_urlsafe(32)


def hashed(secret: str) -> str:
    """A random secret as it is stored. It is too long to guess, so it needs no salt."""
    return hashlib.sha256(secret.encode()).hexdigest()
