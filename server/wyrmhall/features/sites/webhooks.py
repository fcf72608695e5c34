"""Tells the site that a table has ended, and tries again until each address has taken that.

Every attempt is a stored timer. It sets the next one before it sends, and a success cancels that.
So a crash loses nothing, and no timer waits for a receiver.
"""

from dataclasses import dataclass
from typing import Any, Protocol
from urllib.parse import urlsplit

import msgspec
from prometheus_client import Counter
from sqlalchemy import Connection, Row, delete, select, update
from starlette.requests import Request
from starlette.responses import Response

from wyrmhall import trouble
from wyrmhall.background import Background
from wyrmhall.clock import HOUR_MS, MINUTE_MS, Clock
from wyrmhall.dates import in_utc
from wyrmhall.features.sites.documents import site_table
from wyrmhall.features.sites.schema import site_tables, webhooks
from wyrmhall.gateway.http.admin import read_action
from wyrmhall.gateway.http.responses import MAX_PAGE_SIZE, json_response
from wyrmhall.ids import hashed
from wyrmhall.match.origin import NO_HOST
from wyrmhall.store.after_commit import after_commit
from wyrmhall.store.scheduler import Effect
from wyrmhall.store.store import Store
from wyrmhall.store.timers import Timers
from wyrmhall.tables.events import TableClosed
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.fields import DAY_MS
from wyrmhall_protocol.topics.sites import SiteTable
from wyrmhall_protocol.webhooks import Webhook

TIMER = "sites.send_webhook"
PAUSES_MS = (
    15_000,
    *(minutes * MINUTE_MS for minutes in (1, 5, 30)),
    *(hours * HOUR_MS for hours in (2, 6, 12, 24, 24)),
)
"""Between attempts. The first is longer than an attempt may take."""
KEPT_MS = 30 * DAY_MS
"""How long after its table's end a webhook that was given up can still be sent again."""

_ATTEMPTS = Counter("wyrmhall_webhooks", "Attempts to deliver a webhook", ["outcome"])
for _outcome in ("delivered", "failed", "given_up"):
    _ATTEMPTS.labels(_outcome)


class Receivers(Protocol):
    urls: list[str]

    async def post(self, url: str, message_id: str, body: bytes) -> str | None:
        """Returns why it failed, if it did."""


@dataclass(frozen=True, slots=True)
class Webhooks:
    clock: Clock
    background: Background
    store: Store
    timers: Timers
    receivers: Receivers | None
    """It is `None` on a node without --webhook-urls."""

    def may_want(self, closed: TableClosed) -> bool:
        """A rematch has a host. It counts only if it was played, and not as a declined offer."""
        may_be_rematch = closed.origin.host is not None and closed.finished
        return self.receivers is not None and (closed.origin == NO_HOST or may_be_rematch)

    async def plan(self, closed: TableClosed) -> Effect:
        ours = select(site_tables.c.table_id).where(site_tables.c.table_id == closed.table)
        if not await self.store.fetch_value(ours):
            return None
        return lambda connection: self._queue(connection, closed.table, closed.ended_at)

    def _queue(self, connection: Connection, table: str, ended_at: int) -> None:
        now = self.clock.now()
        for url in self.receivers.urls if self.receivers else ():
            # The time comes first, so that the operator's list is in the order of the ids.
            key = f"{ended_at:014}{table}{hashed(url)[:8]}"
            self.timers.set(connection, TIMER, key, now)
            fresh = {"attempts": 0, "next_at": now, "failure": None}
            row = self.store.insert(webhooks).values(
                id=key, table_id=table, url=url, ended_at=ended_at, **fresh
            )
            connection.execute(row.on_conflict_do_update(index_elements=["id"], set_=fresh))

    async def attempt(self, key: str) -> Effect:
        return lambda connection: self._begin(connection, key)

    def _begin(self, connection: Connection, key: str) -> None:
        row = connection.execute(select(webhooks).where(webhooks.c.id == key)).first()
        # The body is made for each attempt, so none names a user who has been erased meanwhile.
        if row is None or (table := site_table(connection, row.table_id)) is None:
            return
        next_at = None
        if row.attempts < len(PAUSES_MS):
            next_at = self.clock.now() + PAUSES_MS[row.attempts]
            self.timers.set(connection, TIMER, key, next_at)
        begun = update(webhooks).values(attempts=row.attempts + 1, next_at=next_at)
        connection.execute(begun.where(webhooks.c.id == key))
        last = next_at is None
        after_commit(connection, lambda: self.background.spawn(self._send(row, table, last)))

    async def _send(self, row: Row[Any], table: SiteTable, last: bool) -> None:
        failure: str | None = "the node has no --webhook-urls"
        if self.receivers is not None:
            body = _body(table, row.ended_at)
            failure = await self.receivers.post(row.url, f"msg_{row.table_id}", body)
        if failure is None:
            _ATTEMPTS.labels("delivered").inc()
            await self.store.write(lambda connection: self._remove(connection, row.id))
            return
        _ATTEMPTS.labels("given_up" if last else "failed").inc()
        outcome = "is given up" if last else "will be tried again"
        # The rest of the address may be a secret.
        words = "the webhook of table %s to %s failed, and %s: %s"
        host, kind = urlsplit(row.url).netloc, {"kind": f"webhook {row.url} {outcome}"}
        trouble.log.warning(words, row.table_id, host, outcome, failure, extra=kind)
        noted = update(webhooks).where(webhooks.c.id == row.id).values(failure=failure)
        await self.store.execute(noted)

    def _remove(self, connection: Connection, key: str) -> None:
        self.timers.cancel(connection, TIMER, key)
        connection.execute(delete(webhooks).where(webhooks.c.id == key))

    async def forget_old(self) -> None:
        old = webhooks.c.ended_at < self.clock.now() - KEPT_MS
        await self.store.execute(delete(webhooks).where(old, webhooks.c.next_at.is_(None)))

    async def list_undelivered(self, request: Request) -> Response:
        query = select(webhooks).where(webhooks.c.id > request.query_params.get("after", ""))
        rows = await self.store.fetch_rows(query.order_by(webhooks.c.id).limit(MAX_PAGE_SIZE))
        more = {"next": rows[-1].id} if len(rows) == MAX_PAGE_SIZE else {}
        return json_response({"webhooks": [row._asdict() for row in rows], **more})

    async def resend(self, request: Request) -> Response:
        """It goes to the addresses of today, so that one which was mistyped can be put right."""
        table = (await read_action(request)).target
        if self.receivers is None:
            raise Refusal("forbidden", "this node has no --webhook-urls")

        def job(connection: Connection) -> None:
            theirs = select(webhooks).where(webhooks.c.table_id == table).order_by(webhooks.c.id)
            if not (rows := connection.execute(theirs).all()):
                raise Refusal("not_found", f"table {table!r} has no undelivered webhook")
            for row in rows:
                self._remove(connection, row.id)
            self._queue(connection, table, rows[0].ended_at)

        await self.store.write(job)
        return json_response({})


def _body(table: SiteTable, ended_at: int) -> bytes:
    webhook = Webhook(
        type="table.finished" if table["status"] == "finished" else "table.aborted",
        timestamp=f"{in_utc(ended_at):%Y-%m-%dT%H:%M:%SZ}",
        data=table,
    )
    return msgspec.json.encode(webhook)
