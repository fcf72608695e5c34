"""Reads the files that hold the site's keys. No message here repeats what a file holds."""

import base64
import codecs
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa
from cryptography.hazmat.primitives.asymmetric.types import PublicKeyTypes
from cryptography.hazmat.primitives.serialization import load_der_public_key, load_pem_public_key

from wyrmhall.settings import StartError
from wyrmhall_protocol.webhooks import secret_bytes

MIN_SECRET_BYTES = 32
MIN_RSA_BITS = 2048
MAX_KEYS = 4

_JWT_FLAG, _WEBHOOK_FLAG = "--jwt-key-file", "--webhook-secret-file"
_PEM_BLOCK = re.compile(r"-----BEGIN .*?-----END [^-]*-----", re.DOTALL)
_BY_CURVE = {"secp256r1": "ES256", "secp384r1": "ES384", "secp521r1": "ES512"}


class JwtKey(NamedTuple):
    algorithm: str
    """The only one that the key is used with, whatever a JWT's header says."""
    key: bytes | rsa.RSAPublicKey | ec.EllipticCurvePublicKey | ed25519.Ed25519PublicKey


def jwt_keys(path: str) -> list[JwtKey]:
    """Public keys in PEM, or a shared secret on each line."""
    text = _read(_JWT_FLAG, path)
    if "-----" in text:
        return [_from_pem(block) for block in _counted(_JWT_FLAG, _PEM_BLOCK.findall(text))]
    # Anyone could sign with a public key that was taken for a secret, so its other forms are known.
    with suppress(ValueError, UnsupportedAlgorithm):
        return [_public(load_der_public_key(base64.b64decode(text)))]
    return [_shared(line) for line in _lines(_JWT_FLAG, text)]


def webhook_secrets(path: str) -> list[bytes]:
    try:
        return list(map(secret_bytes, _lines(_WEBHOOK_FLAG, _read(_WEBHOOK_FLAG, path))))
    except ValueError as error:
        raise StartError(f"{_WEBHOOK_FLAG}: {error}") from None


def _read(flag: str, path: str) -> str:
    try:
        data = Path(path).read_bytes()
        # Windows PowerShell's `>` writes UTF-16.
        return data.decode("utf-16" if data.startswith(codecs.BOM_UTF16_LE) else "utf-8-sig")
    except OSError as error:
        # The path is left out, since it may be the secret itself, given by mistake.
        raise StartError(f"{flag} must name a readable file: {error.strerror}") from None
    except UnicodeError:
        raise StartError(f"{flag} must name a text file") from None


def _lines(flag: str, text: str) -> list[str]:
    return _counted(flag, [line.strip() for line in text.splitlines() if line.strip()])


def _counted(flag: str, keys: list[str]) -> list[str]:
    if not 1 <= len(keys) <= MAX_KEYS:
        raise StartError(f"{flag} must hold 1 to {MAX_KEYS} keys, not {len(keys)}")
    return keys


def _from_pem(block: str) -> JwtKey:
    if "PRIVATE KEY" in block:
        raise StartError(f"{_JWT_FLAG} holds a private key; give the hall only the public one")
    try:
        return _public(load_pem_public_key(block.encode()))
    except (ValueError, UnsupportedAlgorithm):
        raise StartError(f"{_JWT_FLAG} holds PEM that is not a `PUBLIC KEY`") from None


def _public(key: PublicKeyTypes) -> JwtKey:
    if isinstance(key, rsa.RSAPublicKey) and key.key_size >= MIN_RSA_BITS:
        return JwtKey("RS256", key)
    if isinstance(key, ec.EllipticCurvePublicKey) and key.curve.name in _BY_CURVE:
        return JwtKey(_BY_CURVE[key.curve.name], key)
    if isinstance(key, ed25519.Ed25519PublicKey):
        return JwtKey("EdDSA", key)
    raise StartError(
        f"{_JWT_FLAG} takes RSA of {MIN_RSA_BITS} bits or more, P-256, P-384, P-521 or Ed25519"
    )


def _shared(line: str) -> JwtKey:
    if line.startswith(("{", "ssh-", "ecdsa-sha2-", "http://", "https://")):
        raise StartError(f"{_JWT_FLAG} takes a public key in PEM, not a JWK, an SSH key or a URL")
    if len(secret := line.encode()) < MIN_SECRET_BYTES:
        raise StartError(f"a secret in {_JWT_FLAG} must have at least {MIN_SECRET_BYTES} bytes")
    return JwtKey("HS256", secret)
