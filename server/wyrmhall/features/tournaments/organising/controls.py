"""An organiser's requests about the tournament as a whole."""

from dataclasses import dataclass

from wyrmhall.features.tournaments.changes import set_head
from wyrmhall.features.tournaments.organising.authority import require_organiser
from wyrmhall.features.tournaments.organising.office import Office
from wyrmhall.features.tournaments.organising.roster import Roster
from wyrmhall.gateway.socket.session import Session
from wyrmhall_protocol.topics.organising import TournamentStart


@dataclass(frozen=True, slots=True)
class Controls:
    office: Office

    async def start(self, session: Session, request: TournamentStart) -> None:
        def start(roster: Roster) -> None:
            require_organiser(roster.connection, roster.head, session.me["id"])
            if not roster.started:
                set_head(roster.connection, roster.head.id, starts_at=roster.now)

        await self.office.change(request.tournament, start)
