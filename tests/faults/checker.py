"""Holds what clients were told against what the service kept. It does no I/O."""

import json
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from tests.faults.client import time_of_day
from tests.support.wire import merged
from wyrmhall.match.games import rules_for
from wyrmhall.match.replays import frames_body
from wyrmhall.match.viewpoint import Viewpoint
from wyrmhall_protocol.entries import canonical, digest

NEWCOMER = 1500
UNRELEASED_FIELDS = {
    "dragonheart": {"ending", "revealed"},
    "reign-of-dragoness": {"went_out"},
    "dragons-breath": {"values"},
    "hero-realms": {"timing", "brief"},
    "dragonlance": {"side", "crossed", "left"},
}
"""What a node of the release leaves out of each game's views."""


class Ack(NamedTuple):
    seat: int
    n: int
    move: dict
    seq: int


@dataclass
class Evidence:
    """One game: every `ok` to a move, each viewer's sights in order, and the replay file."""

    table: str
    acks: list = field(default_factory=list)
    viewers: list = field(default_factory=list)
    replay: dict | None = None
    sent: dict = field(default_factory=dict)
    """When the move for each seat and prompt number was first sent, in epoch milliseconds."""
    dawdled: set = field(default_factory=set)
    """The seats and prompt numbers that were left to the clock on purpose."""
    stalls: list = field(default_factory=list)
    """From when to when the clients' process did not run."""
    upgrading: bool = False
    """A node of the release may have run the table."""


def game_problems(game):
    return [*_move_problems(game), *_history_problems(game), *_ending_problems(game)]


def _move_problems(game):
    """Clients resend until they are answered, so the acks and the stored moves must be equal."""
    stored = {
        seq: Ack(entry["seat"], entry["n"], entry["move"], seq)
        for seq, entry in enumerate(game.replay["entries"], 1)
        if entry["kind"] == "move" and "by" not in entry
    }
    for ack in game.acks:
        if stored.get(ack.seq) != ack:
            yield f"lost: {ack} is not in the replay"
    for (seat, n), count in Counter(move[:2] for move in stored.values()).items():
        if count > 1:
            yield f"doubled: seat {seat} answered prompt {n} {count} times"
    for seq in stored.keys() - {ack.seq for ack in game.acks}:
        yield f"unacknowledged: {stored[seq]} was stored, and its sender was told otherwise"


def _history_problems(game):
    seats = {sight.seat for sights in game.viewers for sight in sights}
    try:
        histories = {seat: _history(game.replay, seat) for seat in seats}
    except Exception as error:
        yield f"unplayable: the replay raises {error!r}"
        return
    created, entries = game.replay["entries"][0], game.replay["entries"]
    optional = UNRELEASED_FIELDS[created["game"]] if game.upgrading else ()
    for number, sights in enumerate(game.viewers):
        for sight in sights:
            expected = _expected(histories[sight.seat], sight)
            seen = (sight.public, sight.private, sight.prompt)
            if expected != seen and _without(optional, expected) != _without(optional, seen):
                yield f"forked: viewer {number} saw another seq {sight.seq} than the replay's"
                break
            held_until = entries[sight.seq - 1]["at"] + created.get("delay_ms", 0)
            if sight.seat is None and "board" in sight.public and sight.at < held_until:
                yield f"early: viewer {number} saw seq {sight.seq} before its delay had passed"
                break


def _without(fields, value):
    if isinstance(value, dict):
        return {key: _without(fields, each) for key, each in value.items() if key not in fields}
    return [_without(fields, each) for each in value] if isinstance(value, list | tuple) else value


def _expected(history, sight):
    """While a delay holds the deal back, spectators are told who has sat down to it."""
    if "shown_at" not in sight.public or sight.seq + 1 not in history:
        return history.get(sight.seq)
    (public, *rest), (dealt, *_) = history[sight.seq], history[sight.seq + 1]
    return (public | {"seats": dealt["seats"], "shown_at": sight.public["shown_at"]}, *rest)


def _history(replay, seat):
    """What a viewer should hold at each seq, worked out again in this process."""
    created, journal = replay["entries"][0], [canonical(entry) for entry in replay["entries"]]
    rules, viewpoint = rules_for(created["game"], created["rules"]), Viewpoint(seat)
    frames = json.loads(frames_body(rules, replay["result"]["secret"], journal, viewpoint))
    public, private, prompt = (frames["snapshot"][key] for key in ("public", "private", "prompt"))
    history = {1: (public, private, prompt)}
    for patch in frames["patches"]:
        public, prompt = merged(public, patch["public"]), patch.get("prompt", prompt)
        if "private" in patch:
            private = merged(private, patch["private"])
        history[patch["seq"]] = (public, private, prompt)
    return history


def _ending_problems(game):
    entries, result = game.replay["entries"], game.replay["result"]
    if entries[-1]["kind"] == "abort":
        story = [(each["kind"], time_of_day(each["at"]), each.get("used")) for each in entries[-4:]]
        yield f"unfinished: the table was aborted ({result['reason']}); its last entries: {story}"
    if digest(entries) != result["digest"]:
        yield "altered: the entries do not match the result's digest"
    for number, sights in enumerate(game.viewers):
        if not sights or sights[-1].public.get("result") != result:
            yield f"unfinished: viewer {number} did not see the result"


def rating_problems(played, rating, changes, excused=()):
    """`played` is a user's rated tables. Their history gives each a change, or excuses it."""
    judged = sorted([*changes, *excused])
    if judged != sorted(played):
        yield f"misrated: the history judges {judged}, not {sorted(played)}"
    if rating["games"] != len(changes):
        yield f"misrated: {rating['games']} games count, of {len(changes)} rated"
    if rating["rating"] != NEWCOMER + sum(changes.values()):
        yield f"misrated: the changes do not add up to {rating['rating']}"
