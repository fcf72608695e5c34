"""Lets an account read what was said to a guest, at the tables that it has taken over."""

from sqlalchemy import Connection, func, update

from wyrmhall.features.chat.schema import lines, reader_mark
from wyrmhall.store.scheduler import Effect
from wyrmhall.users.events import GuestCarried


async def pass_lines_on(event: GuestCarried) -> Effect:
    def effect(connection: Connection) -> None:
        for table in event.tables:
            marks = reader_mark(table, event.guest), reader_mark(table, event.heir)
            said = update(lines).where(
                lines.c.table_id == table, lines.c.readers.contains(marks[0])
            )
            connection.execute(said.values(readers=func.replace(lines.c.readers, *marks)))

    return effect
