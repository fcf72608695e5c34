"""Makes the tournament that an organiser asks for."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace
from sqlalchemy import Connection, func, select

from wyrmhall.features.tournaments.organising.authority import leaders_of
from wyrmhall.features.tournaments.organising.choices import checked_start, terms_of
from wyrmhall.features.tournaments.organising.founding import UNSTARTED, found
from wyrmhall.features.tournaments.organising.limits import MAX_UNFINISHED
from wyrmhall.features.tournaments.organising.news import News
from wyrmhall.features.tournaments.organising.office import Office
from wyrmhall.features.tournaments.organising.wording import clean_code, clean_text, clean_title
from wyrmhall.features.tournaments.records import ORGANISER, Head
from wyrmhall.features.tournaments.schema import staff, tournaments
from wyrmhall.gateway.socket.session import Session
from wyrmhall.ids import unguessable
from wyrmhall.settings import Settings
from wyrmhall.tables.casters import find_casters
from wyrmhall.tables.offer import require_offered
from wyrmhall.users.blocks import any_block, require_no_block
from wyrmhall.users.clans import badges_of, membership_of
from wyrmhall.users.directory import UserDirectory, users
from wyrmhall.users.invitations import may_invite
from wyrmhall.users.locks import lock_users
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.organising import MAX_TITLE, TournamentCreate, TournamentId

_CALLED_OUT = "{user} challenges {clan} to a battle in {game}."
_CHALLENGED = "{user} of {clan} challenges your clan to a battle in {game}."


@dataclass(frozen=True, slots=True)
class Creation:
    settings: Settings
    office: Office
    directory: UserDirectory
    news: News

    async def create(self, session: Session, request: TournamentCreate) -> TournamentId:
        user, store = session.me["id"], self.office.store
        key = request.key and f"{user}:{request.key}"
        if key and (earlier := await store.read(partial(_made_with, key=key))):
            return {"tournament": earlier}
        require_offered(self.settings, request.game)
        head = self._head(session.me, request, key)
        await self.office.require_voice(user)
        casters = [each["id"] for each in await find_casters(self.directory, request.casters)]
        await require_no_block(store, user, casters)
        own_clan = await store.read(partial(_clan_led, head=head, user=user))
        if request.challenge:
            head = replace(head, terms=replace(head.terms, challenger=own_clan))
        async with self.office.rates.created.counting(user):
            told = await self._rivals_to_tell(head, own_clan)
            job = partial(self._store, head=head, user=user, casters=casters, told=told)
            return {"tournament": await store.write(job)}

    def _head(self, organiser: User, request: TournamentCreate, key: str | None) -> Head:
        now, is_registered = self.office.changes.clock.now(), "registered" in organiser
        if request.rated and not is_registered:
            raise Refusal("forbidden", "only a registered player can make a rated tournament")
        return Head(
            id=unguessable(),
            key=key,
            name=clean_title(request.name, "name", MAX_TITLE),
            description=clean_text(request.description, "description"),
            game=request.game,
            terms=terms_of(request, self.settings.rated_turn_ms),
            clan=request.clan,
            code=clean_code(request.code),
            listed=is_registered and not request.private,
            weekly=request.weekly,
            created_at=now,
            starts_at=None if request.starts_at is None else checked_start(request.starts_at, now),
            **UNSTARTED,
        )

    async def _rivals_to_tell(self, head: Head, own_clan: str | None) -> list[str]:
        """Past the limit a challenge is refused. Any other battle is made without a word."""
        told, excused = [], () if head.terms.challenger else (Refusal,)
        for rival in (clan for clan in head.terms.rules.clans if clan != own_clan):
            with contextlib.suppress(*excused):
                await self.office.rates.battles.spend(f"{own_clan}:{rival}")
                told.append(rival)
        return told

    def _store(
        self, connection: Connection, head: Head, user: str, casters: list[str], told: Sequence[str]
    ) -> str:
        # The organiser's lock makes their resends, and the count of their tournaments, take turns.
        existing = lock_users(connection, users.c.id.in_([user, *casters]))
        if user not in existing:
            raise Refusal("forbidden", "that account has been closed or banned")
        if head.key and (earlier := _made_with(connection, head.key)):
            return earlier
        _require_room(connection, user)
        casters = [each for each in casters if each in existing]
        found(connection, self.office.changes, head, [user], casters)
        self.news.changed(connection, existing)
        willing = [each for each in casters if may_invite(connection, user, [each])]
        self.news.tell(connection, head, willing, "{user} named you to cast a tournament.", user)
        for rival in told:
            officers = leaders_of(connection, rival)
            heeding = [each for each in officers if not any_block(connection, [user], [each])]
            words = _CHALLENGED if head.terms.challenger else _CALLED_OUT
            self.news.tell(connection, head, heeding, words, user, head.terms.challenger or rival)
            self.news.changed(connection, heeding)
        return head.id


def _made_with(connection: Connection, key: str) -> str | None:
    made: str | None = connection.scalar(select(tournaments.c.id).where(tournaments.c.key == key))
    return made


def _clan_led(connection: Connection, head: Head, user: str) -> str | None:
    """The clan for which its maker acts, if a tournament is a clan's own or a battle."""
    rivals = head.terms.rules.clans
    if not (head.clan or rivals):
        return None
    named = {clan for clan in (head.clan, *rivals) if clan}
    if unknown := named - badges_of(connection, named).keys():
        raise Refusal("not_found", f"there is no clan {min(unknown)!r}")
    own = membership_of(connection, user)
    if not (own and own.leads and head.clan in (None, own.clan) and own.clan in (rivals or named)):
        raise Refusal("forbidden", "only a clan's owner and officers can make its tournaments")
    return own.clan


def _require_room(connection: Connection, user: str) -> None:
    theirs = select(func.count()).join_from(
        staff, tournaments, tournaments.c.id == staff.c.tournament
    )
    theirs = theirs.where(staff.c.user_id == user, staff.c.role == ORGANISER)
    if (
        connection.execute(theirs.where(tournaments.c.ended_at.is_(None))).scalar_one()
        >= MAX_UNFINISHED
    ):
        raise Refusal(
            "forbidden", f"you can organise at most {MAX_UNFINISHED} unfinished tournaments"
        )
