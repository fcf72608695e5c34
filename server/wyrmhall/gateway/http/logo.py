"""Draws the app's icons from the picture that `--hall-logo` names."""

import io
from pathlib import Path

import resvg_py
from PIL import Image, ImageOps, UnidentifiedImageError

from wyrmhall.settings import StartError

MAX_BYTES = 5 * 2**20
MAX_SIDE = 4096

_NIGHT, _CLEAR = "#1a1f29", "#00000000"
_ICONS = {
    # Its size, the logo's share of that, and what is behind the logo.
    "logo": (192, 1.0, _CLEAR),
    "192": (192, 1.0, _CLEAR),
    "512": (512, 1.0, _CLEAR),
    "badge": (96, 1.0, _CLEAR),
    "apple": (180, 0.8, _NIGHT),
    "maskable": (512, 0.56, _NIGHT),  # Android may cut away all outside a circle of 80%.
}


def draw_icons(file: str) -> dict[str, bytes]:
    """PNG files by their addresses. The operator's own file, which may hold scripts or a camera's
    notes, is never served.
    """
    try:
        logo = _read(Path(file).expanduser())
    except UnidentifiedImageError:
        raise StartError(f"--hall-logo: {file} is not a PNG, JPEG, WebP, GIF or SVG file") from None
    # Pillow reports some damage to a PNG as a SyntaxError.
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        cause = getattr(error, "strerror", None) or error
        raise StartError(f"--hall-logo: cannot use {file}: {cause}") from None
    return {f"icons/{name}.png": _icon(logo, *shape) for name, shape in _ICONS.items()}


def _read(file: Path) -> Image.Image:
    with file.open("rb") as opened:
        data = opened.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise ValueError(f"it is larger than {MAX_BYTES // 2**20} MiB")
    if (text := data.decode("utf-8-sig", "replace").lstrip()).startswith("<") and "<svg" in text:
        data = resvg_py.svg_to_bytes(text, width=512, height=512, dpi=96)
    picture = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP", "GIF"))
    if max(picture.size) > MAX_SIDE:
        raise ValueError(f"it has more than {MAX_SIDE} pixels on a side")
    logo = ImageOps.exif_transpose(picture).convert("RGBA")
    if (drawn := logo.getbbox()) is None:
        raise ValueError("nothing is drawn in it")
    return logo.crop(drawn)


def _icon(logo: Image.Image, size: int, share: float, backdrop: str) -> bytes:
    scale = size * share / max(logo.size)
    fitted = logo.resize((max(1, round(logo.width * scale)), max(1, round(logo.height * scale))))
    icon = Image.new("RGBA", (size, size), backdrop)
    icon.alpha_composite(fitted, ((size - fitted.width) // 2, (size - fitted.height) // 2))
    icon.save(png := io.BytesIO(), "PNG")
    return png.getvalue()
