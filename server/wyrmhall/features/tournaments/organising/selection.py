"""Decides who plays: removing a player, bringing in a substitute, and a clan's line-up."""

from dataclasses import dataclass
from functools import partial

from sqlalchemy import update

from wyrmhall.features.tournaments.loading import staff_of
from wyrmhall.features.tournaments.organising.admission import admit_newcomer, require_still_in
from wyrmhall.features.tournaments.organising.authority import (
    leaders_of,
    require_unfinished,
)
from wyrmhall.features.tournaments.organising.challenging import start_if_lined_up
from wyrmhall.features.tournaments.organising.news import News
from wyrmhall.features.tournaments.organising.notes import write_note
from wyrmhall.features.tournaments.organising.office import Office
from wyrmhall.features.tournaments.organising.roster import Place, Roster
from wyrmhall.features.tournaments.records import CASTER
from wyrmhall.features.tournaments.schema import entrants
from wyrmhall.gateway.socket.session import Session
from wyrmhall.users.clans import membership_of
from wyrmhall.users.directory import UserDirectory
from wyrmhall.users.invitations import may_invite
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.organising import (
    TournamentLineup,
    TournamentRemove,
    TournamentReplace,
)


@dataclass(frozen=True, slots=True)
class Selection:
    office: Office
    directory: UserDirectory
    news: News

    async def remove(self, session: Session, request: TournamentRemove) -> None:
        by, user, tournament = session.me["id"], await self._find(request.user), request.tournament
        if request.from_team:
            await self.office.change(by, tournament, partial(self._drop, captain=by, user=user))
        else:
            job = partial(self._remove, by=by, user=user)
            await self.office.organise(by, tournament, "remove_from", job)

    async def replace(self, session: Session, request: TournamentReplace) -> None:
        by = session.me["id"]
        user, substitute = await self._find(request.user), await self._find(request.substitute)
        job = partial(self._replace, by=by, user=user, substitute=substitute)
        async with self.office.rates.substitutes.counting(by):
            await self.office.organise(by, request.tournament, "replace_in", job)

    async def line_up(self, session: Session, request: TournamentLineup) -> None:
        user = session.me["id"]

        def line_up(roster: Roster) -> None:
            clan = _line_up(roster, user, request.entrants)
            start_if_lined_up(roster)
            self.news.changed(roster.connection, leaders_of(roster.connection, clan))

        await self.office.change(user, request.tournament, line_up)

    def _remove(self, roster: Roster, by: str, user: str) -> bool:
        connection, head = roster.connection, roster.head
        entrant = _place_of(roster, user).entrant
        if entrant is None or entrant.state == "removed":
            return False
        require_unfinished(head)
        members = roster.members(entrant)
        if entrant.seed and members == [user]:
            # They keep their line in the standings, under their name.
            roster.change(entrant, state="removed")
        else:
            roster.bar_player(user)
            roster.note_vacancy(entrant)
        write_note(roster, "removed", by, users=(user,))
        self.news.changed(connection, members)
        self.news.tell(connection, head, [user], "You were removed from “{tournament}”.", by)
        return True

    def _drop(self, roster: Roster, captain: str, user: str) -> None:
        """Until the start a captain can send a player out of their team, who then enters alone."""
        connection, own = roster.connection, roster.place_of(captain)
        team = own.entrant if own and not roster.started else None
        if not (team and team.team and roster.members(team)[0] == captain != user):
            raise Refusal("forbidden", "only a captain can change their team, and before the start")
        if user in (members := roster.members(team)):
            roster.forget_player(user)
            roster.note_vacancy(team)
            roster.add_player(roster.add_entrant(None, team.clan), user)
            self.news.changed(connection, members)
            words = "{user} took you out of their team. You are still in “{tournament}”."
            self.news.tell(connection, roster.head, [user], words, captain)

    def _replace(self, roster: Roster, by: str, user: str, substitute: str) -> bool:
        connection, head = roster.connection, roster.head
        (entrant, position), theirs = _place_of(roster, user), roster.place_of(substitute)
        if entrant is None and theirs and theirs.entrant:
            return False
        require_unfinished(head)
        if entrant is None:
            raise _not_entered()
        if theirs is not None:
            raise Refusal("forbidden", "a substitute cannot be someone who has already entered")
        if substitute != by and not may_invite(connection, by, [substitute]):
            raise Refusal("forbidden", "that player takes no invitations from you")
        require_still_in(roster, entrant)
        if admit_newcomer(roster, substitute) != entrant.clan:
            raise Refusal("forbidden", "a substitute must be from the same clan")
        self.news.changed(connection, [*roster.members(entrant), substitute])
        roster.bar_player(user)
        roster.add_player(entrant, substitute, position)
        write_note(roster, "replaced", by, users=(user, substitute))
        tell = partial(self.news.tell, connection, head, by=by)
        tell([user], "A substitute has taken your place in “{tournament}”.")
        words = "{user} has entered you in “{tournament}” as a substitute."
        if staff_of(connection, head.id, CASTER) and substitute != by:
            roster.set_unasked(substitute, unasked=True)
            words += " Its casters will see your hand only if you agree on its page."
        tell([substitute], words)
        return True

    async def _find(self, id_or_name: str) -> str:
        return (await self.directory.find_person(id_or_name)).user["id"]


def _line_up(roster: Roster, officer: str, wanted: list[int]) -> str:
    """Returns the officer's clan."""
    connection, rules = roster.connection, roster.head.terms.rules
    if rules.format != "clan_match":
        raise Refusal("bad_request", "only a clan match has line-ups")
    own = membership_of(connection, officer)
    if not (own and own.leads and own.clan in rules.clans):
        raise Refusal("forbidden", "only a clan's owner and officers can name its line-up")
    if roster.started:
        raise Refusal("forbidden", "the line-ups were locked at the start")
    if len(wanted) > rules.boards or len(set(wanted)) < len(wanted):
        raise Refusal("bad_request", f"a line-up has up to {rules.boards} different entrants")
    of_clan = entrants.c.clan == own.clan
    ready = {each.number: each for each in roster.entrants(of_clan, entrants.c.state == "active")}
    if not ready.keys() >= set(wanted):
        raise Refusal("not_found", "a line-up can only name those who have entered for your clan")
    everyone = update(entrants).where(entrants.c.tournament == roster.head.id, of_clan)
    connection.execute(everyone.values(lineup=0))
    for board, number in enumerate(wanted, 1):
        roster.change(ready[number], lineup=board)
    return own.clan


def _place_of(roster: Roster, user: str) -> Place:
    if (place := roster.place_of(user)) is None:
        raise _not_entered()
    return place


def _not_entered() -> Refusal:
    return Refusal("not_found", "that player is not in this tournament")
