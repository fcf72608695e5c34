"""Reads the two ends of a copy as people type them.

No error quotes an address, since one that is in the wrong place may still hold a password.
"""

import os
import re
from pathlib import Path
from urllib.parse import unquote

from wyrmhall.settings import STORE_FILE, StartError
from wyrmhall.store.copy.errors import CopyError
from wyrmhall.store.postgres_address import PostgresAddress

_SQLITE = re.compile(r"(?:sqlite3?(?:\+\w+)?:/{0,3}|file:(?://(?:localhost)?)?)([^?]*).*", re.I)
_POSTGRES = re.compile(r"postgres(?:ql)?(?:\+\w+)?://(.*)", re.I)
_ANY_ADDRESS = re.compile(r"://|:.*@|password\s*=", re.I)
_PADDING = " \t\r\n"


def source_file(text: str) -> Path:
    """The store that a URL, a file's path or a data folder names."""
    text = _unwrapped(text)
    if url := _SQLITE.fullmatch(text):
        text = url[1]
    if not text or (_ANY_ADDRESS.search(text) and not os.path.exists(text)):
        raise CopyError(
            "FROM_URL must be a SQLite store: sqlite:///PATH, its file or its data folder. "
            "A store is copied only from SQLite to PostgreSQL"
        )
    # An absolute path takes a fourth slash, which is easily forgotten.
    spellings = [unquote(text), text, f"/{unquote(text)}"] if url else [text]
    paths = [Path(os.path.expanduser(each)) for each in spellings]
    files = [path / STORE_FILE if path.is_dir() else path for path in paths]
    if found := next(filter(Path.is_file, files), None):
        return found
    raise CopyError(f"there is no store at {files[0].absolute()}")


def target_address(text: str) -> PostgresAddress:
    url = _POSTGRES.fullmatch(_unwrapped(text))
    if url is None:
        raise CopyError("TO_URL must look like postgresql://USER:PASSWORD@HOST/NAME")
    try:
        return PostgresAddress(f"postgresql://{url[1]}")
    except StartError as error:
        raise CopyError(str(error).replace("--database", "TO_URL")) from None


def _unwrapped(text: str) -> str:
    """Without the quotes and the line ending that come with a value from a `.env` file."""
    text = text.strip(_PADDING)
    return text[1:-1] if text[:1] == text[-1:] and text.startswith(("'", '"')) else text
