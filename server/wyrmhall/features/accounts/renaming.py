"""A moderator's renaming of a user."""

import secrets
from dataclasses import dataclass

from wyrmhall.features.accounts.user_rows import UserRows
from wyrmhall.gateway.socket.online import OnlineUsers
from wyrmhall.store.backend import Job
from wyrmhall.users.directory import UserDirectory
from wyrmhall.users.names import clean_name, guest_name
from wyrmhall_protocol.documents import User


@dataclass(frozen=True, slots=True)
class ForcedRenaming:
    online: OnlineUsers
    users: UserDirectory
    rows: UserRows
    hall_name: str

    async def rename(self, user: str, name: str | None, first: Job[None]) -> User:
        before = (await self.users.find(user)).user
        after = before.copy()
        after["name"] = _neutral_name(before) if name is None else clean_name(name, self.hall_name)
        for changed in (*await self.rows.force_rename(before, after, first), after):
            self.online.update(changed)
        return after


def _neutral_name(user: User) -> str:
    if "registered" not in user:
        return guest_name(user["id"])
    return f"{'Bot' if 'bot_account' in user else 'Player'} {secrets.token_hex(4)}"
