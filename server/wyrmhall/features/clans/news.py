"""Tells users of their clan: by a push to their sockets on any node, or in their inbox."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, select

from wyrmhall.cluster import Cluster
from wyrmhall.cluster.messages import Message
from wyrmhall.gateway.socket.online import OnlineUsers
from wyrmhall.gateway.viewers.viewer import Broadcast
from wyrmhall.ids import unguessable
from wyrmhall.store.after_commit import after_commit
from wyrmhall.users.clans import members
from wyrmhall.users.inbox import Inbox, NewItem
from wyrmhall_protocol.topics.clans import ClanChanged


class ClanPush(Message):
    users: list[str]
    message: dict[str, Any]
    author: str | None = None
    """Those who have muted or blocked this user are left out."""


@dataclass(frozen=True, slots=True)
class News:
    cluster: Cluster
    online: OnlineUsers
    inbox: Inbox

    def to_members(
        self,
        connection: Connection,
        clan: str,
        message: Mapping[str, Any],
        *,
        author: str | None = None,
        also: Collection[str] = (),
    ) -> None:
        """Push after the commit. The members are read now, so nobody who has gone hears it."""
        ids = connection.scalars(select(members.c.user_id).where(members.c.clan == clan))
        push = ClanPush(sorted({*ids, *also}), dict(message), author)
        after_commit(connection, lambda: self.cluster.send_to_users(push.users, push))

    def changed(self, connection: Connection, clan: str, *also: str) -> None:
        # The push has no state, because two nodes' pushes could arrive in the wrong order.
        self.to_members(connection, clan, ClanChanged(type="clan_changed", clan=clan), also=also)

    def write(self, connection: Connection, user: str, clan: str | None, words: str) -> None:
        item = NewItem(id=f"clan:{unguessable()}", kind="clan_news", words=words, clan=clan)
        self.inbox.add(connection, user, item)

    def deliver(self, push: ClanPush) -> None:
        message = Broadcast(push.message)
        for user in push.users:
            for session in self.online.sessions(user):
                if push.author is None or (not session.behind and push.author not in session.muted):
                    session.write(message.framed(session.frame))
