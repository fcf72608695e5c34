"""Guests, registered users and bot accounts."""

import hmac
import secrets
from typing import Literal

from wyrmhall.background import now_ms
from wyrmhall.cluster.messages import Revoked, UserChanged
from wyrmhall.lobby.ids import hashed, new_token, unguessable
from wyrmhall.lobby.passwords import Passwords
from wyrmhall.lobby.quotas import Quotas
from wyrmhall.lobby.text import clean_name, name_key
from wyrmhall.store.access import Arrival
from wyrmhall.store.users import Account
from wyrmhall.tables.router import Router
from wyrmhall.tables.services import Services
from wyrmhall_protocol import requests
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.replies import Code, Credentials

CODE_MS = 600_000
MAX_BOTS = 16


class Accounts:
    def __init__(self, services: Services, router: Router, quotas: Quotas) -> None:
        self._settings = services.settings
        self._users, self._access = services.store.users, services.store.access
        self._listings = services.store.listings
        self._cluster = services.cluster
        self._router = router
        self._quotas = quotas
        self.passwords = Passwords()

    async def new_guest(self, request: requests.Hello, address: str) -> Credentials:
        name = None if request.name is None else clean_name(request.name)
        if required := self._settings.pass_code:
            if request.pass_code is not None:
                await self._quotas.guess(address)
            if not hmac.compare_digest((request.pass_code or "").encode(), required.encode()):
                raise Refusal("forbidden", "this hall is invite-only, and needs its `pass_code`")
        await self._quotas.new_guest(address)
        user_id, token = secrets.token_hex(8), new_token()
        user = User(id=user_id, name=name or f"Guest {user_id[:4]}")
        await self._users.add_guest(user, name_key(name or ""), hashed(token))
        return Credentials(user=user, token=token)

    async def arrival(self, token: str) -> Arrival:
        arrival = await self._access.arrival(hashed(token))
        if arrival is None:
            raise Refusal("unauthorized", "the token is unknown, revoked or expired")
        _require_unbanned(arrival.account)
        return arrival

    async def find(self, id_or_name: str) -> Account:
        account = await self._users.by_id(id_or_name)
        account = account or await self._users.by_name(name_key(id_or_name))
        if account is None:
            raise Refusal("not_found", f"there is no user {id_or_name!r}")
        return account

    async def rename(self, user: User, name: str) -> User:
        if "registered" in user:
            raise Refusal("forbidden", "a registered name cannot be changed")
        name = clean_name(name)
        await self._users.rename(user["id"], name, name_key(name))
        return self._announce(User(id=user["id"], name=name))

    async def register(self, user: User, request: requests.Register, address: str) -> User:
        if "registered" in user:
            raise Refusal("forbidden", "you are registered already")
        name = clean_name(request.name)
        await self._quotas.guess(address)
        password_hash = await self.passwords.hash(request.password)
        for guest in await self._users.register(user["id"], name, name_key(name), password_hash):
            self._announce(guest)
        return self._announce(User(id=user["id"], name=name, registered=True))

    async def login(self, request: requests.Login, address: str) -> Credentials:
        await self._quotas.guess(address)
        account, token = await self._users.by_name(name_key(request.name)), new_token()
        if account is not None and await self._knows_password(account, request.password, "login"):
            _require_unbanned(account)
            if await self._access.add_token(
                account.user["id"], hashed(token), account.password_hash
            ):
                return Credentials(user=account.user, token=token)
        raise Refusal("unauthorized", "the name or the password is wrong")

    async def logout(self, user: User, token_hash: str, everywhere: bool) -> None:
        if everywhere:
            await self._revoke_all(user["id"])
        else:
            await self._access.revoke(token_hash)
            self._cluster.broadcast(Revoked([token_hash]))

    async def change_password(
        self, user: User, token_hash: str, request: requests.ChangePassword
    ) -> None:
        account = await self.find(user["id"])
        if account.password_hash is None:
            raise Refusal("forbidden", "only a registered person has a password")
        await self._require_password(account, request.password)
        password_hash = await self.passwords.hash(request.new_password)
        await self._revoke_all(user["id"], keep=token_hash, password_hash=password_hash)

    async def reset_password(self, account: Account) -> str:
        if account.password_hash is None:
            raise Refusal("forbidden", "only a registered person has a password")
        password = unguessable(16)
        await self._revoke_all(
            account.user["id"], password_hash=await self.passwords.hash(password)
        )
        return password

    async def delete(self, user: User, password: str | None) -> None:
        account = await self.find(user["id"])
        _require_person(account.user)
        if account.password_hash is not None:
            await self._require_password(account, password or "")
        everyone = [each.user for each in await self._users.bots_of(user["id"])] + [account.user]
        for each in everyone:
            for table in await self._listings.active(each["id"]):
                await self._resign(each, table)
        self._cluster.broadcast(
            Revoked(await self._users.delete([each["id"] for each in everyone]))
        )

    async def _resign(self, user: User, table: str) -> None:
        try:
            await self._router.ask(user, requests.Resign(0, table))
        except Refusal as refusal:
            # An organiser has no seat to give up once the game has started.
            if refusal.code != "not_seated":
                raise

    async def transfer_code(self, user: User) -> Code:
        _require_person(user)
        code = unguessable(12)
        await self._access.set_code(user["id"], hashed(code), now_ms() + CODE_MS)
        return Code(code=f"{code[:4]}-{code[4:8]}-{code[8:]}".upper(), expires_ms=CODE_MS)

    async def redeem(self, code: str, address: str) -> Credentials:
        await self._quotas.guess(address)
        typed = "".join(filter(str.isalnum, code)).lower().translate(str.maketrans("018", "oib"))
        token = new_token()
        user = await self._access.redeem(hashed(typed), hashed(token))
        if user is None:
            raise Refusal("unauthorized", "the code is wrong, used or expired")
        return Credentials(user=(await self.find(user)).user, token=token)

    async def bot_token(self, owner: User, name: str) -> Credentials:
        if "registered" not in owner or "bot_account" in owner:
            raise Refusal("forbidden", "only a registered person can have bot accounts")
        name = clean_name(name)
        bots = await self._users.bots_of(owner["id"])
        bot = _named(bots, name)
        if bot is not None:
            await self._revoke_all(bot["id"])
        elif len(bots) >= MAX_BOTS:
            raise Refusal("rate_limited", f"the limit is {MAX_BOTS} bot accounts")
        else:
            bot = User(id=secrets.token_hex(8), name=name, registered=True, bot_account=True)
            for guest in await self._users.add_bot(bot, name_key(name), owner["id"]):
                self._announce(guest)
        token = new_token()
        await self._access.add_token(bot["id"], hashed(token), None)
        return Credentials(user=bot, token=token)

    async def revoke_bot(self, owner: User, name: str) -> None:
        bot = _named(await self._users.bots_of(owner["id"]), name)
        if bot is None:
            raise Refusal("not_found", f"you have no bot account named {name!r}")
        await self._revoke_all(bot["id"])

    async def ban(self, account: Account, banned: bool) -> None:
        """A person's bots share their ban."""
        bots = await self._users.bots_of(account.user["id"])
        ids = [each.user["id"] for each in (account, *bots)]
        await self._users.set_banned(ids, banned)
        if banned:
            self._cluster.broadcast(Revoked(banned=ids))

    async def _knows_password(
        self, account: Account, password: str, purpose: Literal["login", "change"]
    ) -> bool:
        """The purposes are counted apart, so that a stranger's tries block no change."""
        if account.password_hash is None:
            return False
        await self._quotas.guess(f"{purpose}:{account.user['id']}")
        return await self.passwords.matches(account.password_hash, password)

    async def _require_password(self, account: Account, password: str) -> None:
        if not await self._knows_password(account, password, "change"):
            raise Refusal("forbidden", "the password is wrong")

    async def _revoke_all(
        self, user: str, keep: str = "", password_hash: str | None = None
    ) -> None:
        revoked = await self._access.revoke_all(user, keep=keep, password_hash=password_hash)
        self._cluster.broadcast(Revoked(revoked))

    def _announce(self, user: User) -> User:
        self._cluster.broadcast(UserChanged(user))
        return user


def _named(bots: list[Account], name: str) -> User | None:
    return next((bot.user for bot in bots if name_key(bot.user["name"]) == name_key(name)), None)


def _require_unbanned(account: Account) -> None:
    if account.banned:
        raise Refusal("forbidden", "this user is banned")


def _require_person(user: User) -> None:
    if "bot_account" in user:
        raise Refusal("forbidden", "a bot account is managed by its owner")
