"""The ways to get a token, and to give one up."""

from dataclasses import dataclass

from wyrmhall.cluster.guesses import Guesses
from wyrmhall.features.accounts.passwords import Passwords
from wyrmhall.features.accounts.rules import require_lasting_token, require_person
from wyrmhall.features.accounts.tokens import CODE_MS, Tokens
from wyrmhall.gateway.admission import limit_key
from wyrmhall.gateway.socket.session import Session
from wyrmhall.store.store import Store
from wyrmhall.text import plain
from wyrmhall.users.directory import UserDirectory
from wyrmhall.users.moderation import require_unbanned
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics import accounts
from wyrmhall_protocol.topics.accounts import Code, Credentials


@dataclass(frozen=True, slots=True)
class SignIn:
    store: Store
    users: UserDirectory
    tokens: Tokens
    passwords: Passwords
    guesses: Guesses

    async def login(self, session: Session, request: accounts.Login) -> Credentials:
        account = await self.users.by_sign_in_name(request.name)
        user = account.user["id"] if account else None
        async with self.guesses.login(limit_key(session.address), user):
            if account is None or not await self.passwords.check(account, request.password):
                raise _wrong_login()
        # Outside the block, which would count this refusal as a wrong guess.
        await require_unbanned(self.store, account)
        token = await self.tokens.issue(account.user["id"], account.password_hash)
        if token is None:
            raise _wrong_login()
        return Credentials(user=account.user, token=token)

    async def logout(self, session: Session, request: accounts.Logout) -> None:
        if request.everywhere:
            await self.tokens.revoke_all(session.me["id"])
        else:
            await self.tokens.revoke(session.token_hash)

    async def transfer_code(self, session: Session, request: accounts.TransferCode) -> Code:
        require_person(session.me)
        require_lasting_token(session)
        code = await self.tokens.issue_code(session.me["id"], session.token_hash)
        return Code(code=f"{code[:4]}-{code[4:8]}-{code[8:]}".upper(), expires_ms=CODE_MS)

    async def redeem(self, session: Session, request: accounts.Redeem) -> Credentials:
        # Codes have no 0, 1 or 8, so those are misread letters.
        typed = "".join(filter(str.isalnum, plain(request.code))).lower()
        async with self.guesses.code(limit_key(session.address)):
            redeemed = await self.tokens.redeem(typed.translate(str.maketrans("018", "oib")))
            if redeemed is None:
                raise Refusal("unauthorized", "the code is wrong, used or expired")
        user, token = redeemed
        return Credentials(user=(await self.users.find(user)).user, token=token)


def _wrong_login() -> Refusal:
    return Refusal("unauthorized", "the name or the password is wrong")
