"""Names, passwords, tokens and bot accounts."""

from contextlib import suppress
from typing import cast

from wyrmhall_client import errors
from wyrmhall_client.address import Address
from wyrmhall_client.link import Link, Message, exchange
from wyrmhall_protocol import requests as rq
from wyrmhall_protocol.codecs import MSGPACK
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.replies import Code, Credentials
from wyrmhall_protocol.topics.accounts import Carried, CarryOver


async def login(address: str | Address, name: str, password: str) -> Credentials:
    """Get a new token for a registered user, to pass to `connect`."""
    return await ask_for_credentials(address, rq.Login(1, name, password))


async def redeem(address: str | Address, code: str) -> Credentials:
    """Exchange a one-time code from `Account.transfer_code` for a token."""
    return await ask_for_credentials(address, rq.Redeem(1, code))


async def ask_for_credentials(address: str | Address, request: rq.Request) -> Credentials:
    reply = await ask_once(address, request)
    return {"user": reply["user"], "token": reply["token"]}


async def ask_once(address: str | Address, request: rq.Request) -> Message:
    """One request on a socket of its own, without `hello`."""
    socket, reply, _ = await exchange(Address.parse(address), MSGPACK, request)
    await socket.close()
    return reply


class Account:
    """The connected user's account, as `Client.account`."""

    def __init__(self, link: Link) -> None:
        self._link = link

    async def rename(self, name: str) -> User:
        return await self._become(rq.Rename(0, name))

    async def register(self, name: str, password: str) -> User:
        return await self._become(rq.Register(0, name, password))

    async def change_password(self, password: str, new_password: str) -> None:
        await self._link.request(rq.ChangePassword(0, password, new_password))

    async def transfer_code(self) -> Code:
        return cast(Code, await self._link.request(rq.TransferCode(0)))

    async def carry_over(self, token: str) -> Carried:
        """Take over the tables and history of the guest with this token, who then ends."""
        carried = cast(Carried, await self._link.request(CarryOver(0, token)))
        own = self._link.welcome["tables"]
        own += [table for table in carried["tables"] if table not in own]
        return carried

    async def logout(self, *, everywhere: bool = False) -> None:
        """Revoke this token, or all of the user's. That ends this client."""
        await self._leave(rq.Logout(0, everywhere))

    async def delete(self, password: str | None = None) -> None:
        """Resign every table and delete the account with its bots. That ends this client."""
        await self._leave(rq.DeleteAccount(0, password))

    async def bot_token(self, name: str) -> Credentials:
        """Make a bot account, or replace the token of one of yours."""
        return cast(Credentials, await self._link.request(rq.BotToken(0, name)))

    async def revoke_bot(self, name: str) -> None:
        await self._link.request(rq.RevokeBot(0, name))

    async def bots(self) -> list[User]:
        return cast(list[User], (await self._link.request(rq.ListBots(0)))["bots"])

    async def _become(self, request: rq.Request) -> User:
        user: User = (await self._link.request(request))["user"]
        self._link.welcome["user"] = user
        return user

    async def _leave(self, request: rq.Request) -> None:
        if self._link.error is not None:
            raise self._link.error
        # Revoking the token closes the socket, which may happen before the `ok` arrives.
        with suppress(errors.Revoked):
            await self._link.request(request)
