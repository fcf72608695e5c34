"""Makes the tournament that an organiser asks for."""

from dataclasses import dataclass

from wyrmhall.features.tournaments.organising.choices import terms_of
from wyrmhall.features.tournaments.organising.founding import found
from wyrmhall.features.tournaments.organising.office import Office
from wyrmhall.features.tournaments.records import Head
from wyrmhall.gateway.socket.session import Session
from wyrmhall.ids import unguessable
from wyrmhall.settings import Settings
from wyrmhall_protocol.topics.organising import TournamentCreate, TournamentId


@dataclass(frozen=True, slots=True)
class Creation:
    settings: Settings
    office: Office

    async def create(self, session: Session, request: TournamentCreate) -> TournamentId:
        head = Head(
            id=unguessable(),
            key=None,
            name=request.name,
            description=request.description,
            game=request.game,
            terms=terms_of(request, self.settings.rated_turn_ms),
            clan=request.clan,
            code=request.code,
            listed="registered" in session.me and not request.private,
            weekly=request.weekly,
            next=None,
            status="waiting",
            version=1,
            created_at=self.office.changes.clock.now(),
            starts_at=request.starts_at,
            paused_at=None,
            ended_at=None,
            round=0,
            planned_rounds=None,
            ends_at=None,
            next_round_at=None,
        )
        casters = request.casters or []
        await self.office.store.write(
            lambda c: found(c, self.office.changes, head, [session.me["id"]], casters)
        )
        return {"tournament": head.id}
