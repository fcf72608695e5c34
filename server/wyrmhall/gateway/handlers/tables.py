"""Requests about a table."""

from __future__ import annotations

import asyncio
from typing import TYPE_CHECKING, Any

from wyrmhall.background import settle
from wyrmhall.cluster.messages import Look, Order
from wyrmhall_protocol import replies, requests
from wyrmhall_protocol.errors import Refusal

if TYPE_CHECKING:
    from wyrmhall.gateway.session import Session


async def create(session: Session, request: requests.Create) -> replies.Seated:
    seated = await session.node.opening.create(session.me, request)
    await _watch(session, seated["table"])
    return seated


async def join(session: Session, request: requests.Join) -> replies.Seated:
    async with session.node.quotas.joining(session.me["id"], request.table):
        joined = await session.node.router.ask(session.me, request)
    await _watch(session, request.table)
    return replies.Seated(table=request.table, seat=joined["seat"])


async def rematch(session: Session, request: requests.Rematch) -> replies.Seated:
    seated = await session.node.opening.rematch(session.me, request)
    await _watch(session, seated["table"])
    return seated


async def watch(session: Session, request: requests.Watch) -> replies.SeatNumber:
    settings = session.node.settings
    if request.table not in session.watching and not settings.no_rate_limits:
        sessions = session.node.people.sessions(session.me["id"])
        live = {t for each in sessions for t, w in each.watching.items() if not w.channel.over}
        if len(live) >= settings.watches_per_user and request.table not in live:
            limit = settings.watches_per_user
            raise Refusal("rate_limited", f"the limit is {limit} watched tables; unwatch one first")
    return {"seat": await _watch(session, request.table, request.since)}


async def _watch(session: Session, table: str, since: int | None = None) -> int | None:
    return (await session.node.audiences.watch(session, table, since)).seat


async def unwatch(session: Session, request: requests.Unwatch) -> None:
    session.node.audiences.unwatch(session, request.table)


async def act(session: Session, request: Order) -> dict[str, Any]:
    """Ask the table, and let what the request caused reach the sender before the reply."""
    answer = await session.node.router.ask(session.me, request)
    seen: asyncio.Future[Refusal | None] = asyncio.get_running_loop().create_future()
    session.node.audiences.reach(session, request.table, answer["seq"], settle(seen))
    if refusal := await seen:
        raise Refusal(refusal.code, refusal.message)
    if not isinstance(request, requests.Move | requests.Undo):
        del answer["seq"]
    return answer


async def hint(session: Session, request: requests.Hint) -> dict[str, Any]:
    await session.node.quotas.hint(session.me["id"])
    return await act(session, request)


async def hand_over(session: Session, request: requests.HandOver) -> dict[str, Any]:
    node = session.node
    sight = await node.router.ask(session.me, Look(request.table))
    if sight["snapshot"]["public"].get("creator") == session.me["id"]:
        watchers = await node.audiences.present(request.table)
        if request.seat in watchers.seats:
            raise Refusal("forbidden", f"the player in seat {request.seat} is connected")
    return await act(session, request)
