"""Requests about the hall: chat, the queue, presence and feeds."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wyrmhall.background import now_ms
from wyrmhall.cluster.messages import MuteChanged, TablePush
from wyrmhall.gateway.feeds import LOBBY
from wyrmhall.lobby.opening import find_game
from wyrmhall.lobby.text import clean_line
from wyrmhall_protocol import pushes, replies, requests
from wyrmhall_protocol.errors import Refusal

if TYPE_CHECKING:
    from wyrmhall.gateway.session import Session

MAX_MUTED = 256


async def chat(session: Session, request: requests.Chat) -> None:
    node, text = session.node, clean_line(request.text, "text")
    await node.quotas.chat(session.me["id"])
    watcher = session.watching.get(request.table)
    if watcher is None:
        raise Refusal("forbidden", "watch a table before you chat at it")
    if not node.cluster.sure():
        raise Refusal("unavailable", "this node cannot reach the others; try again")
    playing = watcher.seat is not None
    said = pushes.Said(
        type="chat",
        table=request.table,
        room="players" if playing else "spectators",
        user=session.me,
        text=text,
        time=now_ms(),
    )
    node.cluster.broadcast(TablePush(request.table, playing, dict(said)))


async def mute(session: Session, request: requests.Mute) -> None:
    user = session.me["id"]
    await session.node.store.users.mute(user, request.user, request.muted, MAX_MUTED)
    session.node.cluster.broadcast(MuteChanged(user, request.user, request.muted))


async def queue(session: Session, request: requests.Queue) -> None:
    await session.node.matchmaking.queue(session.me, request)


async def unqueue(session: Session, request: requests.Unqueue) -> replies.Unqueued:
    place = await session.node.matchmaking.unqueue(session.me["id"])
    return {} if place is None else {"table": place.table}


async def online(session: Session, request: requests.Online) -> replies.Online:
    return {"online": await session.node.cluster.online(list(dict.fromkeys(request.users)))}


async def lobby(session: Session, request: requests.Lobby) -> None:
    await _follow(session, LOBBY, request.follow)


async def tv(session: Session, request: requests.Tv) -> None:
    await _follow(session, find_game(request.game).id, request.follow)


async def _follow(session: Session, topic: str | None, follow: bool) -> None:
    if follow:
        await session.node.feeds.follow(session, topic)
    else:
        session.node.feeds.unfollow(session, topic)
