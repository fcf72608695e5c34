"""Takes an erased name out of the tickets that led to a table."""

import msgspec
from sqlalchemy import Connection, update

from wyrmhall.features.matchmaking.rows import tickets, tickets_of_table


def rename_in_tickets(connection: Connection, table: str, user: str, name: str) -> None:
    for ticket in tickets_of_table(connection, table):
        for named in (each for each in ticket.users if each["id"] == user and each["name"] != name):
            named["name"] = name
            change = update(tickets).where(tickets.c.id == ticket.id)
            connection.execute(change.values(ticket=msgspec.json.encode(ticket)))
