"""Changing an account: its name, registering it, its password, and deleting it."""

from collections.abc import Callable
from dataclasses import dataclass

from sqlalchemy import Connection
from starlette.requests import Request
from starlette.responses import Response

from wyrmhall.cluster.guesses import Guesses
from wyrmhall.features.accounts.passwords import Passwords
from wyrmhall.features.accounts.rules import require_password, require_person
from wyrmhall.features.accounts.tokens import Tokens
from wyrmhall.features.accounts.user_rows import OnDelete, UserRows
from wyrmhall.gateway.admission import limit_key
from wyrmhall.gateway.http.admin import read_action
from wyrmhall.gateway.http.responses import json_response
from wyrmhall.gateway.socket.online import OnlineUsers
from wyrmhall.gateway.socket.session import Session
from wyrmhall.ids import unguessable
from wyrmhall.store.backend import Job
from wyrmhall.tables.listings import Listings
from wyrmhall.tables.router import Router
from wyrmhall.users.directory import Account, UserDirectory
from wyrmhall.users.names import clean_name
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics import accounts
from wyrmhall_protocol.topics.accounts import Credentials
from wyrmhall_protocol.topics.play import Resign

OnReset = Callable[[Connection, str], None]
"""Runs as the operator resets a user's password, to close any way back in that a thief has left."""


@dataclass(frozen=True, slots=True)
class AccountManagement:
    online: OnlineUsers
    router: Router
    listings: Listings
    users: UserDirectory
    rows: UserRows
    tokens: Tokens
    passwords: Passwords
    guesses: Guesses
    on_delete: OnDelete
    on_reset: OnReset
    hall_name: str

    async def rename(self, session: Session, request: accounts.Rename) -> accounts.Account:
        if "registered" in session.me:
            raise Refusal("forbidden", "a registered name cannot be changed")
        if request.name == session.me["name"]:
            # It may be a name that cannot be chosen, such as a guest's default one.
            return {"user": session.me}
        user = User(id=session.me["id"], name=clean_name(request.name, self.hall_name))
        await self.rows.rename(user)
        self.online.update(user, asker=session)
        return {"user": user}

    async def register(self, session: Session, request: accounts.Register) -> accounts.Account:
        if "registered" in session.me:
            raise Refusal("forbidden", "you are registered already")
        user = User(
            id=session.me["id"], name=clean_name(request.name, self.hall_name), registered=True
        )
        async with self.guesses.registration(limit_key(session.address), user["id"]):
            hashes = await self.passwords.hash(request.password, user["name"])
            namesakes = await self.rows.register(user, *hashes)
        for namesake in namesakes:
            self.online.update(namesake)
        self.online.update(user, asker=session)
        return {"user": user}

    async def change_password(self, session: Session, request: accounts.ChangePassword) -> None:
        account = await self.check_password(session, request.password)
        hashes = await self.passwords.hash(request.new_password, account.user["name"])
        await self.tokens.set_password(
            account.user["id"],
            *hashes,
            checked_hash=account.password_hash,
            keep=session.token_hash,
        )

    async def check_password(self, session: Session, password: str) -> Account:
        account = await self.users.find(session.me["id"])
        require_password(account)
        await self._confirm(session, account, password)
        return account

    async def recover(
        self, session: Session, account: Account, password: str, first: Job[None]
    ) -> Credentials:
        """Set a password without the old one, and sign in. `first` proves the right to do so."""
        user = account.user
        async with self.guesses.registration(limit_key(session.address), user["id"]):
            hashes = await self.passwords.hash(password, user["name"])
            await self.tokens.set_password(user["id"], *hashes, first=first)
        if (token := await self.tokens.issue(user["id"], hashes.password_hash)) is None:
            raise Refusal("forbidden", "the account has just been changed or deleted")
        return Credentials(user=user, token=token)

    async def reset_password(self, request: Request) -> Response:
        account = await self.users.find_beyond_doubt((await read_action(request)).target)
        require_password(account)
        user, password = account.user["id"], unguessable(16)
        hashes = await self.passwords.hash(password)
        await self.tokens.set_password(user, *hashes, first=lambda c: self.on_reset(c, user))
        return json_response({"user": account.user, "password": password})

    async def delete(self, session: Session, request: accounts.DeleteAccount) -> None:
        account = await self.users.find(session.me["id"])
        require_person(account.user)
        # This node may have missed the news of the ban, and left the socket open.
        if account.banned:
            raise Refusal("forbidden", "only the operator can delete a banned account")
        if account.password_hash is not None:
            await self._confirm(session, account, request.password or "")
        await self._delete(account)

    async def delete_banned(self, request: Request) -> Response:
        """A deletion frees the name and removes the reports, so the operator decides when."""
        account = await self.users.find_beyond_doubt((await read_action(request)).target)
        require_person(account.user)
        if not account.banned:
            name = account.user["name"]
            raise Refusal("forbidden", f"{name} is not banned, and can delete their own account")
        await self._delete(account)
        return json_response({"user": account.user})

    async def _delete(self, account: Account) -> None:
        leaving = [each.user for each in (*await self.users.bots_of(account.user["id"]), account)]
        for user in leaving:
            for table in await self.listings.unfinished(user["id"]):
                await self._resign(user, table)
        self.online.dismiss(tokens=await self.rows.delete(account.user["id"], self.on_delete))

    async def _confirm(self, session: Session, account: Account, password: str) -> None:
        async with self.guesses.own_password(limit_key(session.address), account.user["id"]):
            if not await self.passwords.check(account, password):
                raise Refusal("forbidden", "the password is wrong")

    async def _resign(self, user: User, table: str) -> None:
        try:
            await self.router.ask(user, Resign(0, table))
        except Refusal as refusal:
            # A host who does not play has no seat to give up once the game has started.
            if refusal.code != "not_seated":
                raise
