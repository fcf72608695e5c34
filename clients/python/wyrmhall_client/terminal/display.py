"""A table, a move or an event of any game, as text that is safe to print."""

import logging
from collections.abc import Callable, Iterator
from typing import TypeVar

from rich.text import Text

from wyrmhall_client.terminal.games import DISPLAYS
from wyrmhall_client.terminal.games.generic import Display, Doc
from wyrmhall_client.terminal.text import Line, clean, clock_face, field, safe, series, words

T = TypeVar("T")

log = logging.getLogger("wyrmhall_client")

TABLE_EVENTS = {
    "table.joined": "{who} sat down.",
    "table.left": "Seat {seat} is free again.",
    "table.ready": "{who} is ready.",
    "table.started": "The match began.",
    "table.timed_out": "{who} ran out of time.",
    "table.answered": "Your standing answer was played.",
    "table.undone": "{who} took back a move.",
    "table.resigned": "{who} resigned.",
    "table.handed_over": "A bot stands in for {who}.",
    "table.reclaimed": "{who} is back.",
    "table.holiday": "{who} went on holiday.",
    "table.returned": "{who} came back from holiday.",
    "table.paused": "{who} paused the match.",
    "table.resumed": "{who} resumed the match.",
    "table.claimed": "",
    "table.forfeited": "{who} left, and lost their seat.",
    "table.absent": "{who} did not come to play, and lost their seat.",
    "table.renamed": "Seat {seat} is now called {who}.",
    "table.ended": "",
}
REASONS = {
    "left": "the others had left",
    "called_off": "called off, since a player had left",
    "adjudicated": "the round ran out of time",
    "organiser": "ended by an organiser",
    "no_show": "a player never made a move",
}


def render(public: Doc, private: Doc | None = None, *, now: int | None = None) -> Text:
    """The table, for `Console.print`; `.plain` has it without colours.

    `private` is one seat's view, or several keyed by seat, as in a replay's open view. With `now`,
    the server's time, running clocks are counted down to it.
    """
    lines = _worded(public, lambda display: list(_screen(display, private or {}, now)))
    return Text("\n").join(safe(line) for line in lines)


def narrate(event: Doc, public: Doc) -> str:
    """One line for an event, or "" if it needs none. `public` is the table after it."""
    kind = event.get("kind")
    if kind == "table.ready" and not public.get("ready_check"):
        return ""
    if kind in TABLE_EVENTS:
        seat = event.get("seat", "")
        who = "An organiser" if seat == "" else Display(public).name(seat)
        return clean(TABLE_EVENTS[kind].format(who=who, seat=seat))
    return clean(_worded(public, lambda display: display.event(event)))


def describe(move: Doc, public: Doc, seat: int | None = None) -> str:
    """A move in words. `public` is the table before it. Some games say more given the `seat`."""
    return clean(_worded(public, lambda display: display.move(move), seat))


def heading(move: Doc, public: Doc) -> str:
    return clean(_worded(public, lambda display: display.group(move)))


def guide(public: Doc) -> Text:
    return Text("\n").join(map(safe, _worded(public, lambda display: list(display.guide()))))


def outcome(public: Doc) -> str:
    """How an ended match went, in one line."""
    result, name = public["result"], Display(public).name
    reason = REASONS.get(result.get("reason")) or words(result.get("reason", "unknown"))
    if result.get("leavers") and result["reason"] not in ("left", "resigned", "forfeit"):
        reason += f"; {series(map(name, result['leavers']))} ranked down for leaving"
    if public["status"] == "aborted":
        return clean(f"The match was aborted ({reason}).")
    winners, scores = result["winners"], result.get("scores", {})
    won = f"{series(map(name, winners), 'Nobody')} won"
    if len(winners) == len(public["seats"]) and len(public.get("teams") or public["seats"]) > 1:
        won = "A draw"
    ranked = sorted(scores, key=lambda seat: (result.get("ranks", {}).get(seat, 0), int(seat)))
    told = ", ".join(f"{name(seat)} {scores[seat]}" for seat in ranked)
    return clean(f"{won} ({reason}). Scores: {told}." if told else f"{won} ({reason}).")


def _worded(public: Doc, use: Callable[[Display], T], seat: int | None = None) -> T:
    try:
        return use(DISPLAYS.get(public.get("game", ""), Display)(public, seat))
    except (LookupError, TypeError, ValueError, AttributeError, RuntimeError, StopIteration):
        # A server may run another version of the game than this client knows.
        log.debug("fell back to the generic display", exc_info=True)
        return use(Display(public))


def _screen(display: Display, private: Doc, now: int | None) -> Iterator[Line]:
    public = display.public
    yield Text(f"--- {display.title or public.get('game')} ".ljust(72, "-"), "bold")
    if display.board:
        yield from display.table()
    else:
        yield from _seats(display)
    if private and all(key in public["seats"] for key in private):
        for seat in sorted(private, key=int):
            if private[seat]:
                yield Text(f"Known to {display.name(seat)}:", "underline")
                yield from display.hand(private[seat])
    elif private:
        yield from display.hand(private)
    if "result" in public:
        yield Text(outcome(public), "bold")
    elif public.get("paused"):
        yield Text(f"The match is paused{' by an organiser' * ('paused_until' in public)}.", "bold")
    elif public.get("to_move"):
        yield field("To move", series(map(display.name, public["to_move"])), _clocks(display, now))


def _seats(display: Display) -> Iterator[Line]:
    seats = display.public.get("seats", {})
    for seat in map(str, range(display.public.get("size", len(seats)))):
        ready = display.public.get("ready_check") and seats.get(seat, {}).get("ready")
        kept = display.public.get("reserved", {}).get(seat)
        empty = f"kept for {kept['name']}" if kept else "free"
        who = display.name(seat) if seat in seats else empty
        yield f"Seat {seat}: {who}{' (ready)' if ready else ''}"


def _clocks(display: Display, now: int | None) -> str:
    clocks = display.public.get("clocks", {})
    told = []
    for seat, clock in sorted(clocks.get("seats", {}).items()):
        name, left = display.name(seat), clock["bank_ms"]
        if int(seat) in clocks.get("running", ()):
            left += clock["turn_ms"] - (max(0, now - clocks["at"]) if now else 0)
            told.append(f"{name} {clock_face(left)}")
        elif clocks.get("holidays", {}).get(seat, 0) > (now or 0):
            told.append(f"{name} on holiday")
        # Where there is no bank, a clock that is not running would read 0:00.
        elif clocks.get("bank_ms") != 0:
            told.append(f"{name} {clock_face(left)}")
    return f"   (time left: {', '.join(told)})" if told else ""
