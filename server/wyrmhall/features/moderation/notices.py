"""Tells users of their sanctions and role, on every node, and takes their acknowledgements."""

from dataclasses import dataclass

from sqlalchemy import Connection, update

from wyrmhall.cluster import Cluster
from wyrmhall.cluster.messages import Message
from wyrmhall.gateway.http.responses import integer
from wyrmhall.gateway.socket.online import OnlineUsers
from wyrmhall.gateway.socket.session import Session
from wyrmhall.store.store import Store
from wyrmhall.users.events import GuestCarried
from wyrmhall.users.moderation import describe_ban, read_news, sanctions
from wyrmhall_protocol.errors import Close
from wyrmhall_protocol.topics.moderation import Acknowledge, Moderated

TO_ACKNOWLEDGE = ("warning", "rename")


class UserModerated(Message):
    news: Moderated
    banned: bool = False


@dataclass(frozen=True, slots=True)
class Notices:
    store: Store
    cluster: Cluster
    online: OnlineUsers

    def tell(self, news: list[Moderated], *, banned: bool = False) -> None:
        for each in news:
            self.cluster.broadcast(UserModerated(each, banned))
        if banned:
            # Nodes of 0.1.0 understand only this.
            self.online.dismiss(banned=[each["user"]["id"] for each in news])

    async def tell_heir(self, event: GuestCarried) -> None:
        news = await self.store.read(lambda connection: read_news(connection, [event.heir]))
        self.tell([each for each in news if each["sanctions"]])

    def deliver(self, message: UserModerated) -> None:
        user = message.news["user"]["id"]
        # A `hello` that is under way then reads the user again.
        self.online.note_change(user)
        for session in self.online.sessions(user):
            session.send(message.news)
            if message.banned:
                session.dismiss(Close.BANNED, describe_ban(message.news))

    async def acknowledge(self, session: Session, request: Acknowledge) -> None:
        user = session.me["id"]
        read = update(sanctions).where(
            sanctions.c.user_id == user,
            sanctions.c.number == integer(request.sanction, "sanction"),
            sanctions.c.kind.in_(TO_ACKNOWLEDGE),
            sanctions.c.active,
        )

        def job(connection: Connection) -> list[Moderated]:
            changed = connection.execute(read.values(active=False)).rowcount
            return read_news(connection, [user]) if changed else []

        self.tell(await self.store.write(job))
