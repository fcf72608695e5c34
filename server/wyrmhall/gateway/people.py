"""The users who have a socket on this node, and what other nodes say of them."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from wyrmhall.background import now_ms
from wyrmhall.cluster.messages import (
    BansChanged,
    HallPush,
    Matched,
    MuteChanged,
    Revoked,
    UserChanged,
)
from wyrmhall.gateway.audiences import Audiences
from wyrmhall.gateway.door import Address, Door
from wyrmhall.tables.services import Services
from wyrmhall_protocol import pushes
from wyrmhall_protocol.errors import Close

if TYPE_CHECKING:
    from wyrmhall.gateway.session import Session


class People:
    def __init__(self, services: Services, audiences: Audiences, door: Door) -> None:
        self._services = services
        self._cluster = cluster = services.cluster
        self._audiences = audiences
        self._door = door
        self._sessions: dict[str, list[Session]] = {}
        self.on_left: Callable[[str], None] = lambda _: None
        self.on_bans: list[Callable[[Callable[[Address], bool]], None]] = []
        spawn = services.background.spawn
        cluster.subscribe(UserChanged, self._user_changed)
        cluster.subscribe(MuteChanged, self._mute_changed)
        cluster.subscribe(HallPush, self._push)
        cluster.subscribe(Revoked, self._revoked)
        cluster.subscribe(BansChanged, lambda _: spawn(self.load_bans()))
        cluster.on_rejoin.append(lambda: spawn(self.recheck()))

    def is_here(self, user: str) -> bool:
        return user in self._sessions

    def sessions(self, user: str | None = None) -> list["Session"]:
        """One user's sessions, or everyone's."""
        if user is not None:
            return list(self._sessions.get(user, ()))
        return [session for sessions in self._sessions.values() for session in sessions]

    def enter(self, session: "Session", user: str) -> None:
        if user not in self._sessions:
            self._cluster.set_online(user, True)
        self._sessions.setdefault(user, []).append(session)

    def leave(self, session: "Session") -> None:
        if session.user is None:
            return
        user = session.user["id"]
        self._sessions[user].remove(session)
        if not self._sessions[user]:
            del self._sessions[user]
            self._cluster.set_online(user, False)
            self.on_left(user)

    def seat(self, matched: Matched) -> None:
        for session in self.sessions(matched.user):
            session.send(pushes.Matched(type="matched", table=matched.table, seat=matched.seat))
            self._audiences.keep_watching(session, matched.table)

    def _user_changed(self, message: UserChanged) -> None:
        for session in self.sessions(message.user["id"]):
            session.user = message.user

    def _mute_changed(self, message: MuteChanged) -> None:
        for session in self.sessions(message.user):
            other = {message.other}
            session.muted = session.muted | other if message.muted else session.muted - other

    def _push(self, push: HallPush) -> None:
        for session in self.sessions(push.user):
            session.send(push.message)

    def _revoked(self, message: Revoked) -> None:
        for user in message.banned:
            for session in self.sessions(user):
                session.dismiss(Close.BANNED, "this user is banned")
        if tokens := set(message.tokens):
            for session in self.sessions():
                if session.token_hash in tokens:
                    session.dismiss(Close.REVOKED, "the token was revoked")

    async def load_bans(self) -> None:
        self._door.set_bans(banned := await self._services.store.access.banned_networks())
        for callback in self.on_bans if banned else ():
            callback(self._door.is_banned)

    async def recheck(self) -> None:
        """Catch any ban or revocation whose message was lost, and keep guests from expiring."""
        store, settings = self._services.store, self._services.settings
        await self.load_bans()
        hashes = {session.token_hash for session in self.sessions()}
        if hashes:
            self._revoked(Revoked(list(hashes - await store.access.valid_tokens(list(hashes)))))
            await store.users.touch(list(self._sessions), now_ms() - settings.guest_ms // 10)
