"""Gives a guest's rows to an account, in every table whose `user_column` is `carried`."""

from sqlalchemy import Column, ColumnElement, Connection, func, select, tuple_, update

from wyrmhall.store.schema import carried_columns


def carry_rows(connection: Connection, guest: str, heir: str) -> set[str]:
    """A row stays the guest's if the account has its like, or has no room for it.

    Returns the users who were paired with the guest in a row, as the two sides of a block are.
    """
    columns, paired = carried_columns(), set[str]()
    for column, limit in columns.items():
        movable = [column == guest]
        if column.primary_key:
            key = [each for each in column.table.primary_key if each is not column]
            movable.append(_is_new_to(heir, column, key))
            for partner in (each for each in key if each in columns):
                # Nobody blocks or mutes themselves.
                movable.append(partner != heir)
                paired.update(connection.scalars(select(partner).where(*movable)))
            if limit is not None:
                had = connection.execute(select(func.count()).where(column == heir)).scalar_one()
                fitting = select(*key).where(*movable).order_by(*key).limit(max(0, limit - had))
                movable.append(tuple_(*key).in_(connection.execute(fitting).all()))
        connection.execute(update(column.table).where(*movable).values({column: heir}))
    return paired


def _is_new_to(heir: str, column: Column[str], key: list[Column[str]]) -> ColumnElement[bool]:
    theirs = column.table.alias("theirs")
    same_key = (theirs.c[each.name] == each for each in key)
    return ~select(theirs).where(theirs.c[column.name] == heir, *same_key).exists()
