"""Corrects a game's result. The match, its replay and its ratings stay as they were played."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from wyrmhall.features.tournaments import formats
from wyrmhall.features.tournaments.changes import as_json, set_game
from wyrmhall.features.tournaments.loading import record_of
from wyrmhall.features.tournaments.model import ABSENT, Field, Game
from wyrmhall.features.tournaments.organising.authority import require_unfinished
from wyrmhall.features.tournaments.organising.news import News
from wyrmhall.features.tournaments.organising.notes import write_note
from wyrmhall.features.tournaments.organising.office import Office
from wyrmhall.features.tournaments.organising.roster import Roster
from wyrmhall.features.tournaments.records import Record
from wyrmhall.features.tournaments.settling import settle
from wyrmhall.gateway.socket.session import Session
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.organising import TournamentCorrect


@dataclass(frozen=True, slots=True)
class Corrections:
    office: Office
    news: News

    async def correct(self, session: Session, request: TournamentCorrect) -> None:
        user = session.me["id"]
        text = await self.office.remark(user, request.text)
        job = partial(self._correct, by=user, request=request, text=text)
        await self.office.organise(user, request.tournament, "correct", job)

    def _correct(
        self, roster: Roster, by: str, request: TournamentCorrect, text: str | None
    ) -> bool:
        connection, head = roster.connection, roster.head
        if head.status == "cancelled":
            require_unfinished(head)
        record, key = record_of(connection, head.id), (request.round, request.board, request.number)
        game = next((each for each in record.games if each.key == key), None)
        if game is None or game.places is None or len(game.sides) < 2:
            raise Refusal("not_found", "there is no such game with a result")
        if len(request.places) != len(game.sides):
            raise Refusal("bad_request", f"`places` must have {len(game.sides)} numbers")
        if (places := _ranked(request.places)) == game.places:
            return False
        if head.terms.rules.format == "knockout":
            _require_same_bracket(record, replace(game, places=places))
        set_game(connection, head.id, game, places=as_json(places), corrected=True)
        users = tuple(user for side in game.sides for user in record.players[side])
        write_note(
            roster,
            "corrected",
            by,
            text=text,
            users=users,
            game=key,
            before=game.places,
            after=places,
        )
        if head.status == "finished":
            settle(connection, head.id)
        self.news.tell(
            connection, head, users, "{user} corrected your result in “{tournament}”.", by
        )
        return True


def _ranked(places: Sequence[int]) -> tuple[int, ...]:
    """The same order as a game would give it, so that 1, 1, 2 becomes 1, 1, 3."""
    came = [place for place in places if place != ABSENT]
    return tuple(own and 1 + sum(other < own for other in came) for own in places)


def _require_same_bracket(record: Record, corrected: Game) -> None:
    """Once its round is over, a series must stay decided, and send the same entrants on."""
    is_last = all(each.round <= corrected.round for each in record.games)
    if is_last and record.head.status != "finished":
        return
    everyone = tuple(replace(each, state="active") for each in record.field.entrants)
    played = tuple(each for each in record.games if each.round <= corrected.round)
    before = Field(record.field.rules, everyone, played)
    after = replace(
        before, games=tuple(corrected if each.key == corrected.key else each for each in played)
    )
    if len(formats.continue_series(after)) > len(formats.continue_series(before)):
        raise Refusal("forbidden", "that would leave a series undecided, and its round is over")

    def next_round(field: Field) -> list[set[int]]:
        return [set(each.sides) for each in formats.pair_round(field, corrected.round + 1)]

    if not is_last and next_round(after) != next_round(before):
        raise Refusal("forbidden", "that would change who played in a later round")
