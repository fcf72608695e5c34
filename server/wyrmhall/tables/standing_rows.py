"""Standing answers in the store. They are kept out of the journal, whose length everyone sees."""

from dataclasses import dataclass
from typing import NamedTuple

import msgspec
from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    Integer,
    LargeBinary,
    Table,
    delete,
    exists,
    select,
)

from wyrmhall.store.schema import metadata
from wyrmhall.store.store import Store
from wyrmhall.tables.schema import journal, tables

# A row belongs to a seat, so it goes with the seat when a guest signs in.
standing_answers = Table(
    "standing_answers",
    metadata,
    Column("table_number", BigInteger, primary_key=True),
    Column("seat", Integer, primary_key=True),
    # The answers held after this entry. The journal shows which of them have ended since.
    Column("seq", Integer, nullable=False),
    Column("answers", LargeBinary, nullable=False),
)


class LeftAnswers(NamedTuple):
    seat: int
    seq: int
    answers: dict[str, str]


@dataclass(frozen=True, slots=True)
class StandingRows:
    store: Store

    async def read(self, number: int) -> list[LeftAnswers]:
        query = select(standing_answers).where(standing_answers.c.table_number == number)
        return [
            LeftAnswers(row.seat, row.seq, msgspec.json.decode(row.answers))
            for row in await self.store.fetch_rows(query)
        ]

    async def write(self, number: int, left: LeftAnswers) -> bool:
        """Returns whether every later owner of the table will read it.

        A new owner stores an entry and then reads these rows. We store the row and then look for
        that entry, so at least one of us sees the other.
        """
        values = {"seq": left.seq, "answers": msgspec.json.encode(left.answers)}
        row = self.store.insert(standing_answers).values(
            table_number=number, seat=left.seat, **values
        )
        await self.store.execute(
            row.on_conflict_do_update(
                index_elements=["table_number", "seat"],
                set_=values,
                where=standing_answers.c.seq <= left.seq,
            )
        )
        later = exists().where(journal.c.table_number == number, journal.c.seq == left.seq + 1)
        return not await self.store.fetch_value(select(later))


def forget_answers(connection: Connection, table: str) -> None:
    number = select(tables.c.number).where(tables.c.id == table).scalar_subquery()
    connection.execute(delete(standing_answers).where(standing_answers.c.table_number == number))
