"""Decides the orders that depend on what a table does not hold: names, or who is connected."""

from wyrmhall.match import claims, referee
from wyrmhall.match.answers import Answer
from wyrmhall.tables.context import TableContext
from wyrmhall.tables.names import renaming
from wyrmhall.tables.orders import Call, RefreshNames
from wyrmhall.tables.table import Table
from wyrmhall_protocol.entries import Renamed


async def look_up_and_decide(context: TableContext, table: Table, call: Call) -> referee.Ruling:
    if type(call.order) is RefreshNames:
        return await new_names(context, table), Answer(table.match.seq)
    may_claim = type(call.order) in claims.RULINGS and table.seat_of(call.user) is not None
    # The table serves nobody during a lookup, so a claim that has no grounds must not cause one.
    if may_claim and table.absentees().overdue:
        table_id = table.match.created.table
        table.absences.confirm((await context.cluster.attendance([table_id]))[table_id].seats)
    return table.decide(call.user, call.order)


async def new_names(context: TableContext, table: Table) -> Renamed | None:
    return renaming(table.match, await context.rows.current_users(table.match.users()))
