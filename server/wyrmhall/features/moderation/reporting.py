"""Takes reports. A case is one reporter, one reported user, and one table, clan or neither."""

from collections.abc import Awaitable, Callable

import msgspec
from sqlalchemy import select

from wyrmhall.clock import HOUR_MS, Clock
from wyrmhall.cluster import Cluster
from wyrmhall.cluster.rate_limit import RateLimit
from wyrmhall.features.moderation.clans import ClanPowers
from wyrmhall.features.moderation.evidence import (
    Line,
    MatchCopy,
    copy_clan,
    copy_lines,
    newest,
)
from wyrmhall.features.moderation.filing import Filing, file_report, is_repeat
from wyrmhall.features.moderation.order import typed_text
from wyrmhall.features.moderation.report_rows import delete_old
from wyrmhall.gateway.admission import limit_key
from wyrmhall.gateway.socket.session import Session
from wyrmhall.settings import Settings
from wyrmhall.store.store import Store
from wyrmhall.tables.listings import SEATS_WITH_TABLES, Listings
from wyrmhall.tables.schema import seats, tables
from wyrmhall.users.directory import UserDirectory
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.chat import Said
from wyrmhall_protocol.topics.moderation import ClanReport, Report

GUESTS_PER_ADDRESS = 10
"""The guests at one address may together report as often as this many users."""

Transcript = Callable[[str], Awaitable[list[Said]]]


class Reporting:
    def __init__(
        self,
        settings: Settings,
        clock: Clock,
        store: Store,
        cluster: Cluster,
        transcript: Transcript,
        clans: ClanPowers,
    ) -> None:
        self._clans = clans
        self._clock = clock
        self._store = store
        self._transcript = transcript
        self._users, self._listings = UserDirectory(store), Listings(store)
        each = settings.reports_per_hour
        self._by_user = RateLimit(cluster, settings, "reports", each, HOUR_MS, "reports an hour")
        shared, unit = each * GUESTS_PER_ADDRESS, "reports an hour by the guests at an address"
        self._by_address = RateLimit(cluster, settings, "guest_reports", shared, HOUR_MS, unit)

    async def report(self, session: Session, request: Report) -> None:
        await self._submit(session, await self._gather(session.me["id"], request))

    async def report_clan(self, session: Session, request: ClanReport) -> None:
        clan, line, reporter = request.clan, request.line, session.me["id"]
        text = typed_text(request.text, "text")
        rows = await self._store.read(lambda c: self._clans.transcript(c, clan, reporter, line))
        user = await self._store.read(lambda c: self._clans.answerable(c, clan, line))
        reported = await self._find_other(reporter, user)
        lines = newest([Line(r.user_id, "clan", r.text, r.said_at, r.id) for r in rows], user)
        page = await self._store.read(lambda connection: copy_clan(connection, clan))
        filing = Filing(reporter, reported, "", request.reason, text, None, lines, page)
        await self._submit(session, filing)

    async def _submit(self, session: Session, filing: Filing) -> None:
        # Before the limits, so that sending a report again is never refused.
        now = self._clock.now()
        if await self._store.read(lambda connection: is_repeat(connection, filing, now)):
            return
        await self._by_user.spend(filing.reporter)
        if "registered" not in session.me:
            await self._by_address.spend(limit_key(session.address))
        await self._store.write(lambda connection: file_report(connection, filing, now))

    async def forget_old(self) -> None:
        while await self._store.write(lambda connection: delete_old(connection, self._clock.now())):
            pass

    async def _gather(self, reporter: str, request: Report) -> Filing:
        text = typed_text(request.text, "text")
        reported = await self._find_other(reporter, request.user)
        match, lines = None, []
        if table := request.table or "":
            match = msgspec.json.encode(MatchCopy.of(await self._listings.find(table))).decode()
            lines = await self._chat_at(table, reported["id"])
        return Filing(reporter, reported, table, request.reason, text, match, lines)

    async def _find_other(self, reporter: str, user: str) -> User:
        reported = (await self._users.find_person(user)).user
        if reported["id"] == reporter:
            raise Refusal("bad_request", "you cannot report yourself")
        return reported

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
