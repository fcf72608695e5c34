"""The server's own copy of a reported match and its chat. It holds ids, and no names."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from sqlalchemy import Connection, select

from wyrmhall.features.moderation.lookups import UserOf
from wyrmhall.features.moderation.report_rows import report_lines
from wyrmhall_protocol.documents import Level, Listing, Status
from wyrmhall_protocol.topics.chat import Said
from wyrmhall_protocol.topics.moderation import ReportedMatch, ReportedSeat

LINES_COPIED = 100
"""Of the reported user's lines, and again of everyone else's."""


class Line(NamedTuple):
    user_id: str
    room: str
    text: str
    said_at: int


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
    """The newest lines. Others cannot push out the reported user's by flooding the chat."""
    lines = [Line(s["user"]["id"], _room_of(s), s["text"], s["time"]) for s in transcript]
    theirs = [index for index, line in enumerate(lines) if line.user_id == reported]
    others = [index for index, line in enumerate(lines) if line.user_id != reported]
    return [lines[index] for index in sorted(theirs[-LINES_COPIED:] + others[-LINES_COPIED:])]


def _room_of(said: Said) -> str:
    return f"team {said['team'] + 1}" if "team" in said else said["room"]


def read_lines(connection: Connection, report: int) -> list[Line]:
    query = select(*report_lines.c[Line._fields]).where(report_lines.c.report == report)
    rows = connection.execute(query.order_by(report_lines.c.position))
    return sorted((Line(*row) for row in rows), key=lambda line: line.said_at)
