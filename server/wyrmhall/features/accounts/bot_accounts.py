"""The accounts that a registered person makes for their programs."""

import secrets
from dataclasses import dataclass

from wyrmhall.features.accounts.tokens import Tokens
from wyrmhall.features.accounts.user_rows import UserRows
from wyrmhall.gateway.socket.online import OnlineUsers
from wyrmhall.gateway.socket.session import Session
from wyrmhall.users.directory import Account, UserDirectory
from wyrmhall.users.names import clean_name, name_key
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.accounts import Bots, BotToken, Credentials, ListBots, RevokeBot

MAX_BOTS = 16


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
        bots = await self.users.bots_of(owner["id"])
        bot = _named(bots, name)
        if bot is not None:
            await self.tokens.revoke_all(bot["id"])
        elif len(bots) >= MAX_BOTS:
            raise Refusal("rate_limited", f"the limit is {MAX_BOTS} bot accounts")
        else:
            bot = User(id=secrets.token_hex(8), name=name, registered=True, bot_account=True)
            for namesake in await self.rows.add_bot(bot, owner["id"]):
                self.online.update(namesake)
        token = await self.tokens.issue(bot["id"], None)
        if token is None:
            raise _no_such_bot(name)
        return Credentials(user=bot, token=token)

    async def revoke(self, session: Session, request: RevokeBot) -> None:
        bot = _named(await self.users.bots_of(session.me["id"]), request.name)
        if bot is None:
            raise _no_such_bot(request.name)
        await self.tokens.revoke_all(bot["id"])

    async def list_active(self, session: Session, request: ListBots) -> Bots:
        return {"bots": await self.rows.bots_with_tokens(session.me["id"])}


def _named(bots: list[Account], name: str) -> User | None:
    return next((bot.user for bot in bots if name_key(bot.user["name"]) == name_key(name)), None)


def _no_such_bot(name: str) -> Refusal:
    return Refusal("not_found", f"you have no bot account named {name!r}")
