"""Remembered tokens: one file for each server, which only its owner can read."""

import os
import tempfile
from pathlib import Path
from urllib.parse import quote

from wyrmhall_client.address import Address


def token_file(address: Address) -> Path:
    config = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
    return config / "wyrmhall" / "tokens" / quote(address.http, safe="")


def recall(address: Address) -> str | None:
    try:
        token = token_file(address).read_text("ascii").strip()
    except (OSError, UnicodeError):
        return None
    return token if token and token.isprintable() else None


def remember(address: Address, token: str) -> None:
    path = token_file(address)
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # A temporary file is created with mode 0600, so the token is never readable by others.
    descriptor, draft = tempfile.mkstemp(dir=path.parent)
    with os.fdopen(descriptor, "w") as file:
        file.write(f"{token}\n")
    os.replace(draft, path)
