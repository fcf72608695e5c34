"""The requests to join. Each has an item in every leader's inbox for as long as it stands."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Row, delete, insert, select

from wyrmhall.clock import Clock
from wyrmhall.features.clans.news import News
from wyrmhall.features.clans.schema import requests
from wyrmhall.users.clans import members
from wyrmhall.users.directory import users
from wyrmhall.users.inbox import NewItem, items
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.fields import DAY_MS
from wyrmhall_protocol.topics.clans import MAX_REQUESTS

KEPT_MS = 14 * DAY_MS
_IS_REQUEST = items.c.kind == "clan_request"


@dataclass(frozen=True, slots=True)
class Applications:
    clock: Clock
    news: News

    def asked_by(self, connection: Connection, user: str) -> str | None:
        """The clan for whose answer the user waits."""
        standing = requests.c.user_id == user, requests.c.expires_at > self.clock.now()
        clan: str | None = connection.scalar(select(requests.c.clan).where(*standing))
        return clan

    def askers_among(self, connection: Connection, ids: Collection[str]) -> dict[str, str]:
        """Those who have a request, even a stale one, each with its clan."""
        query = select(requests).where(requests.c.user_id.in_(ids))
        return {row.user_id: row.clan for row in connection.execute(query)}

    def waiting(self, connection: Connection, clan: str) -> list[Row[Any]]:
        """With their users' rows, oldest first."""
        query = select(users, requests.c.message, requests.c.expires_at).where(
            requests.c.clan == clan, requests.c.user_id == users.c.id
        )
        rows = sorted(connection.execute(query), key=lambda row: (row.expires_at, row.id))
        return [row for row in rows if row.expires_at > self.clock.now()]

    def add(self, connection: Connection, clan: str, user: str, message: str) -> None:
        """It takes the place of any other request of theirs."""
        if len(self.waiting(connection, clan)) >= MAX_REQUESTS:
            raise Refusal("rate_limited", f"this clan has {MAX_REQUESTS} requests waiting already")
        self.remove(connection, user)
        until = self.clock.now() + KEPT_MS
        row = {"user_id": user, "clan": clan, "message": message, "expires_at": until}
        connection.execute(insert(requests).values(row))
        leaders = select(members.c.user_id).where(
            members.c.clan == clan, members.c.role != "member"
        )
        for leader in connection.scalars(leaders).all():
            self.news.inbox.add(connection, leader, _item(clan, user, until))
        self.news.changed(connection, clan, user)

    def remove(self, connection: Connection, user: str, clan: str | None = None) -> None:
        """End the user's request, unless it is to another clan than the one given."""
        which = [requests.c.user_id == user, *([requests.c.clan == clan] if clan else [])]
        if asked := connection.scalar(delete(requests).where(*which).returning(requests.c.clan)):
            self.news.inbox.remove_where(connection, items.c.sender == user, _IS_REQUEST)
            self.news.changed(connection, asked, user)

    def show_to(self, connection: Connection, clan: str, leader: str) -> None:
        for row in self.waiting(connection, clan):
            self.news.inbox.add(connection, leader, _item(clan, row.id, row.expires_at))

    def hide_from(self, connection: Connection, user: str) -> None:
        self.news.inbox.remove_where(connection, items.c.user_id == user, _IS_REQUEST)


def _item(clan: str, user: str, until: int) -> NewItem:
    return NewItem(
        id=f"clan_request:{user}:{until}",
        kind="clan_request",
        words="{user} asks to join {clan}.",
        sender=user,
        clan=clan,
        expires_at=until,
    )
