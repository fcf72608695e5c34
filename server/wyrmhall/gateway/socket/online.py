"""The users who have a socket on this node, and how to reach a user's sockets on any node."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from wyrmhall.background import SLICE
from wyrmhall.cluster import Cluster
from wyrmhall.cluster.messages import Message
from wyrmhall.gateway.socket.session import Session
from wyrmhall.gateway.viewers.viewer import Broadcast
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.topics.accounts import OwnUser

_CHANGES_KEPT = 10_000


class UserPush(Message, tag="HallPush"):
    user: str | None
    message: dict[str, Any]


class UserChanged(Message):
    user: User


class Revoked(Message):
    """These token hashes, and every token of these banned users, are no longer valid."""

    tokens: Sequence[str] = ()
    banned: Sequence[str] = ()


def become(session: Session, user: User) -> None:
    """Change what a session knows of its user, and tell its client."""
    session.user = user
    session.send(OwnUser(type="user", user=user))


class OnlineUsers:
    def __init__(self, cluster: Cluster) -> None:
        self._cluster = cluster
        self._sessions: dict[str, list[Session]] = {}
        self._by_token: dict[str, str] = {}
        """The user of each token hash that has a session here."""
        self.changes = 0
        """Counts the news of users and tokens, so that one can tell what came during a read."""
        self._changed_at: OrderedDict[str, int] = OrderedDict()
        self._forgotten_until = 0
        self.unsettled: set[str] = set()
        """This node's users of whom there was news, until they are compared with the store."""
        self.on_offline: list[Callable[[str], None]] = []
        """Called with a user whose last socket on this node has closed."""
        cluster.subscribe(UserPush, self._deliver_push)
        cluster.subscribe(UserChanged, self._user_changed)
        cluster.subscribe(Revoked, self._revoked)

    # On this node

    def enter(self, session: Session, user: User) -> None:
        session.user = user
        self._by_token[session.token_hash] = user["id"]
        if user["id"] not in self._sessions:
            self._cluster.set_online(user["id"], True)
        self._sessions.setdefault(user["id"], []).append(session)

    def leave(self, session: Session) -> None:
        if session.user is None:
            return
        user = session.user["id"]
        self._sessions[user].remove(session)
        if all(other.token_hash != session.token_hash for other in self._sessions[user]):
            del self._by_token[session.token_hash]
        if not self._sessions[user]:
            del self._sessions[user]
            self._cluster.set_online(user, False)
            for callback in self.on_offline:
                callback(user)

    def is_here(self, user: str) -> bool:
        return user in self._sessions

    def users(self) -> list[str]:
        return list(self._sessions)

    def sessions(self, user: str) -> list[Session]:
        return list(self._sessions.get(user, ()))

    def note_change(self, subject: str) -> None:
        """Record that there is news of a user's id or a token's hash."""
        self.changes += 1
        self._changed_at[subject] = self.changes
        self._changed_at.move_to_end(subject)
        if len(self._changed_at) > _CHANGES_KEPT:
            _, self._forgotten_until = self._changed_at.popitem(last=False)
        if subject in self._sessions:
            self.unsettled.add(subject)

    def changed_since(self, changes: int, *subjects: str) -> bool:
        """Whether there may have been news of any of them since `changes` had this value."""
        return any(self._changed_at.get(each, self._forgotten_until) > changes for each in subjects)

    # On every node

    def push(self, user: str | None, message: Mapping[str, Any]) -> None:
        """Send a message to all of a user's sockets, or with no user to everyone's."""
        if user is None:
            self._cluster.broadcast(UserPush(None, dict(message)))
        else:
            self._cluster.send_to_users([user], UserPush(user, dict(message)))

    def update(self, user: User, asker: Session | None = None) -> None:
        """Give a user's sessions their new name, or the mark that they have registered.

        Their clients are told, except the `asker`'s, which has it in its reply.
        """
        if asker is not None:
            asker.user = user
        self._cluster.broadcast(UserChanged(user))

    def dismiss(self, *, tokens: Sequence[str] = (), banned: Sequence[str] = ()) -> None:
        """Close the sockets that said hello with these token hashes, or as these users."""
        if tokens or banned:
            self._cluster.broadcast(Revoked(list(tokens), list(banned)))

    def _deliver_push(self, push: UserPush) -> None:
        users = self.users() if push.user is None else [push.user]
        self._push_to_slice(Broadcast(push.message), iter(users))

    def _push_to_slice(self, push: Broadcast, users: Iterator[str]) -> None:
        some = list(islice(users, SLICE))
        for user in some:
            for session in self.sessions(user):
                session.write(push.framed(session.frame))
        if len(some) == SLICE:
            asyncio.get_running_loop().call_soon(self._push_to_slice, push, users)

    def _user_changed(self, message: UserChanged) -> None:
        self.note_change(message.user["id"])
        for session in self.sessions(message.user["id"]):
            # Registering is final, so news of a guest's name that comes after it is out of date.
            outdated = "registered" in session.me and "registered" not in message.user
            if not outdated and session.user != message.user:
                become(session, message.user)

    def _revoked(self, message: Revoked) -> None:
        for user in message.banned:
            self.note_change(user)
            for session in self.sessions(user):
                session.dismiss_banned()
        for token in message.tokens:
            self.note_change(token)
            for session in self.sessions(self._by_token.get(token, "")):
                if session.token_hash == token:
                    session.dismiss_revoked()
