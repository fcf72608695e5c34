"""The server's own copy of a reported match or clan, and its chat. It names users only by id."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct, json
from sqlalchemy import Connection, select

from wyrmhall.features.moderation.lookups import UserOf
from wyrmhall.features.moderation.report_rows import report_lines
from wyrmhall.users.clans import clans
from wyrmhall_protocol.documents import Level, Listing, Status
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.chat import Said
from wyrmhall_protocol.topics.moderation import (
    ReportedClan,
    ReportedLine,
    ReportedMatch,
    ReportedSeat,
)

LINES_COPIED = 100
"""Of the reported user's lines, and again of everyone else's."""


class Line(NamedTuple):
    user_id: str
    room: str
    text: str
    said_at: int
    line: int | None = None

    def shown(self, user_of: UserOf) -> ReportedLine:
        user = user_of(self.user_id)
        shown = ReportedLine(user=user, room=self.room, text=self.text, time=self.said_at)
        if self.line is not None:
            shown["line"] = self.line
        return shown


class SeatCopy(Struct, omit_defaults=True):
    seat: int
    user: str | None = None
    bot: Level | None = None
    rank: int | None = None

    def shown(self, user_of: UserOf) -> ReportedSeat:
        seat = ReportedSeat(seat=self.seat)
        if self.user:
            seat["user"] = user_of(self.user)
        if self.bot:
            seat["bot"] = self.bot
        if self.rank:
            seat["rank"] = self.rank
        return seat


class MatchCopy(Struct, omit_defaults=True):
    """It is made from the table's listing, which has no card or invite, and follows any delay."""

    game: str
    status: Status
    rated: bool
    seats: list[SeatCopy]
    ending: str | None = None

    @classmethod
    def of(cls, listing: Listing) -> "MatchCopy":
        result = listing.get("result")
        # A faulty plug-in may give a rank that is no number.
        ranks = {n: r for n, r in result["ranks"].items() if type(r) is int} if result else {}
        seats = [
            SeatCopy(int(number), seat.get("user"), seat.get("bot"), ranks.get(number))
            for number, seat in listing["seats"].items()
        ]
        ending = result["reason"] if result else None
        return cls(listing["game"], listing["status"], "rated" in listing, seats, ending)

    def shown(self, user_of: UserOf) -> ReportedMatch:
        seats = [seat.shown(user_of) for seat in self.seats]
        match = ReportedMatch(game=self.game, status=self.status, rated=self.rated, seats=seats)
        if self.ending:
            match["ending"] = self.ending
        return match


def copy_lines(transcript: Sequence[Said], reported: str) -> list[Line]:
    lines = [Line(s["user"]["id"], _room_of(s), s["text"], s["time"]) for s in transcript]
    return newest(lines, reported)


def copy_clan(connection: Connection, clan: str) -> str:
    query = select(*clans.c["id", "name", "emblem", "description"]).where(clans.c.id == clan)
    if (row := connection.execute(query).first()) is None:
        raise Refusal("not_found", "there is no such clan, or it has closed")
    copy = ReportedClan(id=row.id, name=row.name, emblem=row.emblem, description=row.description)
    return json.encode(copy).decode()


def newest(lines: Sequence[Line], reported: str) -> list[Line]:
    """Others cannot push out the reported user's lines by flooding the chat."""
    theirs = [index for index, line in enumerate(lines) if line.user_id == reported]
    others = [index for index, line in enumerate(lines) if line.user_id != reported]
    return [lines[index] for index in sorted(theirs[-LINES_COPIED:] + others[-LINES_COPIED:])]


def _room_of(said: Said) -> str:
    return f"team {said['team'] + 1}" if "team" in said else said["room"]


def read_lines(connection: Connection, report: int) -> list[Line]:
    query = select(*report_lines.c[Line._fields]).where(report_lines.c.report == report)
    rows = connection.execute(query.order_by(report_lines.c.position))
    return sorted((Line(*row) for row in rows), key=lambda line: line.said_at)
