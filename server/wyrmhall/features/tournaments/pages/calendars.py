"""Tournaments as an iCalendar."""

from collections.abc import Sequence

from icalendar import Calendar, Event

from wyrmhall.clock import HOUR_MS
from wyrmhall.dates import in_utc
from wyrmhall.engine import installed_games
from wyrmhall.features.tournaments.records import Head
from wyrmhall_protocol.fields import DAY_MS

EVENING_MS = 2 * HOUR_MS
"""The length that is shown for an event whose end nobody knows yet."""


def calendar_of(heads: Sequence[Head], title: str, url: str, now: int) -> bytes:
    """A tournament with no set time is left out. `url` is the hall's own."""
    calendar = Calendar()
    calendar.add("prodid", "-//Wyrmhall//Tournaments//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", title)
    for head in heads:
        if head.starts_at is not None:
            calendar.add_component(_event(head, head.starts_at, url, now))
    data: bytes = calendar.to_ical()
    return data


def _event(head: Head, starts_at: int, url: str, now: int) -> Event:
    link, game = f"{url}/tournaments/{head.id}", installed_games().get(head.game)
    kind = f"{game.name if game else head.game}, {head.terms.rules.format.replace('_', ' ')}"
    event = Event()
    event.add("uid", f"{head.id}@wyrmhall")
    event.add("dtstamp", in_utc(now))
    event.add("sequence", head.version)
    event.add("dtstart", in_utc(starts_at))
    event.add("dtend", in_utc(max(_end(head, starts_at), starts_at + 1000)))
    event.add("summary", head.name)
    event.add("description", "\n\n".join(filter(None, (kind, head.description, link))))
    event.add("url", link)
    event.add("status", "CANCELLED" if head.status == "cancelled" else "CONFIRMED")
    return event


def _end(head: Head, starts_at: int) -> int:
    if head.ended_at is not None and head.ended_at > starts_at:
        return head.ended_at
    rounds = head.planned_rounds or head.terms.rules.rounds or 1
    length = head.terms.duration_ms or rounds * head.terms.window_days * DAY_MS
    return starts_at + (length or EVENING_MS)
