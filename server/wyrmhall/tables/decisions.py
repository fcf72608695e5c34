"""What a table makes of an order: an answer, and perhaps an entry. Nothing here changes it."""

import hmac

from wyrmhall.match import claims, officiating, referee
from wyrmhall.match.answers import Answer, InviteAnswer, SnapshotAnswer
from wyrmhall.match.rulings import Ruling, require_host
from wyrmhall.match.viewpoint import Viewpoint, grant
from wyrmhall.tables.carrying import show_heirs
from wyrmhall.tables.names import told_apart
from wyrmhall.tables.orders import (
    Adjudicate,
    CallOff,
    EndTable,
    GetRecap,
    GetSnapshot,
    Order,
    OrganiserEnd,
    OrganiserPause,
    SetHoliday,
)
from wyrmhall.tables.recap import recap
from wyrmhall.tables.table import Table
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics import play, rematches, seating


def decide(table: Table, user: User | None, order: Order) -> Ruling:
    match = table.match
    if type(order) is play.Move and user is not None:
        return referee.move(match, user, order)
    if type(order) is GetSnapshot:
        return None, _snapshot(table, user, order)
    if type(order) is EndTable:
        return referee.abort(match, "admin")
    if type(order) is CallOff:
        return (None, Answer(match.seq)) if match.play else referee.abort(match, order.reason)
    if type(order) is Adjudicate:
        return referee.adjudicate(match, order.late_ms)
    if type(order) is SetHoliday:
        return referee.holiday(match, order.user, order.since, order.until)
    if user is None:
        raise Refusal("unauthorized", "say hello first")
    if type(order) is OrganiserPause:
        return officiating.pause(match, table.shown.match, user, order.paused)
    if type(order) is OrganiserEnd:
        return officiating.end(match, user)
    if type(order) is GetRecap:
        return None, recap(table.views, table.seat_of(user), order)
    if type(order) is seating.GetInvite:
        return None, _invite_for(table, user)
    if type(order) is rematches.Rematch and user["id"] in table.inherited:
        user = match.occupant(table.inherited[user["id"]]).user or user
    if isinstance(order, play.Join | seating.MayJoin):
        if table.invite is not None:
            _check_invite(table, user, order.invite or "", table.invite)
        user = told_apart(user, match.users().values())
    if (ruling := referee.RULINGS.get(type(order))) is not None:
        return ruling(match, user, order)
    return claims.RULINGS[type(order)](match, user, order, table.absentees())


def hold_back(table: Table, user: User | None, answer: Answer) -> None:
    """Keep an answer from telling someone behind the delay how far the match has got."""
    if not _viewpoint(table, user).live:
        answer.seq = table.shown.match.seq


def _viewpoint(table: Table, user: User | None, caster: str | None = None) -> Viewpoint:
    match, size = table.match, table.match.created.size
    if caster is None:
        return grant(size, own_seat=table.seat_of(user))
    own_seat = match.seat_of.get(caster)
    return grant(size, own_seat=own_seat, caster=caster, casters=match.caster_ids())


def _snapshot(table: Table, user: User | None, order: GetSnapshot) -> SnapshotAnswer:
    viewpoint = _viewpoint(table, user, order.caster)
    views = table.views if viewpoint.live else table.shown
    snapshot = views.snapshot(viewpoint, order.since)
    if table.inherited and viewpoint.live:
        show_heirs(snapshot["public"], table.inherited)
    return SnapshotAnswer(
        seq=views.match.seq,
        snapshot=snapshot,
        seated=[*table.match.seat_of, *table.inherited],
        over=table.shown.match.result is not None,
        open_hands=viewpoint.open_hands,
    )


def _invite_for(table: Table, user: User) -> InviteAnswer:
    require_host(table.match, user, "get its invite")
    if table.invite is None:
        raise Refusal("not_found", "a public table has no invite")
    return InviteAnswer(table.match.seq, table.invite)


def _check_invite(table: Table, user: User, given: str, invite: str) -> None:
    expected = table.match.has_place_for(user["id"])
    if not expected and not hmac.compare_digest(given.encode(), invite.encode()):
        raise Refusal("forbidden", "this table is private, and needs its `invite`")
