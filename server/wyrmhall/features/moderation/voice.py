"""Keeps a muted user from talking, in chat or through a new name."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from sqlalchemy import select

from wyrmhall.clock import Clock
from wyrmhall.gateway.socket.session import Session
from wyrmhall.store.store import Store
from wyrmhall.users.directory import users
from wyrmhall.users.moderation import APPLIES, sanctions
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.sanctions import describe
from wyrmhall_protocol.topics.accounts import BotToken, Register, Rename
from wyrmhall_protocol.topics.moderation import Sanction

NAMING_REQUESTS = (Rename, Register, BotToken)


@dataclass(frozen=True, slots=True)
class Voice:
    store: Store
    clock: Clock

    async def require(self, user: str) -> None:
        in_force = (sanctions.c.kind == "mute", sanctions.c.ends_at > self.clock.now())
        query = select(sanctions).join_from(users, sanctions, APPLIES)
        mutes = await self.store.fetch_rows(query.where(users.c.id == user, *in_force))
        if row := max(mutes, key=lambda mute: mute.ends_at, default=None):
            mute = Sanction(id=str(row.number), kind="mute", time=row.created_at, until=row.ends_at)
            if row.reason:
                mute["reason"] = row.reason
            raise Refusal("forbidden", describe(mute))

    @asynccontextmanager
    async def guard_name(
        self, session: Session, request: Rename | Register | BotToken
    ) -> AsyncIterator[None]:
        """A muted user may still register their present name, and replace a bot's token."""
        user = session.me["id"]
        whose = users.c.owner if isinstance(request, BotToken) else users.c.id
        present = await self.store.fetch_column(select(users.c.name).where(whose == user))
        if request.name not in present:
            await self.require(user)
        yield
