"""Requests about who the user is."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wyrmhall.background import now_ms
from wyrmhall.gateway.door import household
from wyrmhall.lobby.ids import hashed
from wyrmhall_protocol import replies, requests
from wyrmhall_protocol.errors import Refusal

if TYPE_CHECKING:
    from wyrmhall.gateway.session import Session


async def hello(session: Session, request: requests.Hello) -> replies.Welcome:
    if session.user is not None:
        raise Refusal("bad_request", "this socket has said hello already")
    node = session.node
    tables: list[str] = []
    muted: list[str] = []
    if (token := request.token) is None:
        guest = await node.accounts.new_guest(request, household(session.address))
        user, token = guest["user"], guest["token"]
    else:
        arrival = await node.accounts.arrival(token)
        user, tables, muted = arrival.account.user, arrival.tables, arrival.muted
        if arrival.account.seen_at < (stale := now_ms() - node.settings.guest_ms // 10):
            node.background.spawn(node.store.users.touch([user["id"]], stale))
    if not session.closed:
        session.user, session.token_hash = user, hashed(token)
        if muted:
            session.muted = frozenset(muted)
        node.people.enter(session, user["id"])
        await node.cluster.flush()
    return replies.Welcome(user=user, token=token, tables=tables, muted=muted, server=node.info)


async def rename(session: Session, request: requests.Rename) -> replies.Account:
    return {"user": await session.node.accounts.rename(session.me, request.name)}


async def register(session: Session, request: requests.Register) -> replies.Account:
    address = household(session.address)
    return {"user": await session.node.accounts.register(session.me, request, address)}


async def login(session: Session, request: requests.Login) -> replies.Credentials:
    return await session.node.accounts.login(request, household(session.address))


async def logout(session: Session, request: requests.Logout) -> None:
    await session.node.accounts.logout(session.me, session.token_hash, request.everywhere)


async def change_password(session: Session, request: requests.ChangePassword) -> None:
    await session.node.accounts.change_password(session.me, session.token_hash, request)


async def delete_account(session: Session, request: requests.DeleteAccount) -> None:
    await session.node.accounts.delete(session.me, request.password)


async def transfer_code(session: Session, request: requests.TransferCode) -> replies.Code:
    return await session.node.accounts.transfer_code(session.me)


async def redeem(session: Session, request: requests.Redeem) -> replies.Credentials:
    return await session.node.accounts.redeem(request.code, household(session.address))


async def bot_token(session: Session, request: requests.BotToken) -> replies.Credentials:
    return await session.node.accounts.bot_token(session.me, request.name)


async def revoke_bot(session: Session, request: requests.RevokeBot) -> None:
    await session.node.accounts.revoke_bot(session.me, request.name)


async def list_bots(session: Session, request: requests.ListBots) -> replies.Bots:
    bots = await session.node.store.users.bots_of(session.me["id"], with_token=True)
    return {"bots": [bot.user for bot in bots]}
