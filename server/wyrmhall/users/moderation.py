"""A user's sanctions and role. Moderation writes them, and accounts reads them at `hello`."""

from typing import Any, Literal, TypedDict, cast

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Connection,
    Index,
    Row,
    Table,
    Text,
    func,
    select,
    true,
)

from wyrmhall.store.json_list import JsonList
from wyrmhall.store.schema import metadata, user_column
from wyrmhall.store.store import Store
from wyrmhall.users.directory import Account, public_user, users
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.sanctions import describe
from wyrmhall_protocol.topics.moderation import Moderated, Sanction, SanctionKind

moderators = Table("moderators", metadata, user_column(primary_key=True, carried=False))

# A user can download these rows, so they do not say who gave a sanction. The log does.
sanctions = Table(
    "sanctions",
    metadata,
    user_column(primary_key=True),
    # That of its entry in the log.
    Column("number", BigInteger, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("reason", Text),
    Column("created_at", BigInteger, nullable=False),
    Column("ends_at", BigInteger),
    # False once it has been acknowledged, lifted or replaced, or has ended.
    Column("active", Boolean, nullable=False),
    Index("ix_sanctions_active", "user_id", "active"),
)

APPLIES = (
    sanctions.c.user_id.in_([users.c.id, users.c.owner])
    & (sanctions.c.active == true())
    & ((sanctions.c.user_id == users.c.id) | sanctions.c.kind.in_(["mute", "ban"]))
)
"""Joins users to their active sanctions. A bot account shares its owner's mute and ban."""

_AS_TEXT = (
    sanctions.c.number.cast(Text)
    + (" " + sanctions.c.kind)
    + (" " + sanctions.c.created_at.cast(Text))
    + (" " + func.coalesce(sanctions.c.ends_at.cast(Text), ""))
    + (" " + func.coalesce(sanctions.c.reason, ""))
)

MODERATION_COLUMNS = (
    select(JsonList(_AS_TEXT)).where(APPLIES).scalar_subquery().label("sanctions"),
    select(moderators).where(moderators.c.user_id == users.c.id).exists().label("moderator"),
)
"""Add these to a query of users, and pass its rows to `moderation_of`."""


class Moderation(TypedDict, total=False):
    """The fields that moderation adds to the answer to `hello`. Most users have neither."""

    sanctions: list[Sanction]
    moderator: Literal[True]


class Banned(Refusal):
    """Refuses a banned user, with the reason and the end."""

    def __init__(self, news: Moderated) -> None:
        super().__init__("forbidden", describe_ban(news))
        self.news = news


def moderation_of(row: Row[Any]) -> Moderation:
    found = Moderation()
    # `users.banned` decides, because a node of 0.1.0 lifts a ban by changing only that.
    active = [each for each in map(_parse, row.sanctions) if each["kind"] != "ban" or row.banned]
    if active:
        found["sanctions"] = sorted(active, key=lambda each: int(each["id"]))
    if row.moderator:
        found["moderator"] = True
    return found


def as_news(user: User, moderation: Moderation) -> Moderated:
    return {"type": "moderation", "user": user, "sanctions": [], **moderation}


def read_news(connection: Connection, ids: list[str]) -> list[Moderated]:
    """What to tell each of these users of their sanctions and role."""
    rows = connection.execute(select(users, *MODERATION_COLUMNS).where(users.c.id.in_(ids)))
    return [as_news(public_user(row), moderation_of(row)) for row in rows]


def silenced_among(connection: Connection, ids: list[str], now: int) -> set[str]:
    """Those whose words are not to be shown to others, because they are muted or banned."""
    muted = select(sanctions).where(APPLIES, sanctions.c.kind == "mute", sanctions.c.ends_at > now)
    query = select(users.c.id).where(users.c.id.in_(ids), users.c.banned | muted.exists())
    return set(connection.scalars(query))


async def require_unbanned(store: Store, account: Account) -> None:
    if account.banned:
        found = await store.read(lambda connection: read_news(connection, [account.user["id"]]))
        raise Banned(found[0] if found else as_news(account.user, {}))


def describe_ban(news: Moderated) -> str:
    """A bot account may have its owner's ban too. One made by a node of 0.1.0 has no sanction."""
    bans = [each for each in news["sanctions"] if each["kind"] == "ban"]
    longest = max(bans, key=lambda ban: ban.get("until", float("inf")), default=None)
    return "this user is banned" if longest is None else describe(longest)


def _parse(text: str) -> Sanction:
    number, kind, created_at, ends_at, reason = text.split(" ", 4)
    sanction = Sanction(id=number, kind=cast(SanctionKind, kind), time=int(created_at))
    if reason:
        sanction["reason"] = reason
    if ends_at:
        sanction["until"] = int(ends_at)
    return sanction
