"""The size limits of what a client sends."""

from dataclasses import dataclass

MAX_INTEGER = 2**53
MAX_NAME = 32
MAX_CHAT = 500
MAX_ENTROPY = 128
MIN_PASSWORD = 8
MAX_PASSWORD = 256
MAX_SEATS = 64
MAX_CASTERS = 8


@dataclass(frozen=True, slots=True)
class FrameLimits:
    frame_bytes: int = 16 * 1024
    depth: int = 16
    items: int = 256
    """The most items in one array or map."""
    string: int = 1024
    """The most characters in one string."""
