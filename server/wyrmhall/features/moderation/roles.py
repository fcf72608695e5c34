"""Names and removes moderators. Only the operator's routes lead here."""

from dataclasses import dataclass

from sqlalchemy import Connection, Executable, delete, select

from wyrmhall.features.moderation.log import ModerationLog
from wyrmhall.features.moderation.notices import Notices
from wyrmhall.features.moderation.order import Order
from wyrmhall.store.store import Store
from wyrmhall.users.directory import UserDirectory, public_user, users
from wyrmhall.users.locks import lock_users
from wyrmhall.users.moderation import moderators, read_news
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.moderation import Acted, Moderated


@dataclass(frozen=True, slots=True)
class Roles:
    store: Store
    users: UserDirectory
    log: ModerationLog
    notices: Notices

    async def add(self, order: Order) -> Acted:
        user = await order.find_user(self.users)
        if "registered" not in user or "bot_account" in user:
            raise Refusal("forbidden", "only a registered person can be a moderator")
        row = self.store.insert(moderators).values(user_id=user["id"]).on_conflict_do_nothing()
        return await self._change(order, user, row.returning(moderators))

    async def remove(self, order: Order) -> Acted:
        user = await order.find_user(self.users)
        row = delete(moderators).where(moderators.c.user_id == user["id"])
        return await self._change(order, user, row.returning(moderators))

    async def _change(self, order: Order, user: User, statement: Executable) -> Acted:
        def job(connection: Connection) -> list[Moderated]:
            exists = lock_users(connection, users.c.id == user["id"])
            if exists and connection.execute(statement).all():
                self.log.add(connection, order, user["id"])
            return read_news(connection, [user["id"]])

        self.notices.tell(await self.store.write(job))
        return {"user": user}

    async def everyone(self) -> list[User]:
        ids = await self.store.fetch_column(select(moderators.c.user_id))
        rows = await self.store.fetch_rows(select(users).where(users.c.id.in_(ids)))
        return sorted(map(public_user, rows), key=lambda user: user["name"])
