"""Reloads the game when one of its files is saved."""

import asyncio
from pathlib import Path

from watchfiles import Change, DefaultFilter, awatch

from wyrmhall.dev.sources import is_of_the_game
from wyrmhall.dev.workbench import Workbench

_TICK_MS = 200


async def follow_saves(bench: Workbench, stop: asyncio.Event) -> None:
    """Load the game once the files are being watched, so that no save is missed."""
    root = bench.source.root
    not_an_editors = DefaultFilter(ignore_dirs=())

    def counts(change: Change, path: str) -> bool:
        return not_an_editors(change, path) and is_of_the_game(Path(path).relative_to(root))

    async for changes in awatch(
        root,
        watch_filter=counts,
        stop_event=stop,
        rust_timeout=_TICK_MS,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    ):
        if changes or bench.status.revision == 0:
            await bench.reload(sorted({Path(path).name for _, path in changes}))
