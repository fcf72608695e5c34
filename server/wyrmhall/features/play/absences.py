"""Tells this node's tables who is connected, and their players what they may claim."""

from collections.abc import Container, Iterable
from typing import NamedTuple

from wyrmhall import trouble
from wyrmhall.background import in_slices
from wyrmhall.gateway.viewers.fanout import Fanout
from wyrmhall.match import claims
from wyrmhall.tables.context import TableContext
from wyrmhall.tables.local import LocalTables
from wyrmhall.tables.table import Table
from wyrmhall_protocol.topics.play import Absence

_QUIET_SHARE = 0.1
"""The first part of an absence is not announced, so that reloading a page alarms nobody."""
_REPEAT_MS = 10_000
"""A push may be lost, so it is repeated for as long as it holds."""


class _Told(NamedTuple):
    push: Absence
    at: int


class AbsenceWatch:
    def __init__(self, context: TableContext, local: LocalTables, fanout: Fanout) -> None:
        self._context = context
        self._local = local
        self._fanout = fanout
        self._told: dict[str, _Told] = {}
        self._lapses = context.cluster.lapses
        # Players may still be on their way back from whatever this node has replaced.
        self._troubled_at = context.clock.steady()
        fanout.presence.on_change.append(self._attendance_changed)
        context.cluster.on_nodes_gone.append(lambda _: self._after_fault())
        context.health.on_recovery.append(self._after_fault)

    def _attendance_changed(self, tables: list[str]) -> None:
        for actor in filter(None, map(self._local.actors.get, tables)):
            if (table := actor.table) is not None:
                table.absences.stale = True

    def _after_fault(self) -> None:
        self._troubled_at = self._context.clock.steady()
        self._attendance_changed(list(self._local.actors))

    async def review(self) -> None:
        context = self._context
        if self._lapses != context.cluster.lapses:
            self._lapses = context.cluster.lapses
            self._after_fault()
        elif context.peers.in_trouble(context.settings):
            # No news of who came or went was lost, so a struggling hall need not be asked again.
            self._troubled_at = context.clock.steady()
        self._told = {each: self._told[each] for each in self._playing(self._told)}
        async for some in in_slices(self._local.actors):
            playing = self._playing(some)
            if stale := {each: table for each, table in playing.items() if table.absences.stale}:
                await self._attend(stale)
            # Whoever has just come or reloaded has not been told.
            self._announce(playing, again=stale)

    def _playing(self, ids: Iterable[str]) -> dict[str, Table]:
        return {
            actor.id: table
            for actor in filter(None, map(self._local.actors.get, ids))
            if (table := actor.table) is not None and table.match.status == "playing"
        }

    async def _attend(self, tables: dict[str, Table]) -> None:
        # Cleared first, so that a change during the wait is not forgotten.
        for table in tables.values():
            table.absences.stale = False
        try:
            attendance = await self._context.cluster.attendance(list(tables))
        except BaseException:
            self._attendance_changed(list(tables))
            raise
        now = self._context.clock.steady()
        for each, table in tables.items():
            table.absences.attend(table.match, attendance[each].seats, now)

    def _announce(self, playing: dict[str, Table], again: Container[str]) -> None:
        now = self._context.clock.steady()
        excused_until = self._troubled_at + self._context.settings.reconnect_ms
        for each, table in playing.items():
            table.absences.excuse(excused_until)
            try:
                push, told = self._push(table, now), self._told.pop(each, None)
            except Exception:
                # One faulty plug-in must not silence the other tables.
                trouble.log.exception("the rules raised on an absence at table %s", each)
                continue
            if push is None:
                if told is not None:
                    self._send(Absence(type="absence", table=each, seats=[], outcomes={}))
                continue
            if told is None or told.push != push or each in again or now >= told.at + _REPEAT_MS:
                self._send(push)
                told = _Told(push, now)
            self._told[each] = told

    def _push(self, table: Table, now: int) -> Absence | None:
        match = table.match
        if len(match.seat_of) < 2 or (found := table.absences.next_claim(match, now)) is None:
            return None
        claim_at, absentees = found
        if claim_at - now > self._context.settings.absence_ms * (1 - _QUIET_SHARE):
            return None
        if table.absences.away.keys() >= set(match.seat_of.values()):
            return None
        allowed = {seat: claims.outcomes(match, seat, absentees) for seat in match.seat_of.values()}
        return Absence(
            type="absence",
            table=match.created.table,
            seats=sorted(absentees.overdue),
            outcomes={str(seat): outcomes for seat, outcomes in allowed.items() if outcomes},
            claim_at=table.timing.time_of_day(claim_at),
        )

    def _send(self, push: Absence) -> None:
        self._fanout.push(push["table"], push, to_players=True)
