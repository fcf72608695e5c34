"""Runs a workbench: its server, and the watch on its files."""

import asyncio
import socket
from collections.abc import Callable
from pathlib import Path

import uvicorn

from wyrmhall.dev.routes import make_app
from wyrmhall.dev.watching import follow_saves
from wyrmhall.dev.workbench import Workbench


async def run(
    bench: Workbench, page: Path, listener: socket.socket, on_ready: Callable[[], None]
) -> None:
    config = uvicorn.Config(
        make_app(bench, page),
        ws="websockets-sansio",
        lifespan="off",
        log_level="warning",
        timeout_graceful_shutdown=1,
    )
    stop = asyncio.Event()

    async def announce() -> None:
        async for status in bench.statuses():
            if status.revision:
                break
        on_ready()

    try:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(follow_saves(bench, stop))
            tasks.create_task(announce())
            await uvicorn.Server(config).serve([listener])
            stop.set()
    finally:
        bench.close()
