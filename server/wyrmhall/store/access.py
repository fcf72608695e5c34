"""What lets someone in or keeps them out: tokens, one-time codes, passwords and address bans."""

from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, delete, false, select, update

from wyrmhall.background import now_ms
from wyrmhall.store.listings import ACTIVE_TABLES
from wyrmhall.store.part import Part, chunks
from wyrmhall.store.schema import address_bans, codes, mutes, tokens, users
from wyrmhall.store.users import INSERT_TOKEN, Account

_HOLDERS = users.join(tokens, tokens.c.user_id == users.c.id)
_BY_TOKEN = select(users).select_from(_HOLDERS).where(tokens.c.hash == bindparam("hash"))
_MUTED = select(mutes.c.muted).where(mutes.c.user_id == bindparam("user"))


@dataclass(frozen=True, slots=True)
class Arrival:
    """All that `hello` needs of a returning user."""

    account: Account
    tables: list[str]
    muted: list[str]


class Access(Part):
    """Tokens and codes are known here only by their hashes."""

    async def arrival(self, token_hash: str) -> Arrival | None:
        def job(connection: Connection) -> Arrival | None:
            row = connection.execute(_BY_TOKEN, {"hash": token_hash}).first()
            if row is None:
                return None
            tables = list(connection.scalars(ACTIVE_TABLES, {"user": row.id}))
            muted = list(connection.scalars(_MUTED, {"user": row.id}))
            return Arrival(Account.of(row), tables, muted)

        return await self._read(job)

    async def valid_tokens(self, hashes: list[str]) -> set[str]:
        query = select(tokens.c.hash).select_from(_HOLDERS).where(users.c.banned == false())
        valid: set[str] = set()
        for chunk in chunks(hashes):
            some = query.where(tokens.c.hash.in_(chunk))
            valid.update(await self._read(lambda each: each.scalars(some).all()))  # noqa: B023
        return valid

    async def add_token(self, user: str, token_hash: str, password_hash: str | None) -> bool:
        """Fails if the password has changed since it was checked, or the user has gone."""
        same = users.c.password_hash.is_not_distinct_from(password_hash)
        holder = select(users.c.id).where(users.c.id == user, same).with_for_update()

        def job(connection: Connection) -> bool:
            if connection.scalar(holder) is None:
                return False
            connection.execute(INSERT_TOKEN, {"hash": token_hash, "user_id": user})
            return True

        return await self._write(job)

    async def revoke(self, token_hash: str) -> None:
        statement = delete(tokens).where(tokens.c.hash == token_hash)
        await self._write(lambda connection: connection.execute(statement).close())

    async def revoke_all(
        self, user: str, *, keep: str = "", password_hash: str | None = None
    ) -> list[str]:
        """Revoke a user's tokens and code, set the password if given, and return the hashes."""

        def job(connection: Connection) -> list[str]:
            if password_hash is not None:
                change = update(users).where(users.c.id == user)
                connection.execute(change.values(password_hash=password_hash))
            connection.execute(delete(codes).where(codes.c.user_id == user))
            others = delete(tokens).where(tokens.c.user_id == user, tokens.c.hash != keep)
            return list(connection.scalars(others.returning(tokens.c.hash)))

        return await self._write(job)

    async def set_code(self, user: str, code_hash: str, expires_at: int) -> None:
        values = {"hash": code_hash, "expires_at": expires_at}
        statement = self._insert(codes).values(user_id=user, **values)
        statement = statement.on_conflict_do_update(index_elements=["user_id"], set_=values)
        await self._write(lambda connection: connection.execute(statement).close())

    async def redeem(self, code_hash: str, token_hash: str) -> str | None:
        """Exchange a code for a token, and return whose it was."""

        def job(connection: Connection) -> str | None:
            live = delete(codes).where(codes.c.hash == code_hash, codes.c.expires_at > now_ms())
            user: str | None = connection.scalar(live.returning(codes.c.user_id))
            if user is not None:
                connection.execute(INSERT_TOKEN, {"hash": token_hash, "user_id": user})
            return user

        return await self._write(job)

    async def banned_networks(self) -> list[str]:
        return await self._read(lambda each: list(each.scalars(select(address_bans.c.network))))

    async def ban_network(self, network: str, banned: bool) -> None:
        add = self._insert(address_bans).values(network=network).on_conflict_do_nothing()
        statement = add if banned else delete(address_bans).where(address_bans.c.network == network)
        await self._write(lambda connection: connection.execute(statement).close())
