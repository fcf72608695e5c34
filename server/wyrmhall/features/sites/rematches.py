"""A rematch at one of the site's tables is the site's too."""

from sqlalchemy import Connection, insert, select

from wyrmhall.features.sites.schema import site_tables


def adopt_rematch(connection: Connection, previous: str, table: str) -> None:
    """It gets no `reference`, so that the site cannot take its result for the first match's."""
    query = select(site_tables).where(site_tables.c.table_id == previous)
    if row := connection.execute(query).first():
        adopted = {
            "table_id": table,
            "lineup": row.lineup,
            "rematch_of": row.rematch_of or previous,
        }
        connection.execute(insert(site_tables).values(adopted))
