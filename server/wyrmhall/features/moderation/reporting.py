"""Takes users' reports. A case is one reporter, one reported user and one table or none."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import Connection, Row, func, insert, select, update

from wyrmhall.clock import HOUR_MS, Clock
from wyrmhall.cluster import Cluster
from wyrmhall.cluster.rate_limit import RateLimit
from wyrmhall.features.moderation.evidence import Line, MatchCopy, copy_lines, read_lines
from wyrmhall.features.moderation.order import typed_text
from wyrmhall.features.moderation.report_rows import delete_old, report_lines, reports
from wyrmhall.gateway.admission import limit_key
from wyrmhall.gateway.socket.session import Session
from wyrmhall.settings import Settings
from wyrmhall.store.store import Store
from wyrmhall.tables.listings import SEATS_WITH_TABLES, Listings
from wyrmhall.tables.schema import seats, tables
from wyrmhall.users.directory import UserDirectory, users
from wyrmhall.users.locks import lock_users
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.fields import DAY_MS
from wyrmhall_protocol.topics.chat import Said
from wyrmhall_protocol.topics.moderation import Report

MAX_OPEN = 20
"""Open reports by one user."""
MAX_TEXTS = 5
MAX_LINES = 400
GUESTS_PER_ADDRESS = 10
"""The guests at one address may together report as often as this many users."""

Transcript = Callable[[str], Awaitable[list[Said]]]


@dataclass(frozen=True, slots=True)
class _Filing:
    reporter: str
    reported: User
    table: str
    reason: str
    text: str | None
    match: str | None
    lines: list[Line]


class _Earlier(NamedTuple):
    """The latest report of the same case, and what a filing has that it lacks."""

    row: Row[Any]
    new_text: str | None
    new_lines: list[Line]


class Reporting:
    def __init__(
        self,
        settings: Settings,
        clock: Clock,
        store: Store,
        cluster: Cluster,
        transcript: Transcript,
    ) -> None:
        self._clock = clock
        self._store = store
        self._transcript = transcript
        self._users, self._listings = UserDirectory(store), Listings(store)
        each = settings.reports_per_hour
        self._by_user = RateLimit(cluster, settings, "reports", each, HOUR_MS, "reports an hour")
        shared, unit = each * GUESTS_PER_ADDRESS, "reports an hour by the guests at an address"
        self._by_address = RateLimit(cluster, settings, "guest_reports", shared, HOUR_MS, unit)

    async def report(self, session: Session, request: Report) -> None:
        filing = await self._gather(session.me["id"], request)
        # Before the limits, so that sending a report again is never refused.
        earlier = await self._store.read(lambda connection: _find_earlier(connection, filing))
        if self._repeats(filing, earlier):
            return
        await self._by_user.spend(filing.reporter)
        if "registered" not in session.me:
            await self._by_address.spend(limit_key(session.address))
        await self._store.write(lambda connection: self._file(connection, filing))

    async def forget_old(self) -> None:
        while await self._store.write(lambda connection: delete_old(connection, self._clock.now())):
            pass

    async def _gather(self, reporter: str, request: Report) -> _Filing:
        text = typed_text(request.text, "text")
        reported = (await self._users.find_person(request.user)).user
        if reported["id"] == reporter:
            raise Refusal("bad_request", "you cannot report yourself")
        match, lines = None, []
        if table := request.table or "":
            match = msgspec.json.encode(MatchCopy.of(await self._listings.find(table))).decode()
            lines = await self._chat_at(table, reported["id"])
        return _Filing(reporter, reported, table, request.reason, text, match, lines)

    async def _chat_at(self, table: str, reported: str) -> list[Line]:
        """It is empty unless they sat or spoke there, so a report cannot expose any other chat."""
        lines = copy_lines(await self._transcript(table), reported)
        if any(line.user_id == reported for line in lines):
            return lines
        seat = select(seats.c.user_id).select_from(SEATS_WITH_TABLES)
        sat = await self._store.fetch_value(
            seat.where(tables.c.id == table, seats.c.user_id == reported)
        )
        return lines if sat else []

    def _repeats(self, filing: _Filing, earlier: _Earlier | None) -> bool:
        """Whether a filing adds nothing to a report that is open, or was closed within a day."""
        if earlier is None or earlier.new_text or earlier.row.reason != filing.reason:
            return False
        if any(line.user_id == filing.reported["id"] for line in earlier.new_lines):
            return False
        return earlier.row.closed_at is None or earlier.row.closed_at > self._clock.now() - DAY_MS

    def _file(self, connection: Connection, filing: _Filing) -> None:
        both = {filing.reporter, filing.reported["id"]}
        authors = {line.user_id for line in filing.lines}
        # The lock orders one reporter's filings, and keeps these accounts from being deleted.
        present = set(lock_users(connection, users.c.id.in_(both | authors)))
        if not both <= present:
            raise Refusal("not_found", "that account has just been deleted")
        earlier = _find_earlier(connection, filing)
        if self._repeats(filing, earlier):
            return
        if earlier is not None and earlier.row.status == "open":
            number, lines = earlier.row.number, earlier.new_lines
            _amend(connection, filing, earlier)
        else:
            number, lines = self._open(connection, filing), filing.lines
        _attach(connection, filing, number, [line for line in lines if line.user_id in present])

    def _open(self, connection: Connection, filing: _Filing) -> int:
        still_open = (reports.c.user_id == filing.reporter, reports.c.closed_at.is_(None))
        if connection.execute(select(func.count()).where(*still_open)).scalar_one() >= MAX_OPEN:
            raise Refusal(
                "rate_limited", f"you have {MAX_OPEN} reports waiting for a moderator already"
            )
        row = insert(reports).values(
            user_id=filing.reporter,
            reported=filing.reported["id"],
            reported_name=filing.reported["name"],
            table_id=filing.table,
            reason=filing.reason,
            text=filing.text or "",
            match=filing.match,
            status="open",
            created_at=self._clock.now(),
        )
        number: int = connection.execute(row.returning(reports.c.number)).scalar_one()
        return number


def _find_earlier(connection: Connection, filing: _Filing) -> _Earlier | None:
    case = select(reports).where(
        reports.c.user_id == filing.reporter,
        reports.c.reported == filing.reported["id"],
        reports.c.table_id == filing.table,
    )
    row = connection.execute(case.order_by(reports.c.number.desc()).limit(1)).first()
    if row is None:
        return None
    kept = set(read_lines(connection, row.number))
    new_text = None if filing.text in row.text.splitlines() else filing.text
    return _Earlier(row, new_text, [line for line in filing.lines if line not in kept])


def _amend(connection: Connection, filing: _Filing, earlier: _Earlier) -> None:
    texts = earlier.row.text.splitlines()
    if earlier.new_text:
        if len(texts) >= MAX_TEXTS:
            raise Refusal("rate_limited", f"you can write at most {MAX_TEXTS} times in one report")
        texts.append(earlier.new_text)
    change = update(reports).where(reports.c.number == earlier.row.number)
    connection.execute(
        change.values(reason=filing.reason, text="\n".join(texts), match=filing.match)
    )


def _attach(connection: Connection, filing: _Filing, report: int, lines: list[Line]) -> None:
    positions = select(report_lines.c.position).where(report_lines.c.report == report)
    start = max(connection.scalars(positions), default=-1) + 1
    shared = {"report": report, "reporter": filing.reporter, "reported": filing.reported["id"]}
    rows = [
        {"position": position, **shared, **line._asdict()}
        for position, line in enumerate(lines[: MAX_LINES - start], start)
    ]
    if rows:
        connection.execute(insert(report_lines), rows)
