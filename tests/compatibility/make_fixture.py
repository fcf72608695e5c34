"""Stores a small hall with a release, for every later release to open.

python -m tests.compatibility.make_fixture 0.2.0 sqlite
python -m tests.compatibility.make_fixture 0.2.0 postgresql --python RELEASE/.venv/bin/python
"""

import argparse
import asyncio
import json
import sqlite3
import subprocess
import sys
import tempfile
import urllib.request
from contextlib import closing
from pathlib import Path

from tests.support.accounts import PASSWORD
from tests.support.servers import Server
from tests.support.services import Postgres, program
from tests.support.wire import Wire, mover, play_out, start_table

STORES = ("sqlite", "postgresql")
# Comments, psql commands and session settings differ between versions of PostgreSQL.
DUMP_NOISE = ("--", "\\", "SET ", "SELECT pg_catalog.set_config")


def folder_of(release, store):
    folder = Path(__file__).parent / release
    return folder if store == "sqlite" else folder / store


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


def store_on_sqlite(folder, scratch, command):
    with Server(scratch, command=command) as server:
        asyncio.run(populate(server, folder))
    with closing(sqlite3.connect(server.data / "wyrmhall.sqlite")) as store:
        store.execute("VACUUM INTO ?", [str(folder / "wyrmhall.sqlite")])


def store_on_postgresql(folder, scratch, command):
    with Postgres() as postgres:
        url = postgres.new_url()
        with Server(scratch, command=command, database=url) as server:
            asyncio.run(populate(server, folder))
        flags = ["--no-owner", "--no-privileges", "--column-inserts", "--rows-per-insert=1000"]
        dump = subprocess.check_output([program("pg_dump", "postgresql"), *flags, url], text=True)
    lines = [line for line in dump.splitlines() if line and not line.startswith(DUMP_NOISE)]
    (folder / "wyrmhall.sql").write_text("\n".join(lines) + "\n")


def main():
    parser = argparse.ArgumentParser(description="Store a small hall with a release.")
    parser.add_argument("release")
    parser.add_argument("store", choices=STORES)
    parser.add_argument("--python", default=sys.executable, help="a Python that has the release")
    arguments = parser.parse_args()
    folder = folder_of(arguments.release, arguments.store)
    if (folder / "facts.json").exists():
        parser.error(f"{folder} holds a fixture already, and a fixture is never made again")
    folder.mkdir(parents=True, exist_ok=True)
    make = store_on_sqlite if arguments.store == "sqlite" else store_on_postgresql
    with tempfile.TemporaryDirectory() as scratch:
        make(folder, scratch, [arguments.python, "-m", "wyrmhall"])


if __name__ == "__main__":
    main()
