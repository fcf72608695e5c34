"""Reads the picture that `--hall-logo` names. Browsers scale it, so the node never decodes it."""

import base64
import re
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from wyrmhall.settings import StartError

MAX_BYTES = 512 * 1024
"""Every visitor downloads it."""
SVG = "image/svg+xml"

_NAMESPACE = "http://www.w3.org/2000/svg"
_SIGNATURES = {
    "image/png": rb"\x89PNG\r\n\x1a\n.*IEND",
    "image/jpeg": rb"\xff\xd8\xff.*\xff\xd9",
    "image/gif": rb"GIF8[79]a",
    "image/webp": rb"RIFF....WEBP",
}


@dataclass(frozen=True, slots=True)
class Picture:
    content: bytes
    media_type: str

    def data_url(self) -> str:
        return f"data:{self.media_type};base64,{base64.b64encode(self.content).decode()}"

    def squared(self) -> "Picture":
        """Centred in a square, as an icon must be, and never stretched."""
        square = 'width="512" height="512"'
        image = f'<image {square} href="{self.data_url()}"/>'
        svg = f'<svg xmlns="{_NAMESPACE}" {square} viewBox="0 0 512 512">{image}</svg>'
        return Picture(svg.encode(), SVG)


def read_logo(file: str) -> Picture:
    try:
        with Path(file).expanduser().open("rb") as opened:
            content = opened.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise ValueError(f"it is larger than {MAX_BYTES // 1024} KiB")
        return _recognised(content)
    # A LookupError is an XML file's unknown encoding.
    except (OSError, ValueError, LookupError) as error:
        cause = getattr(error, "strerror", None) or error
        raise StartError(f"--hall-logo: cannot use {file}: {cause}") from None


def _recognised(content: bytes) -> Picture:
    for media_type, signature in _SIGNATURES.items():
        if re.match(signature, content, re.DOTALL):
            return Picture(content, media_type)
    # Browsers draw nothing if a blank line comes before `<?xml`.
    content = content.lstrip()
    unknown = "it is not a whole PNG, JPEG, WebP, GIF or SVG file"
    try:
        root = ElementTree.fromstring(content).tag
    except ElementTree.ParseError as error:
        raise ValueError(f"{unknown}: {error}" if b"<svg" in content else unknown) from None
    if root != f"{{{_NAMESPACE}}}svg":
        raise ValueError(f'its <svg> lacks xmlns="{_NAMESPACE}"' if root == "svg" else unknown)
    return Picture(content, SVG)
