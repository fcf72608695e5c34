"""A clan match that one clan offers and the other accepts. Neither of them organises it."""

from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection

from wyrmhall.features.tournaments.changes import set_head
from wyrmhall.features.tournaments.loading import staff_of
from wyrmhall.features.tournaments.organising.authority import leaders_of, require_unfinished
from wyrmhall.features.tournaments.organising.controls import cancel
from wyrmhall.features.tournaments.organising.news import News
from wyrmhall.features.tournaments.organising.office import Office
from wyrmhall.features.tournaments.organising.roster import Roster
from wyrmhall.features.tournaments.records import ORGANISER, Head
from wyrmhall.features.tournaments.schema import entrants
from wyrmhall.gateway.socket.session import Session
from wyrmhall.users.clans import membership_of
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.fields import DAY_MS
from wyrmhall_protocol.topics.organising import TournamentAnswer

MUSTER_MS = 2 * DAY_MS
"""How long members have to enter, once a challenge is accepted."""


@dataclass(frozen=True, slots=True)
class Challenging:
    office: Office
    news: News

    async def answer(self, session: Session, request: TournamentAnswer) -> None:
        user = session.me["id"]
        job = self._accept if request.accept else self._decline
        await self.office.change(user, request.tournament, partial(job, by=user))

    def _accept(self, roster: Roster, by: str) -> None:
        connection, head = roster.connection, roster.head
        if _side_led(connection, head, by) == head.terms.challenger:
            raise Refusal("forbidden", "only the clan that was challenged can accept")
        require_unfinished(head)
        if head.starts_at is not None:
            return
        starts_at = roster.now if _is_lined_up(roster) else roster.now + MUSTER_MS
        set_head(connection, head.id, starts_at=starts_at)
        words = "Your clan has a battle with {clan} in {game}. Enter it to play for your clan."
        for clan in head.terms.rules.clans:
            self.news.tell_clan(connection, head, clan, words, about=_rival_of(head, clan))
        self.news.changed(connection, _leaders(connection, head))

    def _decline(self, roster: Roster, by: str) -> None:
        connection, head = roster.connection, roster.head
        own = _side_led(connection, head, by)
        if head.status == "cancelled":
            return
        if roster.started:
            raise Refusal("forbidden", "this battle has begun, so it cannot be called off")
        cancel(roster, by)
        is_declined = head.starts_at is None and own != head.terms.challenger
        words = (
            "{clan} declined your challenge." if is_declined else "{clan} called off the battle."
        )
        self.news.tell(
            connection, head, leaders_of(connection, _rival_of(head, own)), words, by, own
        )
        makers = staff_of(connection, head.id, ORGANISER)
        self.news.changed(connection, [*makers, *_leaders(connection, head)])


def start_if_lined_up(roster: Roster) -> None:
    """An accepted challenge need not wait for its hour once both clans have filled every board."""
    head = roster.head
    if head.terms.challenger and head.starts_at is not None and _is_lined_up(roster):
        set_head(roster.connection, head.id, starts_at=roster.now)


def _is_lined_up(roster: Roster) -> bool:
    rules = roster.head.terms.rules
    named = roster.entrants(entrants.c.lineup > 0, entrants.c.state == "active")
    return len(named) == rules.boards * len(rules.clans)


def _side_led(connection: Connection, head: Head, user: str) -> str:
    if head.terms.challenger is None:
        raise Refusal("bad_request", "this tournament is not a challenge between clans")
    own = membership_of(connection, user)
    if not (own and own.leads and own.clan in head.terms.rules.clans):
        raise Refusal("forbidden", "only the two clans' owners and officers can answer for them")
    return own.clan


def _rival_of(head: Head, clan: str) -> str:
    return next(each for each in head.terms.rules.clans if each != clan)


def _leaders(connection: Connection, head: Head) -> list[str]:
    return [user for clan in head.terms.rules.clans for user in leaders_of(connection, clan)]
