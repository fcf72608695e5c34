"""The users who have a socket on this node, and how to reach a user's sockets on any node."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from wyrmhall.cluster import Cluster
from wyrmhall.cluster.messages import Message
from wyrmhall.gateway.socket.session import Session
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.errors import Close


class UserPush(Message, tag="HallPush"):
    user: str | None
    message: dict[str, Any]


class UserChanged(Message):
    user: User


class Revoked(Message):
    """These token hashes, and every token of these banned users, are no longer valid."""

    tokens: Sequence[str] = ()
    banned: Sequence[str] = ()


class OnlineUsers:
    def __init__(self, cluster: Cluster) -> None:
        self._cluster = cluster
        self._sessions: dict[str, list[Session]] = {}
        self.on_offline: list[Callable[[str], None]] = []
        """Called with a user whose last socket on this node has closed."""
        cluster.subscribe(UserPush, self._deliver_push)
        cluster.subscribe(UserChanged, self._user_changed)
        cluster.subscribe(Revoked, self.dismiss_here)

    # On this node

    def enter(self, session: Session, user: User) -> None:
        session.user = user
        if user["id"] not in self._sessions:
            self._cluster.set_online(user["id"], True)
        self._sessions.setdefault(user["id"], []).append(session)

    def leave(self, session: Session) -> None:
        if session.user is None:
            return
        user = session.user["id"]
        self._sessions[user].remove(session)
        if not self._sessions[user]:
            del self._sessions[user]
            self._cluster.set_online(user, False)
            for callback in self.on_offline:
                callback(user)

    def is_here(self, user: str) -> bool:
        return user in self._sessions

    def sessions(self, user: str | None = None) -> list[Session]:
        """One user's sessions, or everyone's."""
        if user is not None:
            return list(self._sessions.get(user, ()))
        return [session for sessions in self._sessions.values() for session in sessions]

    def dismiss_here(self, revoked: Revoked) -> None:
        for user in revoked.banned:
            for session in self.sessions(user):
                session.dismiss(Close.BANNED, "this user is banned")
        if tokens := set(revoked.tokens):
            for session in self.sessions():
                if session.token_hash in tokens:
                    session.dismiss(Close.REVOKED, "the token was revoked")

    # On every node

    def push(self, user: str | None, message: Mapping[str, Any]) -> None:
        """Send a message to all of a user's sockets, or with no user to everyone's."""
        self._cluster.broadcast(UserPush(user, dict(message)))

    def update(self, user: User) -> None:
        """Give a user's sessions their new name, or the mark that they have registered."""
        self._cluster.broadcast(UserChanged(user))

    def dismiss(self, *, tokens: Sequence[str] = (), banned: Sequence[str] = ()) -> None:
        """Close the sockets that said hello with these token hashes, or as these users."""
        self._cluster.broadcast(Revoked(list(tokens), list(banned)))

    def _deliver_push(self, push: UserPush) -> None:
        for session in self.sessions(push.user):
            session.send(push.message)

    def _user_changed(self, message: UserChanged) -> None:
        for session in self.sessions(message.user["id"]):
            session.user = message.user
