"""What is stored of a password, and the Argon2 work of making and checking it.

`password_hash` is of the password in NFKC, which is what a node of 0.1.0 checks. If another
keyboard could type the password differently, `plain_hash` is of the form that all keyboards share.

A password keeps its salt for life. That shows whether a second hash belongs to the first, and tells
a hash that was upgraded from one that was changed.
"""

import base64
import secrets
import unicodedata
from dataclasses import replace
from typing import NamedTuple

import precis_i18n
from argon2 import PasswordHasher, extract_parameters, profiles
from argon2.exceptions import VerificationError

from wyrmhall.text import plain
from wyrmhall.users.password_salts import salt_of
from wyrmhall_protocol.limits import MIN_PASSWORD

OPAQUE_STRING = precis_i18n.get_profile("OpaqueString")
_PARAMETERS = replace(profiles.RFC_9106_LOW_MEMORY, parallelism=1)
_HASHER = PasswordHasher.from_parameters(_PARAMETERS)


class Hashes(NamedTuple):
    password_hash: str
    plain_hash: str | None


def plain_password(password: str) -> str:
    return OPAQUE_STRING.apply_five_rules(plain(password))


def make_hashes(password: str, salt: bytes | None = None) -> Hashes:
    salt = salt or secrets.token_bytes(_PARAMETERS.salt_len)
    exact, *other = (_HASHER.hash(form, salt=salt) for form in _forms(password))
    return Hashes(exact, other[0] if other else None)


def verify(stored: Hashes, typed: str) -> Hashes | None:
    """If the password is right, the hashes that it should have from now on."""
    forms = _forms(typed)
    if stored.plain_hash and same_password(stored.plain_hash, stored.password_hash):
        if not _matches(stored.plain_hash, forms[-1]):
            return None
        return stored if _is_current(stored.password_hash) else _remade(stored, typed)
    right = next((form for form in forms if _matches(stored.password_hash, form)), None)
    if right is None:
        return None
    if right == forms[-1] and _is_current(stored.password_hash):
        return Hashes(stored.password_hash, None)
    return _remade(stored, right)


def same_password(one: str | None, other: str | None) -> bool:
    """Whether two hashes come from the same setting of a password."""
    return salt_of(one) == salt_of(other)


def _forms(password: str) -> list[str]:
    exact, shared = unicodedata.normalize("NFKC", password), plain_password(password)
    # 0.1.0 took eight spaces as a password, which must not become an empty one.
    return [exact] if shared == exact or len(shared) < MIN_PASSWORD else [exact, shared]


def _matches(stored: str, form: str) -> bool:
    try:
        return _HASHER.verify(stored, form)
    except VerificationError:
        return False


def _is_current(stored: str) -> bool:
    return replace(extract_parameters(stored), salt_len=_PARAMETERS.salt_len) == _PARAMETERS


def _remade(stored: Hashes, password: str) -> Hashes:
    return make_hashes(password, base64.b64decode(salt_of(stored.password_hash) + "=="))
