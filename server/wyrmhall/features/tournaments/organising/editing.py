"""Changes a tournament's name, description, start and weekly repeat."""

import contextlib
from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec.structs import replace

from wyrmhall.features.tournaments.changes import set_head
from wyrmhall.features.tournaments.organising.authority import require_no_hands_seen
from wyrmhall.features.tournaments.organising.choices import checked_start
from wyrmhall.features.tournaments.organising.news import News
from wyrmhall.features.tournaments.organising.office import Office
from wyrmhall.features.tournaments.organising.roster import Roster, players_of
from wyrmhall.features.tournaments.organising.weekly import repeat_weekly
from wyrmhall.features.tournaments.organising.wording import clean_text, clean_title
from wyrmhall.gateway.socket.session import Session
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.organising import MAX_TITLE, TournamentEdit


@dataclass(frozen=True, slots=True)
class Editing:
    office: Office
    news: News

    async def edit(self, session: Session, request: TournamentEdit) -> None:
        user = session.me["id"]
        wanted: dict[str, Any] = {"starts_at": request.starts_at, "weekly": request.weekly}
        if request.name is not None:
            wanted["name"] = clean_title(request.name, "name", MAX_TITLE)
        if request.description is not None:
            wanted["description"] = clean_text(request.description, "description")
        if wanted.get("name") or wanted.get("description"):
            await self.office.require_voice(user)
        # A new start is told to every player, as an announcement is.
        moves = request.starts_at is not None
        async with self.office.rates.news.counting(user) if moves else contextlib.nullcontext():
            await self.office.organise(
                user, request.tournament, "edit", lambda roster: self._edit(roster, user, wanted)
            )

    def _edit(self, roster: Roster, by: str, wanted: dict[str, Any]) -> bool:
        connection, head = roster.connection, roster.head
        new = {key: each for key, each in wanted.items() if each not in (None, getattr(head, key))}
        if not new:
            return False
        if "weekly" in new and head.next is not None:
            raise Refusal("forbidden", "next week's tournament is made, so change that one")
        if new.get("weekly") and head.ended_at is not None:
            raise Refusal("forbidden", "this tournament is over")
        if new.get("name") or new.get("description"):
            require_no_hands_seen(connection, head, by)
        if "starts_at" in new:
            if roster.started:
                raise Refusal("forbidden", "this tournament has already started")
            start = checked_start(new["starts_at"], roster.now)
            new["terms"] = msgspec.json.encode(replace(head.terms, first_at=start, week=0))
            self.news.tell_players(connection, head, "“{tournament}” has a new start.", by)
        set_head(connection, head.id, **new)
        if new.get("weekly") and roster.started:
            edited = replace(head, **new)
            repeat_weekly(connection, self.office.changes, edited, held=True)
        self.news.changed(connection, [by, *players_of(connection, head.id)])
        return True
