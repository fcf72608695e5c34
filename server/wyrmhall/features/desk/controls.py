"""The requests with which a user works their desk."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from wyrmhall.cluster.rate_limit import RateLimit
from wyrmhall.features.desk.footage import Footage
from wyrmhall.features.desk.rows import PARTS, Change, DeskRows, new_key
from wyrmhall.features.desk.scenes import TournamentOf
from wyrmhall.gateway.socket.session import Session
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.desk import Desk, DeskRevoke, DeskSeek, DeskSet, DeskShow, GetDesk


@dataclass(frozen=True, slots=True)
class Controls:
    rows: DeskRows
    footage: Footage
    changes: RateLimit
    tournament_of: TournamentOf
    token_is_valid: Callable[[str], Awaitable[bool]]
    on_change: Callable[[str, Desk], None]

    async def get(self, session: Session, request: GetDesk) -> Desk:
        if desk := await self.rows.of(session.me["id"]):
            return await self._hand_out(session, desk)
        return await self._change(session, lambda _: {})

    async def show(self, session: Session, request: DeskShow) -> Desk:
        await self.changes.spend(session.me["id"])
        table, tournament = request.table, request.tournament
        if table is not None:
            its_own = (await self.footage.listings.find(table)).get("tournament")
            if tournament not in (None, its_own):
                raise Refusal("bad_request", "that table is not of that tournament")
            tournament = its_own
        elif tournament is not None:
            await self.tournament_of(tournament)

        def switch(desk: Desk) -> dict[str, Any]:
            seq = desk.get("seq") if desk.get("table") == table else None
            return {"tournament": tournament, "table": table, "seq": seq}

        return await self._change(session, switch)

    async def seek(self, session: Session, request: DeskSeek) -> Desk:
        await self.changes.spend(session.me["id"])
        seq = request.seq
        if seq is not None:
            seq = await self.footage.step(request.table, seq, request.by)

        def move(desk: Desk) -> dict[str, Any]:
            if desk.get("table") != request.table:
                raise Refusal("forbidden", "your desk shows another table now")
            return {"seq": seq}

        return await self._change(session, move)

    async def set(self, session: Session, request: DeskSet) -> Desk:
        await self.changes.spend(session.me["id"])
        given = {part: on for part in PARTS if (on := getattr(request, part)) is not None}
        return await self._change(session, lambda _: given)

    async def revoke(self, session: Session, request: DeskRevoke) -> Desk:
        """It is not counted as a change, so that it works however busy the desk has been."""
        return await self._change(
            session, lambda desk: {"key": new_key()} if desk["key"] == request.old else {}
        )

    async def _change(self, session: Session, change: Change) -> Desk:
        desk, changed = await self.rows.change(session.me["id"], change)
        if changed:
            self.on_change(session.me["id"], desk)
        return await self._hand_out(session, desk)

    async def _hand_out(self, session: Session, desk: Desk) -> Desk:
        """A socket can outlive its token for a while, and must not learn the key made after it."""
        if not await self.token_is_valid(session.token_hash):
            raise Refusal("unauthorized", "the token was revoked")
        return desk
