"""The accounts that a registered person makes for their programs."""

import secrets
from dataclasses import dataclass

from wyrmhall.features.accounts.tokens import Tokens
from wyrmhall.features.accounts.user_rows import UserRows
from wyrmhall.gateway.socket.online import OnlineUsers
from wyrmhall.gateway.socket.session import Session
from wyrmhall.users.directory import UserDirectory
from wyrmhall.users.names import clean_name, name_key
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.accounts import Bots, BotToken, Credentials, ListBots, RevokeBot


@dataclass(frozen=True, slots=True)
class BotAccounts:
    online: OnlineUsers
    users: UserDirectory
    rows: UserRows
    tokens: Tokens

    async def issue_token(self, session: Session, request: BotToken) -> Credentials:
        """Make the bot account if it is new, and otherwise replace its token."""
        owner = session.me
        if "registered" not in owner or "bot_account" in owner:
            raise Refusal("forbidden", "only a registered person can have bot accounts")
        name = clean_name(request.name)
        bot = await self._find(owner, name) or await self._add(owner, name)
        token = await self.tokens.replace(bot["id"])
        if token is None:
            raise _no_such_bot(name)
        return Credentials(user=bot, token=token)

    async def revoke(self, session: Session, request: RevokeBot) -> None:
        bot = await self._find(session.me, request.name)
        if bot is None:
            raise _no_such_bot(request.name)
        await self.tokens.revoke_all(bot["id"])

    async def list_active(self, session: Session, request: ListBots) -> Bots:
        return {"bots": await self.rows.bots_with_tokens(session.me["id"])}

    async def _find(self, owner: User, name: str) -> User | None:
        bots = (each.user for each in await self.users.bots_of(owner["id"]))
        return next((bot for bot in bots if name_key(bot["name"]) == name_key(name)), None)

    async def _add(self, owner: User, name: str) -> User:
        bot = User(id=secrets.token_hex(8), name=name, registered=True, bot_account=True)
        try:
            namesakes = await self.rows.add_bot(bot, owner["id"])
        except Refusal:
            # A resent request may be refused because of the account that its first try made.
            if (earlier := await self._find(owner, name)) is None:
                raise
            return earlier
        for namesake in namesakes:
            self.online.update(namesake)
        return bot


def _no_such_bot(name: str) -> Refusal:
    return Refusal("not_found", f"you have no bot account named {name!r}")
