"""A SQLite store that is corrupt or lost is noticed, and one that has only crashed is not."""

import asyncio
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import text

from tests.support.rows import Rows
from tests.support.stores import opened
from wyrmhall.settings import Settings, StartError
from wyrmhall.store import integrity
from wyrmhall.store.prepared import driver
from wyrmhall.store.store import Store
from wyrmhall.store.write_ahead_log import find_loss
from wyrmhall_protocol.errors import Refusal

PAGE = 4096
FRAME = 24 + PAGE
MOVES = 31

damage = pytest.mark.expect_errors("the store is damaged")


def overwrite(path, offset, data):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(data)


def root_of(path, table):
    with closing(sqlite3.connect(path)) as store:
        query = "SELECT rootpage FROM sqlite_master WHERE name = ?"
        return (store.execute(query, [table]).fetchone()[0] - 1) * PAGE


async def refusal_to_open(folder):
    with pytest.raises(StartError) as refused:
        async with opened(data=folder):
            pass
    return str(refused.value)


async def until_damaged(store):
    while store.damaged is None:
        await asyncio.sleep(0.01)


@pytest.fixture
async def file(tmp_path):
    """A store with one table, which was closed in good order."""
    async with opened(data=tmp_path) as store:
        await Rows(store).add_table("t")
    return tmp_path / "wyrmhall.sqlite"


@damage
async def test_a_zeroed_page_is_found_at_the_start_though_nothing_reads_it(file, caplog):
    overwrite(file, root_of(file, "mutes"), bytes(PAGE))
    async with opened(data=file.parent) as store:
        await until_damaged(store)
        assert not await store.healthy() and not await store.healthy()
        assert await Rows(store).tables.load("t")
    assert caplog.text.count("the store is damaged") == 1


@damage
async def test_a_page_that_is_zeroed_later_is_found_by_the_next_check(file, monkeypatch):
    monkeypatch.setattr(integrity, "LEAST_REST_SECONDS", 0)
    monkeypatch.setattr(integrity, "_REST_FACTOR", 1)
    page = root_of(file, "mutes")
    async with opened(data=file.parent) as store:
        assert await store.healthy()
        overwrite(file, page, bytes(PAGE))
        await until_damaged(store)


@damage
@pytest.mark.parametrize("meets", ["read", "write", "move", "backup"])
async def test_whatever_meets_a_zeroed_page_makes_the_store_unready(file, meets, monkeypatch):
    monkeypatch.setattr(integrity.Patrol, "_check", lambda _: None)
    overwrite(file, root_of(file, "journal"), bytes(PAGE))
    async with opened(data=file.parent) as store:
        assert await store.healthy()
        work = {
            "read": lambda: Rows(store).tables.load("t"),
            "write": lambda: Rows(store).add_table("u"),
            "move": lambda: store.database.commit([(1, 2, b"move", False, None)], []),
            "backup": lambda: store.database.backup(file.with_name("copy")),
        }
        with pytest.raises(Refusal):
            await work[meets]()
        assert store.damaged and not await store.healthy()


async def test_a_check_that_takes_too_long_is_given_up(file, monkeypatch, caplog):
    endless = "WITH RECURSIVE n AS (SELECT 1 UNION ALL SELECT 1 FROM n) SELECT count(*) FROM n"
    monkeypatch.setattr(integrity, "first_fault", lambda store, _: store.execute(endless))
    monkeypatch.setattr(integrity, "CHECK_SECONDS", 0.05)
    async with opened(data=file.parent) as store:
        while "the store was not fully checked" not in caplog.text:
            await asyncio.sleep(0.01)
        assert await store.healthy()


async def test_those_who_ask_about_health_together_share_one_write(tmp_path):
    async with opened(data=tmp_path) as store:
        before = await store.write(lambda connection: driver(connection).total_changes)
        assert all(await asyncio.gather(*(store.healthy() for _ in range(100))))
        assert await store.write(lambda connection: driver(connection).total_changes) == before + 2


async def test_commits_reach_the_drive_on_macos_too(tmp_path):
    async with opened(data=tmp_path) as store:
        assert await store.write(lambda connection: connection.scalar(text("PRAGMA fullfsync")))


async def test_an_old_sqlite_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    assert "has SQLite 3.34.1, and Wyrmhall needs 3.35" in await refusal_to_open(tmp_path)


@pytest.mark.parametrize(
    ("lose", "state"),
    [
        (os.remove, "is missing"),
        (lambda file: os.truncate(file, 0), "is empty"),
        (lambda file: os.truncate(file, 1), "holds no hall"),
    ],
)
async def test_a_lost_store_is_not_taken_for_a_new_hall(file, lose, state):
    (token := file.with_name("admin.token")).write_text("of the old hall")
    lose(file)
    for _ in range(2):
        complaint = await refusal_to_open(file.parent)
        assert (
            f"{file} {state}" in complaint and f"restore a backup, or remove {token}" in complaint
        )
    token.unlink()
    async with opened(data=file.parent) as store:
        assert await store.healthy()


class Crashed:
    """The files that a killed server leaves, with every move still in the log."""

    def __init__(self, folder):
        self.folder = folder
        self.store, self.wal, self.index = (
            folder / f"wyrmhall.sqlite{suffix}" for suffix in ("", "-wal", "-shm")
        )
        self.size = self.wal.stat().st_size

    def files(self):
        return {each.name: each.read_bytes() for each in self.folder.glob("*.sqlite*")}

    async def moves(self):
        async with opened(data=self.folder) as store:
            return len((await Rows(store).tables.load("t")).entries) - 1


@pytest.fixture
async def crashed(file, tmp_path_factory):
    copy = tmp_path_factory.mktemp("crashed")
    async with opened(data=file.parent, commit_ms=0) as store:
        for seq in range(2, 2 + MOVES):
            await store.commits.append((1, seq, b"move", False, None))
        shutil.copytree(file.parent, copy, dirs_exist_ok=True)
    return Crashed(copy)


DAMAGE = {
    "a flipped byte": lambda log: overwrite(log.wal, 32 + 9 * FRAME + 100, b"\xff"),
    "a frame's salt": lambda log: overwrite(log.wal, 32 + 9 * FRAME + 8, bytes(8)),
    "zeroed frames": lambda log: overwrite(log.wal, 5 * PAGE, bytes(4 * PAGE)),
    "the header": lambda log: overwrite(log.wal, 17, b"no"),
    "the first block": lambda log: overwrite(log.wal, 0, bytes(PAGE)),
}
LOSS = {
    "cut in half": lambda log: os.truncate(log.wal, log.size // 2),
    "a zeroed end": lambda log: overwrite(log.wal, log.size - 3 * FRAME, bytes(3 * FRAME)),
    "emptied": lambda log: os.truncate(log.wal, 0),
    "deleted": lambda log: log.wal.unlink(),
}


@pytest.mark.parametrize("harm", [*DAMAGE, *LOSS])
async def test_a_damaged_log_stops_the_start_and_is_left_as_it_was(crashed, harm):
    (DAMAGE | LOSS)[harm](crashed)
    if harm in DAMAGE:
        crashed.index.unlink()  # The log itself is proof enough.
    before = crashed.files()
    complaint = await refusal_to_open(crashed.folder)
    assert f"{crashed.wal} is damaged" in complaint and "Restore a backup" in complaint
    assert crashed.files() == before


@pytest.mark.parametrize("harm", ["a flipped byte", "the header", "deleted"])
async def test_the_operator_may_accept_the_loss_once_and_keeps_the_files(crashed, harm, caplog):
    (DAMAGE | LOSS)[harm](crashed)
    before = crashed.files()
    (accept := crashed.folder / "accept-loss").touch()
    left = await crashed.moves()
    assert left < MOVES and not accept.exists() and await crashed.moves() == left
    (kept,) = crashed.folder.glob("damaged-*")
    del before["wyrmhall.sqlite.lock"]
    assert {each.name: each.read_bytes() for each in kept.iterdir()} == before
    assert f"the files are in {kept}" in caplog.text


async def test_a_log_is_not_deleted_because_its_store_is_empty(crashed):
    os.truncate(crashed.store, 0)
    assert f"which left {crashed.wal}" in await refusal_to_open(crashed.folder)
    assert crashed.wal.stat().st_size == crashed.size


@pytest.mark.parametrize("end", ["whole", "half a frame more", "cut", "a hole in the last commit"])
async def test_what_a_crash_leaves_starts_quietly(crashed, end, caplog):
    if end == "half a frame more":
        overwrite(crashed.wal, crashed.size, crashed.wal.read_bytes()[32 : 32 + FRAME // 2])
    elif end != "whole":
        # The index does not count a commit until that is on the disk.
        crashed.index.unlink()
        if end == "cut":
            os.truncate(crashed.wal, crashed.size - 100)
        else:
            overwrite(crashed.wal, crashed.size - FRAME - 100, b"torn")
    confirmed = MOVES if crashed.index.exists() else MOVES - 1
    assert await crashed.moves() == confirmed
    assert not caplog.records


async def test_a_torn_last_frame_that_the_index_counts_gets_a_warning(crashed, caplog):
    os.truncate(crashed.wal, crashed.size - 100)
    assert await crashed.moves() == MOVES - 1 and "is torn" in caplog.text


async def test_frames_left_by_rollbacks_and_earlier_logs_are_no_damage(file):
    with closing(sqlite3.connect(file, isolation_level=None)) as store:
        store.executescript("PRAGMA cache_size = 1; PRAGMA wal_autocheckpoint = 40")
        for step in range(30):
            store.execute("BEGIN")
            size = 100_000 if step % 7 == 0 else 1000 * (step % 5)
            store.execute("INSERT INTO journal VALUES (2, ?, zeroblob(?), 0, NULL)", [step, size])
            store.execute("ROLLBACK" if step % 14 == 0 else "COMMIT")
            assert find_loss(file, *(Path(f"{file}{end}") for end in ("-wal", "-shm"))) is None


async def test_a_second_hall_may_begin_in_the_folder_of_a_first(tmp_path):
    for name in ("first", "second"):
        await Store(Settings(database=f"sqlite:///{tmp_path / name}.sqlite")).close()
        (tmp_path / "admin.token").write_text("of the first hall")
    assert (tmp_path / "second.sqlite").stat().st_size
