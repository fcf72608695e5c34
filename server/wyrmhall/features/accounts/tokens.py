"""Tokens, and the transfer codes that can be exchanged for one. Only their hashes are stored."""

from collections.abc import Callable
from typing import NamedTuple

from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    Table,
    Text,
    bindparam,
    delete,
    false,
    insert,
    select,
    update,
)

from wyrmhall.clock import MINUTE_MS, Clock
from wyrmhall.gateway.socket.online import OnlineUsers, Revoked
from wyrmhall.ids import hashed, new_token, unguessable
from wyrmhall.store.scheduler import Effect
from wyrmhall.store.schema import metadata, user_column
from wyrmhall.store.store import Store, chunks
from wyrmhall.store.timers import Timer, Timers
from wyrmhall.tables.listings import unfinished_tables
from wyrmhall.users.directory import Account, users

CODE_MS = 10 * MINUTE_MS

tokens = Table("tokens", metadata, Column("hash", Text, primary_key=True), user_column(index=True))

codes = Table(
    "codes",
    metadata,
    user_column(primary_key=True),
    Column("hash", Text, nullable=False, unique=True),
    Column("expires_at", BigInteger, nullable=False),
)

INSERT_TOKEN = insert(tokens)
_HOLDERS = users.join(tokens, tokens.c.user_id == users.c.id)
_HOLDER = select(users).select_from(_HOLDERS).where(tokens.c.hash == bindparam("hash"))

MutedBy = Callable[[Connection, str], list[str]]


class TokenHolder(NamedTuple):
    """All that `hello` needs of a returning user, which takes one trip to the database."""

    account: Account
    tables: list[str]
    muted: list[str]


class Tokens:
    """Revoking a token also closes the sockets that used it, on every node."""

    def __init__(
        self, store: Store, clock: Clock, timers: Timers, online: OnlineUsers, muted_by: MutedBy
    ) -> None:
        self._store = store
        self._clock = clock
        self._timers = timers
        self._online = online
        self._muted_by = muted_by
        self.code_expiry = Timer("accounts.expire_code", self._expire_code)

    async def holder(self, token: str) -> TokenHolder | None:
        def job(connection: Connection) -> TokenHolder | None:
            row = connection.execute(_HOLDER, {"hash": hashed(token)}).first()
            if row is None:
                return None
            tables = unfinished_tables(connection, row.id)
            return TokenHolder(Account.of(row), tables, self._muted_by(connection, row.id))

        return await self._store.read(job)

    async def issue(self, user: str, checked_password_hash: str | None) -> str | None:
        """A new token, unless the user has gone or their password has changed since its check."""
        same = users.c.password_hash.is_not_distinct_from(checked_password_hash)
        holder = select(users.c.id).where(users.c.id == user, same).with_for_update()

        def job(connection: Connection) -> str | None:
            return None if connection.scalar(holder) is None else _add_token(connection, user)

        return await self._store.write(job)

    async def revoke(self, token_hash: str) -> None:
        await self._store.execute(delete(tokens).where(tokens.c.hash == token_hash))
        self._online.dismiss(tokens=[token_hash])

    async def revoke_all(
        self, user: str, *, keep: str = "", new_password_hash: str | None = None
    ) -> None:
        """Revoke a user's code and tokens. A new password is set in the same transaction."""

        def job(connection: Connection) -> list[str]:
            if new_password_hash is not None:
                change = update(users).where(users.c.id == user)
                connection.execute(change.values(password_hash=new_password_hash))
            connection.execute(delete(codes).where(codes.c.user_id == user))
            others = delete(tokens).where(tokens.c.user_id == user, tokens.c.hash != keep)
            return list(connection.scalars(others.returning(tokens.c.hash)))

        self._online.dismiss(tokens=await self._store.write(job))

    async def dismiss_revoked(self) -> None:
        """Close this node's sockets whose token is no longer valid, or whose user is banned."""
        invalid = {session.token_hash for session in self._online.sessions()}
        valid = select(tokens.c.hash).select_from(_HOLDERS).where(users.c.banned == false())
        for chunk in chunks(list(invalid)):
            invalid -= {*await self._store.fetch_column(valid.where(tokens.c.hash.in_(chunk)))}
        self._online.dismiss_here(Revoked(list(invalid)))

    async def issue_code(self, user: str) -> str:
        """A new transfer code, which replaces any that the user had."""
        code, expires_at = unguessable(12), self._clock.now() + CODE_MS
        values = {"hash": hashed(code), "expires_at": expires_at}
        row = self._store.insert(codes).values(user_id=user, **values)

        def job(connection: Connection) -> None:
            self._timers.set(connection, self.code_expiry.name, user, expires_at)
            connection.execute(row.on_conflict_do_update(index_elements=["user_id"], set_=values))

        await self._store.write(job)
        return code

    async def redeem(self, code: str) -> tuple[str, str] | None:
        """Use up a code, and return its user's id with a new token."""
        live = (codes.c.hash == hashed(code), codes.c.expires_at > self._clock.now())

        def job(connection: Connection) -> tuple[str, str] | None:
            user = connection.scalar(delete(codes).where(*live).returning(codes.c.user_id))
            return None if user is None else (user, _add_token(connection, user))

        return await self._store.write(job)

    async def _expire_code(self, user: str) -> Effect:
        expired = delete(codes).where(
            codes.c.user_id == user, codes.c.expires_at <= self._clock.now()
        )
        return lambda connection: connection.execute(expired).close()


def _add_token(connection: Connection, user: str) -> str:
    token = new_token()
    connection.execute(INSERT_TOKEN, {"hash": hashed(token), "user_id": user})
    return token
