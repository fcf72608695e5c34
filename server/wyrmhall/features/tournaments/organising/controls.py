"""An organiser's requests about the tournament as a whole."""

from collections import Counter
from dataclasses import dataclass
from functools import partial

from wyrmhall.features.tournaments.changes import postpone, set_ended, set_head
from wyrmhall.features.tournaments.organising.authority import require_unfinished
from wyrmhall.features.tournaments.organising.founding import EXPIRE, LONGEST_PAUSE_MS
from wyrmhall.features.tournaments.organising.news import News
from wyrmhall.features.tournaments.organising.notes import has_note, write_note
from wyrmhall.features.tournaments.organising.office import Office
from wyrmhall.features.tournaments.organising.roster import Roster
from wyrmhall.gateway.socket.session import Session
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.organising import (
    TournamentAnnounce,
    TournamentCancel,
    TournamentPause,
    TournamentStart,
)


@dataclass(frozen=True, slots=True)
class Controls:
    office: Office
    news: News

    async def start(self, session: Session, request: TournamentStart) -> None:
        await self.office.organise(session.me["id"], request.tournament, "start", _start)

    async def pause(self, session: Session, request: TournamentPause) -> None:
        user = session.me["id"]
        action, job = ("pause", self._pause) if request.paused else ("resume", resume)
        await self.office.organise(user, request.tournament, action, partial(job, by=user))

    async def cancel(self, session: Session, request: TournamentCancel) -> None:
        user = session.me["id"]
        text = await self.office.remark(user, request.text)
        job = partial(cancel, by=user, text=text)
        await self.office.organise(user, request.tournament, "cancel", job)

    async def announce(self, session: Session, request: TournamentAnnounce) -> None:
        user = session.me["id"]
        key = request.key and f"{user}:{request.key}"
        sent = partial(has_note, tournament=request.tournament, key=key)
        if await self.office.store.read(sent):
            return
        if (text := await self.office.remark(user, request.text)) is None:
            raise Refusal("bad_request", "the text is blank")

        def announce(roster: Roster) -> bool:
            connection, head = roster.connection, roster.head
            if sent(connection):
                return False
            write_note(roster, "announced", user, key, text=text)
            words = "{user} has a message for the players of “{tournament}”."
            self.news.tell_players(connection, head, words, user)
            return True

        async with self.office.rates.news.counting(user):
            await self.office.organise(user, request.tournament, "announce", announce)

    def _pause(self, roster: Roster, by: str) -> bool:
        connection, head = roster.connection, roster.head
        require_unfinished(head)
        if not roster.started:
            raise Refusal("forbidden", "this tournament has not started")
        if head.status == "paused":
            return False
        set_head(connection, head.id, status="paused", paused_at=roster.now)
        self.office.changes.timers.set(connection, EXPIRE, head.id, roster.now + LONGEST_PAUSE_MS)
        write_note(roster, "paused", by)
        return True


def cancel(roster: Roster, by: str | None = None, text: str | None = None) -> bool:
    """The step that follows aborts its tables, and tells its players."""
    head = roster.head
    if head.status == "cancelled":
        return False
    require_unfinished(head)
    set_ended(roster.connection, head.id, "cancelled", roster.now, paused_at=None)
    write_note(roster, "cancelled", by, text=text)
    return True


def _start(roster: Roster) -> bool:
    if roster.head.status == "cancelled":
        require_unfinished(roster.head)
    if roster.started:
        return False
    _require_players(roster)
    set_head(roster.connection, roster.head.id, starts_at=roster.now)
    return True


def _require_players(roster: Roster) -> None:
    """Those who came alone count, since the start makes teams of them."""
    terms, entrants = roster.head.terms, roster.entrants()
    sides = Counter(each.clan for each in entrants if each.state == "active")
    alone = Counter(each.clan for each in entrants if each.state == "incomplete" and not each.team)
    sides += {clan: count // terms.team_size for clan, count in alone.items()}
    if terms.rules.clans and len(sides) < 2:
        raise Refusal("forbidden", "a battle needs players from two clans before it can start")
    if sides.total() < (least := min(terms.rules.sizes)):
        what = "players" if terms.team_size == 1 else "full teams"
        raise Refusal("forbidden", f"it needs {least} {what} to start, and has {sides.total()}")


def resume(roster: Roster, by: str | None = None) -> bool:
    head = roster.head
    if head.status != "paused":
        return False
    set_head(roster.connection, head.id, status="running", paused_at=None)
    postpone(
        roster.connection, head.id, max(0, roster.now - (head.paused_at or roster.now)), roster.now
    )
    write_note(roster, "resumed", by)
    return True
