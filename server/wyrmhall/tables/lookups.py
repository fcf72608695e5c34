"""Decides the orders that depend on what a table does not hold: names, or who is connected."""

from wyrmhall.cluster.base import is_of_first_release
from wyrmhall.match import claims, waiting_room
from wyrmhall.match.match import Match
from wyrmhall.match.origin import Origin
from wyrmhall.match.rulings import Ruling
from wyrmhall.tables.carrying import carrying, inherited_seats, unseating
from wyrmhall.tables.context import TableContext
from wyrmhall.tables.decisions import decide
from wyrmhall.tables.index import REMOVED_KEPT
from wyrmhall.tables.names import renaming
from wyrmhall.tables.offer import require_offered
from wyrmhall.tables.orders import Call, GetSnapshot
from wyrmhall.tables.table import Table
from wyrmhall_protocol.entries import Entry, Joined
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics import play, seating

_TOWARDS_A_START = (play.Join, seating.MayJoin, play.AddBot, play.Ready)


async def look_up_and_decide(context: TableContext, table: Table, call: Call) -> Ruling:
    if isinstance(call.order, _TOWARDS_A_START) and _awaits_players(table.match):
        require_offered(context.settings, table.match.created.game)
    if isinstance(call.order, play.Join | seating.MayJoin) and call.user is not None:
        await _refuse_heir_of_removed(context, table.match, call.user["id"])
        await _require_fit_to_be_cast(context, table.match, call.user["id"], call.from_node)
    may_claim = type(call.order) in claims.RULINGS and table.seat_of(call.user) is not None
    # The table serves nobody during a lookup, so a claim that has no grounds must not cause one.
    if may_claim and table.absentees().overdue:
        table_id = table.match.created.table
        table.absences.confirm((await context.cluster.attendance([table_id]))[table_id].seats)
    ruling = decide(table, call.user, call.order)
    if type(entry := ruling[0]) is Joined and table.seat_of(entry.user) != entry.seat:
        await context.loadouts.add_to(table.match.created.game, [entry])
    casts = type(call.order) is GetSnapshot and call.order.caster is not None
    if casts and call.from_node is not None and call.from_node not in table.casting_nodes:
        table.casting_nodes += (call.from_node,)
    return ruling


def _awaits_players(match: Match) -> bool:
    """Not so if the queue or a tournament has chosen them: they would be blamed for no start."""
    return match.play is None and not Origin.of(match.created).assigns_seats


async def _require_fit_to_be_cast(
    context: TableContext, match: Match, user: str, node: str | None
) -> None:
    if not match.casters or match.play is not None or user in match.seat_of:
        return
    if node is not None and is_of_first_release(node):
        # The app that such a node serves does not say that a table has casters.
        raise Refusal(
            "forbidden", "a caster will see every hand here; reload after the upgrade to agree"
        )
    if await context.rows.kept_from_playing(match.caster_ids(), [user]):
        raise Refusal(
            "forbidden", "a caster cannot play at their table, nor can their bot accounts or owner"
        )


async def _refuse_heir_of_removed(context: TableContext, match: Match, user: str) -> None:
    """A guest who was removed cannot come back by signing in."""
    if match.kicked and match.status == "waiting" and not match.has_place_for(user):
        now = await context.rows.current_users(match.kicked[-REMOVED_KEPT:])
        if any(each["id"] == user for each in now.values()):
            raise waiting_room.removed()


async def next_user_change(context: TableContext, table: Table) -> Entry | None:
    """The next entry that brings a table's users up to date with the store, if any is needed.

    A match that has ended takes no entry, so its table only notes who has inherited a seat.
    """
    match = table.match
    shown = match.users()
    current = await context.rows.current_users({*shown, *filter(None, [match.origin.host])})
    heirs = {guest: user for guest, user in current.items() if user["id"] != guest}
    casters = match.caster_ids()
    players = [user for user in shown if user not in casters] if heirs else []
    casting = await context.rows.kept_from_playing(casters, players)
    # A guest's seat never passes to a caster.
    passing = {guest: heir for guest, heir in heirs.items() if guest not in casting}
    if match.result is not None:
        table.inherited = inherited_seats(match, passing)
        return None
    # A seat that a guest had to give up keeps their name.
    given_up = {guest: shown[guest] for guest in heirs if guest in shown}
    step = unseating(match, casting) or carrying(match, passing)
    return step or renaming(match, current | given_up)
