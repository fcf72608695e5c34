"""The browser app's sources, which only one process may build at a time."""

import contextlib
import fcntl
from pathlib import Path

WEB = Path(__file__).parents[2] / "clients" / "web"


@contextlib.contextmanager
def turn_to_build():
    """Wait until no other worker is building the app, since Vite refuses a second build."""
    with (WEB / "app" / "package.json").open() as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield
