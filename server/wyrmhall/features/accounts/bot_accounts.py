"""The accounts that a registered person makes for their programs."""

from dataclasses import dataclass

from wyrmhall.features.accounts.rules import require_lasting_token
from wyrmhall.features.accounts.tokens import Tokens
from wyrmhall.features.accounts.user_rows import UserRows
from wyrmhall.gateway.socket.online import OnlineUsers
from wyrmhall.gateway.socket.session import Session
from wyrmhall.ids import new_user_id
from wyrmhall.users.directory import UserDirectory, named
from wyrmhall.users.names import clean_name
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.accounts import Bots, BotToken, Credentials, ListBots, RevokeBot


@dataclass(frozen=True, slots=True)
class BotAccounts:
    online: OnlineUsers
    users: UserDirectory
    rows: UserRows
    tokens: Tokens
    hall_name: str

    async def issue_token(self, session: Session, request: BotToken) -> Credentials:
        """Make the bot account if it is new, and otherwise replace its token."""
        owner = session.me
        if "registered" not in owner or "bot_account" in owner:
            raise Refusal("forbidden", "only a registered person can have bot accounts")
        require_lasting_token(session)
        # A bot account keeps a name that could no longer be chosen.
        bot = await self._find(owner, request.name)
        bot = bot or await self._add(owner, clean_name(request.name, self.hall_name))
        token = await self.tokens.replace(bot["id"], session.token_hash)
        if token is None:
            raise _no_such_bot(request.name)
        return Credentials(user=bot, token=token)

    async def revoke(self, session: Session, request: RevokeBot) -> None:
        bot = await self._find(session.me, request.name)
        if bot is None:
            raise _no_such_bot(request.name)
        await self.tokens.revoke_all(bot["id"])

    async def list_active(self, session: Session, request: ListBots) -> Bots:
        return {"bots": await self.rows.bots_with_tokens(session.me["id"])}

    async def _find(self, owner: User, name: str) -> User | None:
        """A program still finds its bot account by a name that a moderator has removed."""
        bots = await self.users.bots_of(owner["id"])
        bot = named(bots, name) or await self.users.by_sign_in_name(name)
        return bot.user if bot and any(each.user == bot.user for each in bots) else None

    async def _add(self, owner: User, name: str) -> User:
        bot = User(id=new_user_id(), name=name, registered=True, bot_account=True)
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
