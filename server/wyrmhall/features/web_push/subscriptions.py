"""Browsers' subscriptions. Each lasts as long as the sign-in that made it."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import asdict, dataclass, field, fields

from sqlalchemy import BigInteger, Column, Connection, Table, Text, delete, select

from wyrmhall.clock import Clock
from wyrmhall.ids import hashed
from wyrmhall.store.scheduler import Effect
from wyrmhall.store.schema import metadata, user_column
from wyrmhall.store.store import Store
from wyrmhall.users.directory import users
from wyrmhall.users.events import UserBanned
from wyrmhall.users.locks import lock_users
from wyrmhall_protocol.errors import Refusal

MAX_SUBSCRIPTIONS = 10
"""For one user. Past it, the oldest ends."""

subscriptions = Table(
    "push_subscriptions",
    metadata,
    Column("id", Text, primary_key=True),
    # Whoever has a row could send to that browser, so it is in no download.
    user_column(index=True, exported=False, carried=False),
    Column("token_hash", Text, nullable=False),
    Column("endpoint", Text, nullable=False),
    Column("p256dh", Text, nullable=False),
    Column("auth", Text, nullable=False),
    Column("skip", Text, nullable=False),
    Column("subscribed_at", BigInteger, nullable=False),
)

SignedIn = Callable[[Sequence[str]], Awaitable[Collection[str]]]
"""Given tokens' hashes, it returns those that are valid and whose user is not banned."""


@dataclass(frozen=True, slots=True)
class Subscription:
    user_id: str
    token_hash: str = field(repr=False)
    endpoint: str = field(repr=False)
    p256dh: str = field(repr=False)
    auth: str = field(repr=False)
    skip: str
    """The kinds of item that it does not want, with spaces."""

    @property
    def id(self) -> str:
        return hashed(self.endpoint)

    def wants(self, kind: str) -> bool:
        return kind not in self.skip.split()


_COLUMNS = [subscriptions.c[each.name] for each in fields(Subscription)]


@dataclass(frozen=True, slots=True)
class Subscriptions:
    clock: Clock
    store: Store
    signed_in: SignedIn

    async def of(self, user: str) -> dict[str, Subscription]:
        """By their ids. Those whose sign-in has ended are deleted.

        Checking here covers every way to revoke a token, also on a node of an older release.
        """
        own = subscriptions.c.user_id == user
        rows = await self.store.fetch_rows(select(*_COLUMNS).where(own))
        stored = [Subscription(**row._asdict()) for row in rows]
        if not stored:
            return {}
        token_hashes = {each.token_hash for each in stored}
        if ended := token_hashes.difference(await self.signed_in(sorted(token_hashes))):
            lapsed = subscriptions.c.token_hash.in_(sorted(ended))
            await self.store.execute(delete(subscriptions).where(own, lapsed))
        return {each.id: each for each in stored if each.token_hash not in ended}

    async def keep(self, subscription: Subscription) -> None:
        """A browser has one subscription, so this replaces any other user's there."""
        # The app says it again at each visit, which should cost no commit.
        if subscription not in (await self.of(subscription.user_id)).values():
            await self.store.write(lambda connection: self._put(connection, subscription))

    def _put(self, connection: Connection, subscription: Subscription) -> None:
        user = subscription.user_id
        if not lock_users(connection, users.c.id == user):
            raise Refusal("unauthorized", "the token was revoked")
        values = {**asdict(subscription), "subscribed_at": self.clock.now()}
        row = self.store.insert(subscriptions).values(id=subscription.id, **values)
        connection.execute(row.on_conflict_do_update(index_elements=["id"], set_=values))
        others = (subscriptions.c.user_id == user, subscriptions.c.id != subscription.id)
        newest = select(subscriptions.c.id).order_by(subscriptions.c.subscribed_at.desc())
        if surplus := list(connection.scalars(newest.where(*others).offset(MAX_SUBSCRIPTIONS - 1))):
            connection.execute(
                delete(subscriptions).where(subscriptions.c.id.in_(surplus), *others)
            )

    async def drop(self, endpoint: str) -> None:
        await self.store.execute(
            delete(subscriptions).where(subscriptions.c.id == hashed(endpoint))
        )

    async def drop_banned(self, banned: UserBanned) -> Effect:
        theirs = delete(subscriptions).where(subscriptions.c.user_id == banned.user)
        return lambda connection: connection.execute(theirs).close()
