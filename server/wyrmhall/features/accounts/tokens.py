"""Tokens, and the transfer codes that can be exchanged for one. Only their hashes are stored."""

from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    Index,
    Table,
    Text,
    delete,
    insert,
    select,
    update,
)

from wyrmhall.clock import MINUTE_MS, Clock
from wyrmhall.features.accounts.password_hashes import same_password
from wyrmhall.gateway.socket.online import OnlineUsers
from wyrmhall.ids import hashed, new_token, unguessable
from wyrmhall.store.backend import Job
from wyrmhall.store.scheduler import Effect
from wyrmhall.store.schema import delete_credentials, metadata, user_column
from wyrmhall.store.store import IDS_PER_QUERY, Store
from wyrmhall.store.timers import Timer, Timers
from wyrmhall.users.directory import users
from wyrmhall.users.locks import lock_users, lock_with_bots
from wyrmhall_protocol.errors import Refusal

CODE_MS = 10 * MINUTE_MS

tokens = Table(
    "tokens",
    metadata,
    Column("hash", Text, primary_key=True),
    user_column(index=True, exported=False, carried=False),
    # Only the token of a site's user has an end.
    Column("expires_at", BigInteger),
)
_EXPIRES = tokens.c.expires_at.is_not(None)
Index("ix_tokens_expires_at", tokens.c.expires_at, sqlite_where=_EXPIRES, postgresql_where=_EXPIRES)

codes = Table(
    "codes",
    metadata,
    user_column(primary_key=True, exported=False, carried=False, credential=True),
    Column("hash", Text, nullable=False, unique=True),
    Column("expires_at", BigInteger, nullable=False),
)

INSERT_TOKEN = insert(tokens)


class Tokens:
    """Revoking a token also closes the sockets that used it, on every node."""

    def __init__(self, store: Store, clock: Clock, timers: Timers, online: OnlineUsers) -> None:
        self._store = store
        self._clock = clock
        self._timers = timers
        self._online = online
        self.code_expiry = Timer("accounts.expire_code", self._expire_code)

    async def issue(self, user: str, checked_password_hash: str | None) -> str | None:
        """A new token, unless the user has gone or their password has changed since its check."""

        def job(connection: Connection) -> str | None:
            found = lock_users(connection, users.c.id == user)
            unchanged = found and _has_password(connection, user, checked_password_hash)
            return _add_token(connection, user) if unchanged else None

        return await self._store.write(job)

    async def issue_until(self, user: str, expires_at: int) -> str | None:
        """A new token that has an end, unless the user has gone."""

        def job(connection: Connection) -> str | None:
            found = lock_users(connection, users.c.id == user)
            return _add_token(connection, user, expires_at) if found else None

        return await self._store.write(job)

    async def delete_expired(self) -> None:
        expired = select(tokens.c.hash).where(tokens.c.expires_at <= self._clock.now())
        while hashes := await self._store.fetch_column(expired.limit(IDS_PER_QUERY)):
            # It waits for no row, so it cannot deadlock with the revoking of a user's tokens.
            free = select(tokens.c.hash).where(tokens.c.hash.in_(hashes))
            free = free.with_for_update(skip_locked=True)
            await self._store.execute(delete(tokens).where(tokens.c.hash.in_(free)))

    async def replace(self, user: str, asker: str | None = None) -> str | None:
        """A new token in place of all others, unless the user has gone.

        `asker` is the hash of a token that must still be valid.
        """

        def job(connection: Connection) -> tuple[list[str], str | None]:
            if not lock_users(connection, users.c.id == user):
                return [], None
            if asker is not None:
                _require_valid(connection, asker)
            return _revoke_all(connection, user), _add_token(connection, user)

        revoked, token = await self._store.write(job)
        self._online.dismiss(tokens=revoked)
        return token

    async def revoke(self, token_hash: str) -> None:
        await self._store.execute(delete(tokens).where(tokens.c.hash == token_hash))
        self._online.dismiss(tokens=[token_hash])

    async def revoke_all(self, user: str) -> None:
        def job(connection: Connection) -> list[str]:
            lock_users(connection, users.c.id == user)
            return _revoke_all(connection, user)

        self._online.dismiss(tokens=await self._store.write(job))

    async def set_password(
        self,
        user: str,
        new_hash: str,
        plain_hash: str | None = None,
        *,
        checked_hash: str | None = None,
        keep: str = "",
        first: Job[None] | None = None,
    ) -> None:
        """Also revoke the user's code and tokens, and their bot accounts' tokens.

        `checked_hash` must still be their password. `first` runs once the user is locked.
        """
        change = update(users).where(users.c.id == user)

        def job(connection: Connection) -> list[str]:
            family = lock_with_bots(connection, user)
            if first is not None:
                first(connection)
            if not family or (checked_hash and not _has_password(connection, user, checked_hash)):
                raise Refusal("forbidden", "the account has just been changed or deleted")
            connection.execute(change.values(password_hash=new_hash, plain_hash=plain_hash))
            return [token for each in family for token in _revoke_all(connection, each, keep)]

        self._online.dismiss(tokens=await self._store.write(job))

    async def issue_code(self, user: str, token_hash: str) -> str:
        """A new transfer code in place of any other, if the asker's token is still valid."""
        code, expires_at = unguessable(12), self._clock.now() + CODE_MS
        values = {"hash": hashed(code), "expires_at": expires_at}
        row = self._store.insert(codes).values(user_id=user, **values)

        def job(connection: Connection) -> None:
            self._timers.set(connection, self.code_expiry.name, user, expires_at)
            lock_users(connection, users.c.id == user)
            _require_valid(connection, token_hash)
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


def _has_password(connection: Connection, user: str, checked_hash: str | None) -> bool:
    stored = connection.scalar(select(users.c.password_hash).where(users.c.id == user))
    return same_password(stored, checked_hash)


def _require_valid(connection: Connection, token_hash: str) -> None:
    if connection.scalar(select(tokens.c.hash).where(tokens.c.hash == token_hash)) is None:
        raise Refusal("unauthorized", "the token was revoked")


def _revoke_all(connection: Connection, user: str, keep: str = "") -> list[str]:
    delete_credentials(connection, user)
    others = delete(tokens).where(tokens.c.user_id == user, tokens.c.hash != keep)
    return list(connection.scalars(others.returning(tokens.c.hash)))


def _add_token(connection: Connection, user: str, expires_at: int | None = None) -> str:
    token = new_token()
    row = {"hash": hashed(token), "user_id": user, "expires_at": expires_at}
    connection.execute(INSERT_TOKEN, row)
    return token
