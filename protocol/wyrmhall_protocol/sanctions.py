"""A sanction in words, as refusals and terminals give it."""

from datetime import UTC, datetime

from wyrmhall_protocol.topics.moderation import Sanction

_OPENINGS = {
    "warning": "a moderator has warned you",
    "rename": "a moderator has changed your name",
    "mute": "you are muted",
    "ban": "you are banned",
}


def describe(sanction: Sanction) -> str:
    text = _OPENINGS.get(sanction["kind"], "a moderator has acted on your account")
    if "until" in sanction:
        text += f" until {utc(sanction['until'])}"
    elif sanction["kind"] == "ban":
        text += " permanently"
    return f"{text}. The reason: {sanction['reason']}" if "reason" in sanction else text


def utc(time: int) -> str:
    """Epoch milliseconds, as in "2027-01-31 18:05 UTC"."""
    return f"{datetime.fromtimestamp(time / 1000, UTC):%Y-%m-%d %H:%M} UTC"
