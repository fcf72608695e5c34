"""Decides what a tournament that has started needs next. It neither waits nor writes."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from wyrmhall.clock import MINUTE_MS
from wyrmhall.features.tournaments import formats
from wyrmhall.features.tournaments.records import Record, StoredGame
from wyrmhall.features.tournaments.running import arena
from wyrmhall.features.tournaments.running.actions import (
    Action,
    AddGames,
    Announce,
    CallOff,
    Finish,
    Forfeit,
    KnockOut,
    OpenTables,
    PairRound,
    Sleep,
    TakeBreak,
)
from wyrmhall.features.tournaments.running.outcomes import (
    able_sides,
    can_play,
    shared_by,
    without_table,
)

CHECK_IN_MS = 30 * MINUTE_MS
"""How long a check-in holds."""
LOOK_AGAIN_MS = 2_000
"""No change is stored when someone comes online, so a step that waits for that must look."""
ADJUDICATE_AGAIN_MS = 10_000
_OPENING_MS = 30_000
"""For this long after a round opens, being online is as good as a check-in."""

ALL_LEFT = "Everyone has withdrawn."
TOO_FEW_LEFT = "Too few players are left."
ARENA_FULL = "It has had as many games as an arena can hold."
GAME_GONE = "Its game can no longer be played in this hall."


@dataclass(frozen=True, slots=True)
class Situation:
    record: Record
    now: int
    online: Collection[str] = ()
    """Known only in an arena, and where players check in."""
    checked_in_at: Mapping[str, int] | None = None
    has_rules: bool = True
    """Whether this node offers the game, and the game still allows the tournament's options."""


def decide(situation: Situation) -> Action | Sleep:
    record, now = situation.record, situation.now
    if not situation.has_rules and (action := _without_rules(record, now)):
        return action
    if untold := [game for game in record.unfinished if game.table_id and not game.announced]:
        return Announce(untold)
    if record.head.status == "paused":
        return Sleep(None)
    unseated = [game for game in record.unfinished if game.table_id is None]
    if results := [(g, places) for g in unseated if (places := without_table(record, g, now))]:
        return Forfeit(results)
    called = [game for game in unseated if _is_called(situation, game)]
    if gathered := [game for game in called if _has_gathered(situation, game)]:
        return OpenTables(gathered)
    wakes = [_deadline(game, now) for game in record.unfinished]
    if called:
        wakes.append(now + LOOK_AGAIN_MS)
    if record.head.terms.rules.format == "arena":
        return _in_arena(situation, wakes)
    if record.head.terms.rules.format == "knockout" and (change := _in_knockout(record)):
        return change
    return Sleep(min(wakes)) if wakes else _between_rounds(record, now)


def overdue(record: Record, now: int) -> dict[str, int]:
    """The tables whose time is up, each with how long ago that was."""
    running = record.unfinished if record.head.status == "running" else ()
    return {g.table_id: now - g.due_at for g in running if g.table_id and now >= g.due_at}


def give_up(record: Record, tables: Collection[str]) -> Forfeit:
    """Tables that will never close are draws."""
    stuck = [game for game in record.unfinished if game.table_id in tables]
    return Forfeit([(game, shared_by(game, game.sides)) for game in stuck])


def removed_players(record: Record) -> list[tuple[str, str]]:
    """The users who have been removed during a game, each with its table.

    A rated game is played out, or an organiser could win their own by removing the opponent.
    """
    if record.head.terms.rated:
        return []
    return [
        (user, game.table_id)
        for game in record.unfinished
        for side in game.sides
        if game.table_id and record.entrants[side].state == "removed"
        for user in record.players[side]
    ]


def _without_rules(record: Record, now: int) -> Action | Sleep | None:
    """The game may be installed again, or another node may have it, until a game's time is up."""
    if not (due := [game.due_at for game in record.unfinished if not game.announced]):
        return None
    if record.head.status == "paused":
        return Sleep(None)
    return CallOff(GAME_GONE) if now >= min(due) else Sleep(min(now + MINUTE_MS, *due))


def _deadline(game: StoredGame, now: int) -> int:
    return game.due_at if now < game.due_at else now + ADJUDICATE_AGAIN_MS


def _users(record: Record, game: StoredGame) -> list[str]:
    return [user for side in able_sides(record, game) for user in record.players[side]]


def _is_called(situation: Situation, game: StoredGame) -> bool:
    record, now = situation.record, situation.now
    if not record.head.terms.needs_check_in:
        return True
    if not game.attempts and now - game.paired_at < _OPENING_MS:
        return True
    times = situation.checked_in_at or {}
    return all(now - times.get(user, 0) < CHECK_IN_MS for user in _users(record, game))


def _has_gathered(situation: Situation, game: StoredGame) -> bool:
    record = situation.record
    if not record.head.terms.needs_check_in:
        return True
    return all(user in situation.online for user in _users(record, game))


def _in_arena(situation: Situation, wakes: list[int]) -> Action | Sleep:
    record, now = situation.record, situation.now
    ends_at = record.head.ends_at or 0
    if now >= ends_at:
        return Sleep(min(wakes)) if wakes else Finish()
    if len(record.games) >= arena.MAX_GAMES:
        return Sleep(min(wakes)) if wakes else Finish(ARENA_FULL)
    if not wakes and _all_left(record):
        return Finish(ALL_LEFT)
    waiting = arena.free_since(record)
    online = [each for each in waiting if all(u in situation.online for u in record.players[each])]
    if games := arena.pair(record, {each: waiting[each] for each in online}, now):
        return AddGames(games)
    if len(waiting) > 1:
        wakes += arena.moments(waiting.values(), now)
        if len(online) < len(waiting):
            wakes.append(now + LOOK_AGAIN_MS)
    return Sleep(min([ends_at, *wakes]))


def _in_knockout(record: Record) -> Action | None:
    beaten = {line.entrant for line in formats.standings(record.field) if line.out}
    entrants = record.entrants.values()
    out = [each.number for each in entrants if each.number in beaten and each.state == "active"]
    back = [each.number for each in entrants if each.number not in beaten and each.state == "out"]
    if out or back:
        return KnockOut(out, back)
    games = formats.continue_series(record.field)
    return AddGames(games) if games else None


def _between_rounds(record: Record, now: int) -> Action | Sleep:
    head = record.head
    if head.round >= (head.planned_rounds or 0):
        return Finish()
    if _all_left(record):
        return Finish(ALL_LEFT)
    able = sum(can_play(record, entrant) for entrant in record.entrants)
    too_few = head.terms.rules.format == "swiss" and able < min(head.terms.rules.sizes)
    if head.next_round_at is None:
        needs_break = head.terms.break_ms or too_few
        return TakeBreak(now + head.terms.break_ms) if needs_break else PairRound(head.round + 1)
    if now < head.next_round_at:
        return Sleep(head.next_round_at)
    if too_few:
        missed = any(each.state == "no_show" for each in record.entrants.values())
        last_call = head.next_round_at + head.terms.no_show_ms
        hopeful = now < last_call and (missed or head.takes_entries(now))
        return Sleep(last_call) if hopeful else Finish(TOO_FEW_LEFT)
    return PairRound(head.round + 1)


def _all_left(record: Record) -> bool:
    """A no-show has not chosen to leave, and may be about to come back."""
    return not any(each.state in ("active", "no_show") for each in record.entrants.values())
