"""What each part of the store is built on."""

from wyrmhall.store.database import Database
from wyrmhall.store.writer import Writer

IDS_A_QUERY = 500


class Part:
    def __init__(self, database: Database, writer: Writer) -> None:
        self._read = database.read
        self._write = writer.write
        self._insert = database.insert


def chunks(ids: list[str]) -> list[list[str]]:
    return [ids[start : start + IDS_A_QUERY] for start in range(0, len(ids), IDS_A_QUERY)]
