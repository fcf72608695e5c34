import pytest

from tests.support.disk import Disk
from tests.support.hall import InProcessHall
from wyrmhall.settings import Settings
from wyrmhall.store.database import open_database


class EitherDisk(Disk):
    """PostgreSQL runs a job as a transaction of its own, which `settle` must wait for too."""

    async def transact(self, job):
        return await self._counted(self._database.transact(job))


@pytest.fixture
async def either_hall(empty_url, tmp_path, monkeypatch):
    """The `hall`, on SQLite and then on PostgreSQL."""
    settings = Settings(database=empty_url, data=tmp_path, commit_ms=0, store_timeout_ms=60_000)
    database = open_database(settings)
    hall = InProcessHall(settings, database)
    hall.disk = EitherDisk(database)
    monkeypatch.setattr("wyrmhall.store.store.open_database", lambda _: hall.disk)
    yield hall
    await hall.close()
    database.close()
