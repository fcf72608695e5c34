"""Holds the time that a game's clocks were charged against its players' own records. No I/O.

It is for games in which one seat is to move at a time.
"""

from typing import NamedTuple

from tests.faults.client import time_of_day

MARGIN_MS = 1500
"""How much more than its player took a move may be charged: the way there and back on a slow
link, or the moment before a fault is noticed."""
LAST_MOMENT_MS = 500
"""A move that is sent this close to its deadline may rightly come too late."""


class Charge(NamedTuple):
    """One prompt: the entry that closed it, what that cost, and what its player answers for."""

    seq: int
    timed_out: bool
    charged: int
    took: int


def charges(game):
    """Every prompt's charge, except those that a dawdler left to the clock."""
    charged, opened_at = 0, None
    for seq, entry in enumerate(game.replay["entries"], 1):
        charged += entry.get("used", 0)
        if entry["kind"] == "move":
            prompt = entry["seat"], entry["n"]
            if prompt not in game.dawdled:
                took = _took(game, prompt, opened_at, entry["at"])
                yield Charge(seq, entry.get("by") == "clock", charged, took)
            charged = 0
        if entry["kind"] in ("join", "move"):
            opened_at = entry["at"]


def _took(game, prompt, opened_at, closed_at):
    """From the prompt's arrival until the move was first sent, and any stall of the test's own.

    A prompt that never arrived took the player no time.
    """
    arrived_at = min(_arrival(game, prompt) or closed_at, closed_at)
    sent_at = min(game.sent.get(prompt, closed_at), closed_at)
    stalled = sum(
        max(0, min(end, until) - max(start, since))
        for start, end in game.stalls
        for since, until in ((opened_at, arrived_at), (sent_at, closed_at))
    )
    return sent_at - arrived_at + stalled


def _arrival(game, prompt):
    sights = (sight for sights in game.viewers for sight in sights if sight.prompt)
    return next((each.at for each in sights if (each.seat, each.prompt["n"]) == prompt), None)


def clock_problems(game):
    for charge in charges(game):
        if charge.charged > charge.took + (LAST_MOMENT_MS if charge.timed_out else MARGIN_MS):
            yield f"{'timed out' if charge.timed_out else 'overcharged'}: {_story(game, charge)}"


def _story(game, charge):
    """All that is known of a charge, with times of day to find it in the nodes' logs."""
    *earlier, last = game.replay["entries"][: charge.seq]
    first = max(place for place, each in enumerate(earlier) if each["kind"] in ("join", "move"))
    entries = ", ".join(
        f"{each['kind']} at {time_of_day(each['at'])} used {each.get('used', 0)}"
        for each in (*earlier[first:], last)
    )
    prompt = last["seat"], last["n"]
    return (
        f"seq {charge.seq} cost seat {last['seat']} {charge.charged} ms, and its player took "
        f"{charge.took} (prompt arrived: {time_of_day(_arrival(game, prompt))}; move sent: "
        f"{time_of_day(game.sent.get(prompt))}; journal: {entries})"
    )
