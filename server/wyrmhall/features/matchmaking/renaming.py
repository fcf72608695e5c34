"""Takes an erased name out of the tickets that led to a table."""

import msgspec
from sqlalchemy import Connection, select, update

from wyrmhall.features.matchmaking.rows import tickets
from wyrmhall.features.matchmaking.tickets import Ticket


def rename_in_tickets(connection: Connection, table: str, user: str, name: str) -> None:
    spent = select(tickets.c.ticket).where(tickets.c.table_id == table)
    for encoded in connection.scalars(spent).all():
        ticket = msgspec.json.decode(encoded, type=Ticket)
        if ticket.user["id"] == user and ticket.user["name"] != name:
            ticket.user["name"] = name
            change = update(tickets).where(tickets.c.id == ticket.id)
            connection.execute(change.values(ticket=msgspec.json.encode(ticket)))
