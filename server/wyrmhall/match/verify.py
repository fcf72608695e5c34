"""Reads a replay file from anywhere, and checks that its match was dealt and played fairly."""

import json
from dataclasses import dataclass
from typing import Any

import msgspec

from wyrmhall.engine import Game, SetupError, UnknownGame, load_game
from wyrmhall.engine.randomness import hash_secret
from wyrmhall.engine.registry import BrokenGame
from wyrmhall.match import claims, referee
from wyrmhall.match.match import Match
from wyrmhall.match.replays import FORMAT, VERSIONS
from wyrmhall_protocol import entries
from wyrmhall_protocol.documents import Result
from wyrmhall_protocol.entries import Entry, canonical
from wyrmhall_protocol.equality import same

_BEFORE_THE_START = (
    entries.Joined,
    entries.BotAdded,
    entries.Left,
    entries.Unreserved,
    entries.Readied,
)
_AT_ANY_TIME = (entries.TakenOver, entries.Checkpoint, entries.Aborted)


class BadReplay(Exception):
    """The file cannot be read, or fails a check. The message says where."""


@dataclass(frozen=True, slots=True)
class Replay:
    game: Game[Any]
    created: entries.Created
    entries: list[Entry]
    journal: list[bytes]
    """The canonical form of each entry as the file has it."""
    result: Result
    name_erased: bool = False


def read_replay(data: bytes) -> Replay:
    if data.startswith(b"PK\x03\x04"):
        raise BadReplay("this is a ZIP archive: unpack it, and give one of its files")
    document = _json(data)
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise BadReplay(f'this is not a Wyrmhall replay: it lacks "format": "{FORMAT}"')
    if not any(same(document.get("version"), each) for each in VERSIONS):
        version = repr(document.get("version"))[:20]
        raise BadReplay(
            f"the file has version {version}, and this release reads 1 to {VERSIONS[-1]}"
        )
    listed = document.get("entries")
    if not isinstance(listed, list) or not listed:
        raise BadReplay("the file has no `entries`")
    result = _convert(document.get("result"), Result, "the result")
    typed = [_convert(each, Entry, f"entry {seq}") for seq, each in enumerate(listed, 1)]
    if not isinstance(created := typed[0], entries.Created):
        raise BadReplay("entry 1 must be a `create`")
    journal, name_erased = [canonical(each) for each in listed], document.get("name_erased") is True
    return Replay(_rules(created), created, typed, journal, result, name_erased)


def _json(data: bytes) -> Any:
    if not data.strip():
        raise BadReplay("the file is empty")
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    try:
        # DOS tools end a file with Ctrl-Z.
        return json.loads(text.lstrip("\ufeff").rstrip("\x1a"))
    except json.JSONDecodeError as error:
        if FORMAT not in text:
            raise BadReplay("this is not a Wyrmhall replay: it is not JSON") from None
        rest = text[error.pos :].strip()
        cut = (len(rest) <= 5 and not rest.endswith("}")) or error.msg.startswith("Unterminated")
        fault = "is cut short" if cut else f"is damaged ({error.msg})"
        raise BadReplay(f"the file {fault} at line {error.lineno}") from None
    except (RecursionError, ValueError):
        raise BadReplay("this is not a Wyrmhall replay: its JSON is too deep or large") from None


def _convert(value: Any, kind: Any, where: str) -> Any:
    try:
        canonical(value)
        return msgspec.convert(value, kind)
    except (ValueError, RecursionError) as error:
        raise BadReplay(f"{where} is malformed: {error}") from None


def _rules(created: entries.Created) -> Game[Any]:
    try:
        game = load_game(created.game).at_version(created.rules)
    except BrokenGame as error:
        raise BadReplay(str(error)) from None
    except UnknownGame:
        raise BadReplay(f"the game {created.game!r} is not installed") from None
    if game is None:
        raise BadReplay(f"this release lacks version {created.rules} of {created.game}'s rules")
    try:
        game.resolve_options(created.size, created.options)
    except SetupError as error:
        raise BadReplay(f"entry 1 is malformed: {error}") from None
    return game


def verify(replay: Replay, seed_hash: str | None = None, digest: str | None = None) -> Match:
    """Replay every entry. `seed_hash` and `digest` are what a player saw during the match."""
    claimed = replay.result
    if seed_hash is not None and seed_hash != replay.created.seed_hash:
        raise BadReplay("the seed_hash in entry 1 is not the one that you saw")
    if hash_secret(claimed["secret"]) != replay.created.seed_hash:
        raise BadReplay("the revealed secret does not match the seed_hash in entry 1")
    match = Match(replay.game, replay.created, claimed["secret"])
    for seq, entry in enumerate(replay.entries[1:], 2):
        try:
            if (fault := _fault(match, entry)) is None:
                match.apply(entry, replay.journal[seq - 1])
        except Exception as error:
            fault = f"it cannot be applied ({error})"
        if fault is not None:
            raise BadReplay(f"entry {seq} fails: {fault}")
    if match.result is None:
        raise BadReplay(f"the match has not ended after the last entry, {match.seq}")
    for field in Result.__annotations__:
        if field != "digest" and (value := match.result.get(field)) != claimed.get(field):
            raise BadReplay(f"the result's `{field}` should be {value}")
    if entries.digest(map(msgspec.Raw, replay.journal)) != claimed["digest"]:
        raise BadReplay("the entries do not match the result's digest, so one has been changed")
    if digest is not None and digest != claimed["digest"] and replay.name_erased:
        raise BadReplay(
            "the digest is not the one that you saw. The file says that a player's name has been "
            "erased since, which changes it; every other check has passed"
        )
    if digest is not None and digest != claimed["digest"]:
        raise BadReplay("the digest is not the one that you saw, so these are other entries")
    return match


def _fault(match: Match, entry: Entry) -> str | None:
    if match.result is not None:
        return "the match had already ended"
    if getattr(entry, "seat", 0) >= match.created.size:
        return "the table has no such seat"
    if isinstance(entry, entries.Renamed):
        named = {user["id"] for user in entry.users}
        return None if named <= match.users().keys() else "it names someone who was not there"
    if isinstance(entry, entries.CarriedOver):
        return _carrying_fault(match, entry.guest)
    if isinstance(entry, entries.Absent | entries.Adjudicated) and not match.origin.tournament:
        return "the table was not a tournament's"
    if isinstance(entry, entries.Absent):
        return _absence_fault(match, entry.seats)
    if isinstance(entry, _BEFORE_THE_START) != (match.play is None):
        return None if isinstance(entry, _AT_ANY_TIME) else f"the table was {match.status}"
    if isinstance(entry, entries.Joined) and match.seat_of.get(entry.user["id"]) == entry.seat:
        return None
    if isinstance(entry, entries.Joined | entries.BotAdded) and match.seats[entry.seat]:
        return f"seat {entry.seat} was taken"
    if isinstance(entry, entries.Claimed):
        return _claim_fault(match, entry)
    if isinstance(entry, entries.OnHoliday) and not referee.allows_holidays(match):
        return "the table allowed no holidays"
    if isinstance(entry, entries.OrganiserPaused) and entry.paused:
        return None if match.organiser_pause.may_begin else "no organiser could pause the game then"
    if not isinstance(entry, entries.Moved | entries.Undone):
        return None
    play = match.running_game()
    if entry.seat not in match.asked or entry.n != match.n[entry.seat]:
        return f"seat {entry.seat} had no prompt {entry.n}"
    if isinstance(entry, entries.Undone):
        return None if play.can_undo(entry.seat) else "there was no move to take back"
    if referee.listed(play.legal_moves(entry.seat), entry.move) is None:
        return f"seat {entry.seat} could not play {canonical(entry.move).decode()[:200]}"
    return None


def _carrying_fault(match: Match, guest: str) -> str | None:
    casts = guest in match.caster_ids()
    if not match.has_place_for(guest) and not casts:
        return "it names someone who was not there"
    registered = (match.created.rated and not casts) or "registered" in match.users().get(guest, ())
    return "only a guest's place can be carried over" if registered else None


def _absence_fault(match: Match, seats: list[int]) -> str | None:
    playing = set(match.seat_of.values()).difference(match.resigned)
    if len(set(seats)) < len(seats) or not playing >= set(seats):
        return "it names a seat that had no player"
    if match.play and any(match.moves_by_hand(seat) or seat not in match.asked for seat in seats):
        return "it names a seat that had moved, or was not to move"
    return None


def _claim_fault(match: Match, entry: entries.Claimed) -> str | None:
    """The file cannot show who was connected, only that the claim fitted the game."""
    absent = frozenset(entry.absent)
    playing = set(match.seat_of.values()).difference(match.resigned)
    if len(absent) < len(entry.absent) or not playing >= {entry.seat, *absent}:
        return "it names a seat that had no player"
    if absent.isdisjoint(claims.awaited(match) | claims.played_for(match)):
        return "none of those seats was holding the game up"
    allowed = claims.outcomes(match, entry.seat, claims.Absentees(absent, absent))
    return None if entry.outcome in allowed else f"seat {entry.seat} could not claim that"
