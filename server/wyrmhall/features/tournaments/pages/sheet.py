"""All that is shown of one version of a tournament, and the parts that are cut from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple, cast

import msgspec
from sqlalchemy import Connection, select

from wyrmhall.features.tournaments import formats
from wyrmhall.features.tournaments.loading import record_of, staff_of
from wyrmhall.features.tournaments.pages import documents
from wyrmhall.features.tournaments.pages.summaries import summaries
from wyrmhall.features.tournaments.records import CASTER, Note
from wyrmhall.features.tournaments.schema import notes
from wyrmhall.store.store import chunks
from wyrmhall.users.clans import badges_of
from wyrmhall.users.directory import current_users
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.topics.tournaments import (
    GAMES_PUSHED,
    GAMES_SERVED,
    LINES_PUSHED,
    NOTES_SHOWN,
    Tournament,
    TournamentGame,
    TournamentLine,
    TournamentRound,
)


class Played(NamedTuple):
    round: int
    game: TournamentGame


@dataclass(frozen=True)
class Sheet:
    version: int
    read_at: int
    whole: Tournament
    """It has all the standings, and no rounds."""
    games: Sequence[Played]

    def select(self, round_number: int | None, entrant: int | None) -> list[Played]:
        return [
            each
            for each in self.games
            if round_number in (None, each.round)
            and (entrant is None or entrant in each.game["entrants"])
        ]

    def served(self, round_number: int | None, entrant: int | None) -> Tournament:
        wanted = self.select(round_number, entrant)
        kept = self._most_wanted(wanted, GAMES_SERVED)
        return self._with(self.whole["standings"], kept, partial=len(kept) < len(wanted))

    @cached_property
    def pushed(self) -> Tournament:
        lines, games = self.whole["standings"], self._pushed_games
        cut = len(lines) > LINES_PUSHED or len(games) < len(self.games)
        return self._with(lines[:LINES_PUSHED], games, partial=cut)

    def pushed_to(self, user: str) -> Tournament | None:
        """A player's own version, if the common one lacks their line or their latest game."""
        if "partial" not in self.pushed or user not in self._line_numbers:
            return None
        number = self._line_numbers[user]
        line, lines = self.whole["standings"][number], self.pushed["standings"]
        latest, games = self._latest_games.get(line["entrant"]), self._pushed_games
        if number >= LINES_PUSHED:
            lines = [*lines, line]
        if latest and not any(each is latest for each in games):
            games = sorted([*games, latest], key=_in_order)
        elif number < LINES_PUSHED:
            return None
        return self._with(lines, games, partial=True)

    @cached_property
    def _pushed_games(self) -> Sequence[Played]:
        return self._most_wanted(self.games, GAMES_PUSHED)

    @cached_property
    def _line_numbers(self) -> dict[str, int]:
        lines = enumerate(self.whole["standings"])
        return {user["id"]: number for number, line in lines for user in line["players"]}

    @cached_property
    def _latest_games(self) -> dict[int, Played]:
        return {entrant: each for each in self.games for entrant in each.game["entrants"]}

    def _most_wanted(self, games: Sequence[Played], limit: int) -> Sequence[Played]:
        """An arena's latest games, or else the top boards of the latest rounds."""
        if self.whole["format"] == "arena":
            return games[-limit:]
        return sorted(sorted(games, key=lambda each: -each.round)[:limit], key=_in_order)

    def _with(
        self, lines: list[TournamentLine], games: Sequence[Played], *, partial: bool
    ) -> Tournament:
        document = self.whole.copy()
        document["standings"] = lines
        document["rounds"] = [
            TournamentRound(round=number, games=[each.game for each in played])
            for number, played in groupby(games, lambda each: each.round)
        ]
        if partial:
            document["partial"] = True
        return document


def _in_order(played: Played) -> tuple[int, int, int]:
    return played.round, played.game["board"], played.game["number"]


def read_sheet(connection: Connection, tournament: str, now: int) -> Sheet:
    record = record_of(connection, tournament)
    head, rules = record.head, record.head.terms.rules
    casters, logged = staff_of(connection, tournament, CASTER), _notes(connection, tournament)
    in_notes = [user for note in logged for user in (note.by, *note.users) if user]
    former = [u for game in record.games for users in game.former_players().values() for u in users]
    known: dict[str, User] = {}
    for some in chunks(sorted({*record.entrant_of, *casters, *in_notes, *former})):
        known |= current_users(connection, some)

    lines = [documents.line_of(record, line, known) for line in formats.standings(record.field)]
    names = {line["entrant"]: line["name"] for line in lines}
    games = {game.key: documents.game_of(record, game, names, known) for game in record.games}
    battle = (
        documents.battle_of(record, badges_of(connection, rules.clans)) if rules.clans else None
    )
    whole = documents.present(
        **summaries(connection, [head])[0],
        description=head.description,
        terms=documents.terms_of(head, [known[user] for user in casters if user in known]),
        round=head.round,
        standings=lines,
        notes=[
            documents.note_of(note, known, games.get(note.game) if note.game else None)
            for note in logged
        ],
        planned_rounds=head.planned_rounds or rules.rounds,
        ends_at=head.ends_at,
        next_round_at=head.next_round_at,
        clans=battle,
        open=head.takes_entries(now),
        next=head.next,
    )
    played = [Played(key[0], game) for key, game in games.items()]
    return Sheet(head.version, now, cast(Tournament, whole), played)


def _notes(connection: Connection, tournament: str) -> list[Note]:
    """The latest, newest first."""
    query = select(notes.c.note).where(notes.c.tournament == tournament)
    latest = connection.scalars(query.order_by(notes.c.number.desc()).limit(NOTES_SHOWN))
    return [msgspec.json.decode(note, type=Note) for note in latest]
