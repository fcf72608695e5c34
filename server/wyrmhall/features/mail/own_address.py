"""A user's address: setting, confirming and removing it, and whether it gets the digest."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from sqlalchemy import Connection, select, update
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from wyrmhall.clock import Clock
from wyrmhall.features.mail.addresses import parse_address
from wyrmhall.features.mail.digests import Digests
from wyrmhall.features.mail.limits import MailLimits
from wyrmhall.features.mail.links import TOKEN_LENGTH, Links, token_in
from wyrmhall.features.mail.notices import Notices
from wyrmhall.features.mail.rows import addresses, forget_address, links
from wyrmhall.gateway.admission import limit_key
from wyrmhall.gateway.socket.online import OnlineUsers
from wyrmhall.gateway.socket.session import Session
from wyrmhall.ids import unguessable
from wyrmhall.store.backend import Job
from wyrmhall.store.store import Store
from wyrmhall.users.directory import Account, users
from wyrmhall.users.locks import lock_users
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics import mail
from wyrmhall_protocol.topics.mail import EmailChanged, MailLink, OwnEmail

CheckPassword = Callable[[Session, str], Awaitable[Account]]
"""Returns the session's account if this is its password, and otherwise refuses."""


@dataclass(frozen=True, slots=True)
class OwnAddress:
    clock: Clock
    store: Store
    online: OnlineUsers
    links: Links
    digests: Digests
    notices: Notices
    limits: MailLimits
    check_password: CheckPassword

    async def get(self, session: Session, request: mail.GetEmail) -> OwnEmail:
        user = session.me["id"]
        return await self.store.read(lambda connection: self._state(connection, user))

    async def set(self, session: Session, request: mail.SetEmail) -> OwnEmail:
        if (address := parse_address(request.address)) is None:
            raise Refusal("bad_request", "give one e-mail address, such as ada@example.org")
        account = await self.check_password(session, request.password)
        user, network = account.user["id"], limit_key(session.address)
        current = select(addresses.c.address).where(addresses.c.user_id == user)
        is_new = address != await self.store.fetch_value(current)
        send = is_new and await self.limits.ask_for_confirmation(network, user, address)

        def job(connection: Connection) -> None:
            others = links.c.purpose == "confirm", links.c.address != address
            self.links.void(connection, user, *others)
            if is_new:
                self.links.add(connection, "confirm", account, address, send)

        return await self._change(user, job)

    async def remove(self, session: Session, request: mail.RemoveEmail) -> OwnEmail:
        user = (await self.check_password(session, request.password)).user["id"]

        def job(connection: Connection) -> None:
            self.notices.tell_old_address(connection, user)
            forget_address(connection, user)

        return await self._change(user, job)

    async def confirm(self, session: Session, request: mail.ConfirmEmail) -> MailLink:
        """The link is kept, so that using it again is no error."""

        def job(connection: Connection) -> MailLink:
            link = self.links.lock(connection, request.token, "confirm")
            user = link.account.user
            if self._state(connection, user["id"]).get("address") != link.address:
                self.links.void(connection, user["id"], links.c.purpose == "reset")
                self.notices.tell_old_address(connection, user["id"])
                self._store_confirmed(connection, user["id"], link.address)
            return MailLink(user=user, address=link.address)

        confirmed = await self.store.write(job)
        self._tell(confirmed["user"]["id"])
        return confirmed

    def _store_confirmed(self, connection: Connection, user: str, address: str) -> None:
        new = {
            "address": address,
            "confirmed_at": self.clock.now(),
            "unsubscribe_token": unguessable(TOKEN_LENGTH),
        }
        first = {"user_id": user, "digest": True, "digest_sent_at": 0, "digest_covers": 0}
        row = self.store.insert(addresses).values(first | new)
        self.digests.look_now(connection, user)
        connection.execute(row.on_conflict_do_update(index_elements=["user_id"], set_=new))

    async def set_digest(self, session: Session, request: mail.SetDigest) -> OwnEmail:
        user = session.me["id"]
        change = update(addresses).where(addresses.c.user_id == user).values(digest=request.on)

        def job(connection: Connection) -> None:
            if request.on:
                self.digests.look_now(connection, user)
            if not connection.execute(change).rowcount and request.on:
                raise Refusal("forbidden", "the digest needs a confirmed e-mail address")

        return await self._change(user, job)

    async def unsubscribe(self, session: Session, request: mail.Unsubscribe) -> None:
        await self._unsubscribe(request.token)

    async def unsubscribe_by_post(self, request: Request) -> Response:
        await self._unsubscribe(request.query_params.get("token", ""))
        return PlainTextResponse("The digest is off.\n")

    async def _unsubscribe(self, pasted: str) -> None:
        """A token that has been retired is no error, since its address gets no digest either."""
        if len(token := token_in(pasted)) != TOKEN_LENGTH:
            raise Refusal("bad_request", "the link is incomplete")
        holder = select(addresses.c.user_id).where(addresses.c.unsubscribe_token == token)
        if (user := await self.store.fetch_value(holder)) is not None:
            own = addresses.c.user_id == user
            await self.store.execute(update(addresses).where(own).values(digest=False))
            self._tell(user)

    async def _change(self, user: str, job: Job[None]) -> OwnEmail:
        def locked(connection: Connection) -> OwnEmail:
            if not lock_users(connection, users.c.id == user):
                raise Refusal("forbidden", "the account has just been changed or deleted")
            job(connection)
            return self._state(connection, user)

        state = await self.store.write(locked)
        self._tell(user)
        return state

    def _state(self, connection: Connection, user: str) -> OwnEmail:
        row = connection.execute(select(addresses).where(addresses.c.user_id == user)).first()
        state = OwnEmail(address=row.address, digest=row.digest) if row else OwnEmail(digest=False)
        if pending := self.links.awaiting_confirmation(connection, user) - {state.get("address")}:
            state["pending"] = pending.pop()
        return state

    def _tell(self, user: str) -> None:
        self.online.push(user, EmailChanged(type="email_changed"))
