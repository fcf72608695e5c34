"""Turns a tournament's stored parts into the protocol's documents."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

from wyrmhall.features.tournaments import formats
from wyrmhall.features.tournaments.model import Game, Line
from wyrmhall.features.tournaments.records import Head, Note, Record, StoredEntrant, StoredGame
from wyrmhall_protocol.documents import ClanBadge, User
from wyrmhall_protocol.topics.privacy import DELETED_NAME
from wyrmhall_protocol.topics.tournaments import (
    BattleLine,
    TournamentGame,
    TournamentLine,
    TournamentNote,
    TournamentTerms,
)

CLOSED_CLAN = "Closed clan"
_A_BYE = Game(round=1, board=1, number=1, sides=(1,), places=(1,))


def present(**fields: Any) -> dict[str, Any]:
    """A document leaves out what does not apply."""
    return {key: value for key, value in fields.items() if value is not None and value is not False}


def terms_of(head: Head, casters: Sequence[User]) -> TournamentTerms:
    terms, rules = head.terms, head.terms.rules
    shown = present(
        options=terms.options,
        clock={"turn_ms": terms.clock.turn_ms, "bank_ms": terms.clock.bank_ms},
        team_size=terms.team_size,
        least_seats=min(rules.sizes) * terms.team_size,
        break_ms=terms.break_ms,
        no_show_ms=terms.no_show_ms,
        delay_ms=terms.delay_ms,
        admits=terms.admits,
        max_players=terms.max_players,
        tiebreaks=formats.tiebreak_names(rules),
        bye_points=formats.points_of(rules, _A_BYE)[0],
        round_ms=None if terms.window_days else terms.round_ms,
        duration_ms=terms.duration_ms or None,
        window_days=terms.window_days or None,
        best_of=rules.best_of if rules.format == "knockout" else None,
        best_scores=rules.best_scores or None,
        boards=rules.boards or None,
        challenger=terms.challenger,
        min_rating=terms.min_rating,
        max_rating=terms.max_rating,
        needs_code=head.code is not None,
        members_only=terms.members_only,
        casters=list(casters) or None,
        time_zone=terms.time_zone if head.weekly else None,
    )
    return cast(TournamentTerms, shown)


def name_of(entrant: StoredEntrant, users: Sequence[str], known: Mapping[str, User]) -> str:
    names = (known[user]["name"] for user in users if user in known)
    return entrant.team or " & ".join(names) or DELETED_NAME


def line_of(record: Record, line: Line, known: Mapping[str, User]) -> TournamentLine:
    entrant = record.entrants[line.entrant]
    people = [known[user] for user in record.players[line.entrant] if user in known]
    shown = present(
        entrant=line.entrant,
        rank=line.rank,
        name=name_of(entrant, record.players[line.entrant], known),
        players=people,
        state="out" if line.out and entrant.state == "active" else entrant.state,
        points=line.points,
        tiebreaks=list(line.tiebreaks),
        played=line.played,
        wins=line.wins,
        rating=entrant.rating if people and all("registered" in each for each in people) else None,
        seed=entrant.seed or None,
        clan=entrant.clan,
        team=entrant.team is not None,
    )
    return cast(TournamentLine, shown)


def battle_of(record: Record, badges: Mapping[str, ClanBadge]) -> list[BattleLine]:
    """Who counts for a clan is left out before the start, while line-ups are secret."""
    ready = {each.clan for each in record.entrants.values() if each.lineup}
    lines = [
        present(
            clan=badges.get(line.clan) or ClanBadge(id=line.clan, name=CLOSED_CLAN, emblem=""),
            rank=line.rank,
            points=line.points,
            counted=list(line.counted) if record.games else [],
            ready=line.clan in ready,
        )
        for line in formats.clan_standings(record.field)
    ]
    return cast(list[BattleLine], lines)


def game_of(
    record: Record, game: StoredGame, names: Mapping[int, str], known: Mapping[str, User]
) -> TournamentGame:
    """`names` are the entrants' now. A game keeps the names of those who played it."""
    former = game.former_players()
    then = {side: name_of(record.entrants[side], users, known) for side, users in former.items()}
    shown = TournamentGame(
        board=game.board,
        number=game.number,
        status="playing" if game.table_id else "waiting",
        entrants=list(game.sides),
        names=[then.get(side) or names.get(side, DELETED_NAME) for side in game.sides],
    )
    if game.table_id:
        shown["table"] = game.table_id
    if game.places is not None:
        shown["status"], shown["places"] = "finished", list(game.places)
        shown["points"] = formats.points_of(record.head.terms.rules, game)
    elif game.present:
        shown["present"] = list(game.present)
    if game.places is None and (times := game.suggested_times()):
        shown["times"] = [times.get(side, 0) for side in game.sides]
    if game.corrected:
        shown["corrected"] = True
    return shown


def note_of(note: Note, known: Mapping[str, User], game: TournamentGame | None) -> TournamentNote:
    concerned = [known[user]["name"] if user in known else DELETED_NAME for user in note.users]
    shown = present(
        kind=note.kind,
        time=note.time,
        names=game["names"] if game else concerned,
        by=known.get(note.by or ""),
        text=note.text,
        round=note.game and note.game[0],
        board=note.game and note.game[1],
        before=list(note.before) or None,
        after=list(note.after) or None,
        by_player=note.by_player or None,
    )
    return cast(TournamentNote, shown)
