"""Resetting a forgotten password by a link to the confirmed address."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from msgspec import Struct
from sqlalchemy import Connection, select

from wyrmhall.features.mail.addresses import parse_address
from wyrmhall.features.mail.limits import MailLimits
from wyrmhall.features.mail.links import Links
from wyrmhall.features.mail.rows import addresses
from wyrmhall.gateway.admission import limit_key
from wyrmhall.gateway.socket.session import Session
from wyrmhall.store.backend import Job
from wyrmhall.store.events import Events
from wyrmhall.store.scheduler import Effect
from wyrmhall.store.store import Store
from wyrmhall.users.directory import Account, UserDirectory, users
from wyrmhall.users.locks import lock_users
from wyrmhall_protocol.topics import mail
from wyrmhall_protocol.topics.accounts import Credentials
from wyrmhall_protocol.topics.mail import MailLink

ACCOUNTS_OF_ADDRESS = 5
"""A household may share an address. Asking by it reaches so many, the last confirmed first."""

Recover = Callable[[Session, Account, str, Job[None]], Awaitable[Credentials]]
"""Sets an account's password and signs it in. The job runs first, in the same transaction."""


class ResetAsked(Struct):
    """A stored event. Nobody is looked up before the answer, so its timing tells nothing."""

    name_or_address: str


@dataclass(frozen=True, slots=True)
class Resets:
    store: Store
    events: Events
    users: UserDirectory
    links: Links
    limits: MailLimits
    recover: Recover

    async def ask(self, session: Session, request: mail.ForgotPassword) -> None:
        await self.limits.ask_for_reset(limit_key(session.address))
        asked = ResetAsked(request.name_or_address)
        await self.store.write(lambda connection: self.events.emit(connection, asked))

    async def send_links(self, asked: ResetAsked) -> Effect:
        allowed = [
            user
            for user, by_name in (await self._meant(asked.name_or_address)).items()
            if await self.limits.may_send_reset(user, by_name=by_name)
        ]
        query = select(users, addresses.c.address).where(users.c.id.in_(allowed))
        query = query.join_from(users, addresses, addresses.c.user_id == users.c.id)

        def effect(connection: Connection) -> None:
            lock_users(connection, users.c.id.in_(allowed))
            for row in connection.execute(query).all():
                self.links.add(connection, "reset", Account.of(row), row.address, send=True)

        return effect if allowed else None

    async def _meant(self, typed: str) -> dict[str, bool]:
        """Each user, and whether by their name. A name may look like an address."""
        holders = select(addresses.c.user_id)
        meant: dict[str, bool] = {}
        if account := await self.users.by_sign_in_name(typed):
            named = holders.where(addresses.c.user_id == account.user["id"])
            meant |= dict.fromkeys(await self.store.fetch_column(named), True)
        if address := parse_address(typed):
            sharing = holders.where(addresses.c.address == address)
            newest = sharing.order_by(addresses.c.confirmed_at.desc()).limit(ACCOUNTS_OF_ADDRESS)
            meant |= dict.fromkeys(await self.store.fetch_column(newest), False)
        return meant

    async def check_link(self, session: Session, request: mail.CheckMailLink) -> MailLink:
        link = await self.store.read(lambda connection: self.links.find(connection, request.token))
        return MailLink(user=link.account.user, address=link.address)

    async def reset(self, session: Session, request: mail.ResetPassword) -> Credentials:
        link = await self.store.read(lambda c: self.links.find(c, request.token, "reset"))

        def use_up(connection: Connection) -> None:
            self.links.lock(connection, request.token, "reset")
            self.links.void(connection, link.account.user["id"])

        return await self.recover(session, link.account, request.password, use_up)
