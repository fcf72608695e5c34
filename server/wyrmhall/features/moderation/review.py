"""Lists, shows and closes reports. To a moderator, one about themself does not exist."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
from sqlalchemy import Connection, Row, Select, select, update

from wyrmhall.clock import Clock
from wyrmhall.features.moderation.authority import Authority
from wyrmhall.features.moderation.evidence import MatchCopy, read_lines
from wyrmhall.features.moderation.log import ModerationLog
from wyrmhall.features.moderation.lookups import look_up, narrowed, read_page
from wyrmhall.features.moderation.order import Order
from wyrmhall.features.moderation.report_rows import reports
from wyrmhall.gateway.http.responses import integer
from wyrmhall.store.store import Store
from wyrmhall.tables.listings import decode_listing
from wyrmhall.tables.schema import tables
from wyrmhall.users.directory import users
from wyrmhall.users.locks import lock_users
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.moderation import (
    Acted,
    Evidence,
    ReportedClan,
    ReportPage,
    ReportStatus,
    ReportSummary,
)


@dataclass(frozen=True, slots=True)
class Review:
    store: Store
    clock: Clock
    log: ModerationLog

    async def page(self, reader: Authority, status: str, after: int | None) -> ReportPage:
        query = narrowed(_visible_to(reader), reports.c.status, status)

        def job(connection: Connection) -> ReportPage:
            rows, cursor = read_page(connection, query, reports.c.number, after)
            page = ReportPage(reports=_summaries(connection, rows))
            if cursor:
                page["next"] = cursor
            return page

        return await self.store.read(job)

    async def evidence(self, reader: Authority, report: str) -> Evidence:
        def job(connection: Connection) -> Evidence:
            row = _find(connection, reader, report)
            evidence = Evidence(
                report=_summaries(connection, [row])[0],
                reported_name=row.reported_name,
                texts=row.text.splitlines(),
                chat=[],
            )
            if row.match is not None:
                self._add_table(connection, reader, row, evidence)
            elif row.clan is not None:
                lines = read_lines(connection, row.number)
                user_of = look_up(connection, [line.user_id for line in lines])
                evidence["chat"] = [line.shown(user_of) for line in lines]
            return evidence

        return await self.store.read(job)

    def _add_table(
        self, connection: Connection, reader: Authority, row: Row[Any], evidence: Evidence
    ) -> None:
        match = msgspec.json.decode(row.match, type=MatchCopy)
        lines = read_lines(connection, row.number)
        ids = [*(seat.user for seat in match.seats), *(line.user_id for line in lines)]
        user_of = look_up(connection, ids)
        evidence["match"] = match.shown(user_of)

        current = select(tables.c.listing).where(tables.c.id == row.table_id)
        listing = decode_listing(connection.execute(current).scalar_one())
        if "result" in listing:
            evidence["match"]["replay"] = f"/t/{row.table_id}/replay"
        elif reader.takes_part_in(connection, row.table_id):
            # The reporter may have quoted their team's room, so their text is held back too.
            evidence["withheld"], evidence["texts"], lines = "playing", [], []
        elif reader.moderator and "delay_ms" in listing:
            # Even when no line is that new, because a new line shows that the match goes on.
            evidence["withheld"] = "delay"
            shown_until = self.clock.now() - listing["delay_ms"]
            lines = [line for line in lines if line.said_at <= shown_until]
        evidence["chat"] = [line.shown(user_of) for line in lines]

    async def close(self, status: ReportStatus, order: Order) -> Acted:
        def job(connection: Connection) -> None:
            row = _find(connection, order.by, order.target)
            # Users before reports, as when an account is deleted.
            lock_users(connection, users.c.id == row.reported)
            change = update(reports).where(
                reports.c.number == row.number, reports.c.closed_at.is_(None)
            )
            closed = connection.execute(change.values(status=status, closed_at=self.clock.now()))
            if not closed.rowcount:
                raise Refusal("forbidden", "that report has been closed already")
            self.log.add(connection, order, row.reported, report=row.number)

        await self.store.write(job)
        return {}


def reports_about(connection: Connection, reader: Authority, user: str) -> list[ReportSummary]:
    query = narrowed(_visible_to(reader), reports.c.reported, user)
    return _summaries(connection, read_page(connection, query, reports.c.number, None)[0])


def _visible_to(reader: Authority) -> Select[Any]:
    return select(reports).where(reports.c.reported.not_in(reader.own))


def _find(connection: Connection, reader: Authority, report: str) -> Row[Any]:
    number = integer(report.removeprefix("#"), "report")
    row = connection.execute(_visible_to(reader).where(reports.c.number == number)).first()
    if row is None:
        raise Refusal("not_found", f"there is no report {number}")
    return row


def _summaries(connection: Connection, rows: Sequence[Row[Any]]) -> list[ReportSummary]:
    user_of = look_up(connection, [id for row in rows for id in (row.user_id, row.reported)])
    summaries = []
    for row in rows:
        summary = ReportSummary(
            id=str(row.number),
            status=row.status,
            time=row.created_at,
            reporter=user_of(row.user_id),
            user=user_of(row.reported),
            reason=row.reason,
        )
        if row.table_id:
            summary["table"] = row.table_id
        if row.clan:
            summary["clan"] = msgspec.json.decode(row.clan, type=ReportedClan)
        summaries.append(summary)
    return summaries
