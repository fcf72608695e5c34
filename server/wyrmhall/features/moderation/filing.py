"""Stores a report, or adds to the open one of its case."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, func, insert, select, update

from wyrmhall.features.moderation.evidence import (
    Line,
    read_lines,
)
from wyrmhall.features.moderation.report_rows import report_lines, reports
from wyrmhall.users.directory import users
from wyrmhall.users.locks import lock_users
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.fields import DAY_MS

MAX_OPEN = 20
"""Open reports by one user."""
MAX_TEXTS = 5
MAX_LINES = 400


@dataclass(frozen=True, slots=True)
class Filing:
    reporter: str
    reported: User
    table: str
    reason: str
    text: str | None
    match: str | None
    lines: list[Line]
    clan: str | None = None
    """A copy of its page. A page that has changed since makes a new case."""


class _Earlier(NamedTuple):
    """The latest report of the same case, and what a filing has that it lacks."""

    row: Row[Any]
    new_text: str | None
    new_lines: list[Line]


def is_repeat(connection: Connection, filing: Filing, now: int) -> bool:
    return _repeats(filing, _find_earlier(connection, filing), now)


def _repeats(filing: Filing, earlier: _Earlier | None, now: int) -> bool:
    """Whether a filing adds nothing to a report that is open, or was closed within a day."""
    if earlier is None or earlier.new_text or earlier.row.reason != filing.reason:
        return False
    if any(line.user_id == filing.reported["id"] for line in earlier.new_lines):
        return False
    return earlier.row.closed_at is None or earlier.row.closed_at > now - DAY_MS


def file_report(connection: Connection, filing: Filing, now: int) -> None:
    both = {filing.reporter, filing.reported["id"]}
    authors = {line.user_id for line in filing.lines}
    # The lock orders one reporter's filings, and keeps these accounts from being deleted.
    present = set(lock_users(connection, users.c.id.in_(both | authors)))
    if not both <= present:
        raise Refusal("not_found", "that account has just been deleted")
    earlier = _find_earlier(connection, filing)
    if _repeats(filing, earlier, now):
        return
    if earlier is not None and earlier.row.status == "open":
        number, lines = earlier.row.number, earlier.new_lines
        _amend(connection, filing, earlier)
    else:
        number, lines = _open(connection, filing, now), filing.lines
    _attach(connection, filing, number, [line for line in lines if line.user_id in present])


def _open(connection: Connection, filing: Filing, now: int) -> int:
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
        clan=filing.clan,
        status="open",
        created_at=now,
    )
    number: int = connection.execute(row.returning(reports.c.number)).scalar_one()
    return number


def _find_earlier(connection: Connection, filing: Filing) -> _Earlier | None:
    case = select(reports).where(
        reports.c.user_id == filing.reporter,
        reports.c.reported == filing.reported["id"],
        reports.c.table_id == filing.table,
        reports.c.clan == filing.clan,
    )
    row = connection.execute(case.order_by(reports.c.number.desc()).limit(1)).first()
    if row is None:
        return None
    kept = set(read_lines(connection, row.number))
    new_text = None if filing.text in row.text.splitlines() else filing.text
    return _Earlier(row, new_text, [line for line in filing.lines if line not in kept])


def _amend(connection: Connection, filing: Filing, earlier: _Earlier) -> None:
    texts = earlier.row.text.splitlines()
    if earlier.new_text:
        if len(texts) >= MAX_TEXTS:
            raise Refusal("rate_limited", f"you can write at most {MAX_TEXTS} times in one report")
        texts.append(earlier.new_text)
    change = update(reports).where(reports.c.number == earlier.row.number)
    connection.execute(
        change.values(reason=filing.reason, text="\n".join(texts), match=filing.match)
    )


def _attach(connection: Connection, filing: Filing, report: int, lines: list[Line]) -> None:
    positions = select(report_lines.c.position).where(report_lines.c.report == report)
    start = max(connection.scalars(positions), default=-1) + 1
    shared = {"report": report, "reporter": filing.reporter, "reported": filing.reported["id"]}
    rows = [
        {"position": position, **shared, **line._asdict()}
        for position, line in enumerate(lines[: MAX_LINES - start], start)
    ]
    if rows:
        connection.execute(insert(report_lines), rows)
