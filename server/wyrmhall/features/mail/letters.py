"""What the hall writes. A letter is plain text, and no header holds anything that a user chose."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import regex

from wyrmhall.clock import HOUR_MS, MINUTE_MS
from wyrmhall.settings import DEFAULT_NAME
from wyrmhall.users.inbox_pages import page_of
from wyrmhall_protocol.fields import DAY_MS
from wyrmhall_protocol.topics.inbox import Item

MAX_LISTED = 20

_URGENT = ("time_warning", "your_turn")
_CONTROLS = regex.compile(r"[\p{Cc}\p{Cs}\p{Zl}\p{Zp}]+")
_DIRECTION_MARKS = regex.compile(r"\p{Bidi_Control}")
_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}\p{Bidi_Class=AN}]")
_JOINS_A_LINK = regex.compile(r"[.:@\\\u2024\u3002\uFE52\uFF0E\uFF1A\uFF20\uFF61](?=[^\s.,])")


@dataclass(frozen=True, slots=True)
class Letter:
    to: str
    subject: str
    text: str
    unsubscribe: str | None = None


@dataclass(frozen=True, slots=True)
class Letters:
    hall_url: Callable[[], str]
    hall: str = DEFAULT_NAME

    def confirmation(self, to: str, name: str, token: str, life_ms: int) -> Letter:
        text = _paragraphs(
            f"{_quoted(name)}, a player at {self.hall}, has given this as their e-mail address.",
            f"If that is you, confirm it within {_span(life_ms)}:",
            f"{self.hall_url()}/mail/confirm#{token}",
            "If it is not, ignore this message. The hall does not use an unconfirmed address.",
        )
        return Letter(to, f"Confirm your address for {self.hall}", text)

    def reset(self, to: str, name: str, token: str, life_ms: int) -> Letter:
        text = _paragraphs(
            f"Someone has asked to reset the password of {self._account(name)}.",
            f"If that was you, choose a new one within {_span(life_ms)}. The link works once:",
            f"{self.hall_url()}/mail/reset#{token}",
            "If it was not, ignore this message. Your password stays as it is.",
        )
        return Letter(to, f"Reset your password for {self.hall}", text)

    def notice(self, to: str, name: str) -> Letter:
        text = _paragraphs(
            f"This is no longer the e-mail address of {self._account(name)}.",
            "If you replaced or removed it, there is nothing to do.",
            "If you did not, someone else knows your password. Change it, and then your address:",
            f"{self.hall_url()}/account",
            "If you can no longer sign in, ask the hall's operator to reset your password.",
        )
        return Letter(to, f"Your address for {self.hall} has changed", text)

    def digest(self, to: str, name: str, token: str, items: Sequence[Item], now: int) -> Letter:
        unsubscribe = f"{self.hall_url()}/mail/unsubscribe?token={token}"
        listed = [self._entry(item, now) for item in sorted(items, key=_urgency)[:MAX_LISTED]]
        if more := len(items) - len(listed):
            listed.append(f"And {more} more:\n{self.hall_url()}/inbox")
        text = _paragraphs(
            f"This is waiting for {_quoted(name)} in {self.hall}:",
            *listed,
            f"-- \nYou get at most one such message a day. To stop them:\n{unsubscribe}",
        )
        return Letter(to, f"{self.hall}: {_summary(items)}", text, unsubscribe)

    def _account(self, name: str) -> str:
        return f"{_quoted(name)}, your account at {self.hall}"

    def _entry(self, item: Item, now: int) -> str:
        line = _as_text(item["text"], item["user"]["name"] if "user" in item else "")
        if "expires_at" in item:
            line += f" ({_span(item['expires_at'] - now)} left)"
        return f"{line}\n{self.hall_url()}{page_of(item)}"


def _summary(items: Sequence[Item]) -> str:
    if games := {item.get("table") for item in items if item["kind"] in _URGENT}:
        return f"it is your turn in {_count(len(games), 'game')}"
    return f"{_count(len(items), 'unread item')} in your inbox"


def _urgency(item: Item) -> tuple[bool, float]:
    return item["kind"] not in _URGENT, item.get("expires_at", float("inf"))


def _quoted(name: str) -> str:
    return f'"{_as_text(name, name)}"'


def _as_text(sentence: str, name: str) -> str:
    """One line in which no mail program finds a link, and which `name` cannot turn around."""
    sentence, name = _inert(sentence), _inert(name)
    if _RIGHT_TO_LEFT.search(name):
        isolated = f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"
        return sentence.replace(name, isolated)
    return sentence


def _inert(text: str) -> str:
    return _JOINS_A_LINK.sub(r"\g<0> ", _CONTROLS.sub(" ", _DIRECTION_MARKS.sub("", text)))


def _span(ms: int) -> str:
    """Rounded down, so that nobody counts on time that they do not have."""
    if ms >= 2 * DAY_MS:
        return _count(ms // DAY_MS, "day")
    if ms >= HOUR_MS:
        return _count(ms // HOUR_MS, "hour")
    return _count(max(1, ms // MINUTE_MS), "minute")


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _paragraphs(*parts: str) -> str:
    return "\n\n".join(parts) + "\n"
