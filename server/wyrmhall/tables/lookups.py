"""Decides the orders that depend on what a table does not hold: names, or who is connected."""

from wyrmhall.match import claims
from wyrmhall.match.rulings import Ruling
from wyrmhall.tables.carrying import carrying
from wyrmhall.tables.context import TableContext
from wyrmhall.tables.names import renaming
from wyrmhall.tables.orders import Call
from wyrmhall.tables.table import Table
from wyrmhall_protocol.entries import Entry


async def look_up_and_decide(context: TableContext, table: Table, call: Call) -> Ruling:
    may_claim = type(call.order) in claims.RULINGS and table.seat_of(call.user) is not None
    # The table serves nobody during a lookup, so a claim that has no grounds must not cause one.
    if may_claim and table.absentees().overdue:
        table_id = table.match.created.table
        table.absences.confirm((await context.cluster.attendance([table_id]))[table_id].seats)
    return table.decide(call.user, call.order)


async def next_user_change(context: TableContext, table: Table) -> Entry | None:
    """The next entry that brings a table's users up to date with the store, if any is needed."""
    match = table.match
    shown = match.users()
    current = await context.rows.current_users({*shown, *filter(None, [match.origin.host])})
    heirs = {guest: user for guest, user in current.items() if user["id"] != guest}
    # A seat that a guest had to give up keeps their name.
    given_up = {guest: shown[guest] for guest in heirs if guest in shown}
    return carrying(match, heirs) or renaming(match, current | given_up)
