"""Compares this node's sessions with the store, since news of a change can be lost or overtaken."""

from collections.abc import Sequence
from dataclasses import dataclass

from wyrmhall.cluster.messages import Message
from wyrmhall.features.accounts.guests import Guests
from wyrmhall.features.accounts.holders import Holders
from wyrmhall.gateway.socket.online import OnlineUsers, become
from wyrmhall.store.store import chunks


class RowsChanged(Message):
    """These users' sessions are to be compared with the store at the next tick."""

    users: Sequence[str]


@dataclass(frozen=True, slots=True)
class Recheck:
    """It reads a few hundred users at a time, and the event loop runs between the reads."""

    online: OnlineUsers
    holders: Holders
    guests: Guests

    def note(self, message: RowsChanged) -> None:
        for user in message.users:
            self.online.note_change(user)

    async def everyone(self) -> None:
        await self._check(self.online.users())

    async def changed(self) -> None:
        """Two nodes' news of a user can arrive in either order, so the store has the last word."""
        users, self.online.unsettled = self.online.unsettled, set()
        await self._check(list(users))

    async def _check(self, users: list[str]) -> None:
        for some in chunks(users):
            sessions = [session for user in some for session in self.online.sessions(user)]
            read_at = self.online.changes
            found = {}
            for hashes in chunks(list({session.token_hash for session in sessions})):
                found.update(await self.holders.of(hashes))
            for session in sessions:
                holder, user = found.get(session.token_hash), session.me["id"]
                if self.online.changed_since(read_at, user):
                    self.online.unsettled.add(user)
                elif holder is None:
                    session.dismiss_without_token()
                elif holder.banned:
                    session.dismiss_banned()
                else:
                    if session.user != holder.user:
                        become(session, holder.user)
                    session.hide(holder.muted, holder.blocked)
            due = [each for each in found.values() if self.guests.visit_is_due(each.seen_at)]
            await self.guests.note_visits([each.user["id"] for each in due])
