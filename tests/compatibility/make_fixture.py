"""Stores a small hall with this release: `python -m tests.compatibility.make_fixture NAME`."""

import asyncio
import json
import sqlite3
import sys
import tempfile
import urllib.request
from contextlib import closing
from pathlib import Path

from tests.support.accounts import PASSWORD
from tests.support.servers import Server
from tests.support.wire import Wire, mover, play_out, start_table


async def populate(server, folder):
    players = [await (await Wire.open(server.ws_url)).hello() for _ in range(2)]
    names = ["Ember", "Frost"]
    for player, name in zip(players, names, strict=True):
        await player.ask("register", name=name, password=PASSWORD)
    finished = await start_table(players, rated=True)
    result = await play_out(players, finished)
    running = await start_table(players, clock={"turn_ms": 60_000, "bank_ms": 600_000})
    for _ in range(10):
        player = await mover(players, running)
        request, stored = await player.move(running)
    with urllib.request.urlopen(f"{server.url}/api/tables/{finished}/replay") as replay:
        (folder / "replay.json").write_bytes(replay.read())
    view = player.views[running]
    facts = {
        "names": names,
        "password": PASSWORD,
        "finished": {"table": finished, "result": result},
        "running": {"table": running, "seat": view.seat, "request": request, "seq": stored["seq"]},
        "board": view.public["board"],
        "private": view.private,
    }
    (folder / "facts.json").write_text(json.dumps(facts) + "\n")
    for player in players:
        await player.close()


def main(name):
    folder = Path(__file__).parent / name
    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        with Server(scratch) as server:
            asyncio.run(populate(server, folder))
        with closing(sqlite3.connect(server.data / "wyrmhall.sqlite")) as store:
            store.execute("VACUUM INTO ?", [str(folder / "wyrmhall.sqlite")])


if __name__ == "__main__":
    main(sys.argv[1])
