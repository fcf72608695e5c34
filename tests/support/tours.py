"""Finds the topics' parts of the tests that go through the whole protocol.

A module in `tests/spec/tours/` has:

- `use(server, dial)`, which sends its requests and hears its pushes on raw sockets;
- `async use_the_sdk(connect)`, which does the same, and calls its routes, with the Python SDK;
- `async repeat(twice, dial)`, which sends twice each of its requests that may be resent;
- if the server needs something, a context manager `services` that gives the settings for it.
"""

import importlib
from contextlib import ExitStack, contextmanager
from pathlib import Path

_FOLDER = Path(__file__).parents[1] / "spec" / "tours"


def parts(name):
    paths = sorted(_FOLDER.glob("*.py"))
    tours = [importlib.import_module(f"tests.spec.tours.{path.stem}") for path in paths]
    return [getattr(tour, name) for tour in tours if hasattr(tour, name)]


@contextmanager
def services():
    settings = {}
    with ExitStack() as stack:
        for service in parts("services"):
            settings |= stack.enter_context(service())
        yield settings
