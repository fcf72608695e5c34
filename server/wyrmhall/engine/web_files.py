"""The files that a game brings for the browser: its table, cover and rules page."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path, PurePosixPath

MOST_FILES = 1000
MOST_BYTES = 16 * 1024 * 1024
PARTS = ("table.js", "table.css", "cover.svg", "rules.md")
"""The files that the app looks for. Any others are for these to use."""

# There is no HTML here, since a page would run with the hall's origin.
_MEDIA_TYPES = {
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".css": "text/css",
    ".json": "application/json",
    ".map": "application/json",
    ".md": "text/markdown",
    ".txt": "text/plain",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".gif": "image/gif",
    ".webp": "image/webp",
    ".avif": "image/avif",
    ".woff2": "font/woff2",
    ".woff": "font/woff",
    ".ttf": "font/ttf",
    ".otf": "font/otf",
    ".mp3": "audio/mpeg",
    ".ogg": "audio/ogg",
    ".wav": "audio/wav",
}


@dataclass(frozen=True, slots=True)
class WebFiles:
    contents: Mapping[str, bytes]
    """Each file, by its path within the folder."""
    digest: str
    """Changes when any file does."""


def media_type(name: str) -> str | None:
    """What a file is served as, or `None` if it is not served."""
    return _MEDIA_TYPES.get(PurePosixPath(name).suffix.lower())


@cache
def read_web_files(folder: Path) -> WebFiles:
    """Read once, so that a running node's table fits its rules even while the package is replaced.

    Raises `ValueError` if the folder is missing or too large.
    """
    if not folder.is_dir():
        raise ValueError(f"there is no folder {folder}; is it in the package's wheel?")
    found = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    served = {
        name: path
        for name, path in sorted(found.items())
        if media_type(name) and "/." not in f"/{name}" and path.is_file()
    }
    size = sum(path.stat().st_size for path in served.values())
    if len(served) > MOST_FILES or size > MOST_BYTES:
        raise ValueError(
            f"{folder} has {len(served):,} files of {size:,} bytes, "
            f"and may have {MOST_FILES:,} files of {MOST_BYTES:,} bytes"
        )
    contents = {name: path.read_bytes() for name, path in served.items()}
    digest = hashlib.sha256()
    for name, content in contents.items():
        digest.update(f"{name}\0{len(content)}\0".encode() + content)
    return WebFiles(contents, digest.hexdigest()[:16])
