"""The terminal client. Its displays are also for other programs that show a match."""

from wyrmhall_client.terminal.display import describe, narrate, render
from wyrmhall_client.terminal.text import clean

__all__ = ["clean", "describe", "narrate", "render"]
