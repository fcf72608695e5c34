"""What is sent for an item. Only its sentence and its page go, and those name no card."""

from dataclasses import dataclass

import msgspec

from wyrmhall.clock import HOUR_MS, MINUTE_MS
from wyrmhall.users.inbox_pages import page_of
from wyrmhall_protocol.topics.inbox import Item, ItemKind

_LONGEST_MS = 7 * 24 * HOUR_MS
_LIFETIMES_MS: dict[ItemKind, int] = {
    "party_invite": HOUR_MS,
    "rematch": HOUR_MS,
    "time_warning": 24 * HOUR_MS,
    "challenge_ended": 24 * HOUR_MS,
}
"""How long an item is news if it does not say when it expires."""
_CAN_WAIT: set[ItemKind] = {
    "friend_request",
    "friend_accepted",
    "challenge_ended",
    "search_expired",
    "game_over",
    "tournament_news",
    "clan_request",
    "clan_news",
}
_STATES_OF_A_GAME: set[ItemKind] = {"your_turn", "time_warning", "game_over"}
_MAX_TEXT = 500
"""Even if every character needs an escape, the whole stays within a push's 4,096 bytes."""


@dataclass(frozen=True, slots=True)
class Alert:
    text: str
    path: str
    tag: str
    """An alert replaces an earlier one with the same tag, at the service and on the screen."""
    created_at: int
    expires_at: int
    urgent: bool = True
    """Whether it is worth waking a device that is saving its battery."""
    item: str | None = None

    def payload(self) -> bytes:
        shown = {"text": self.text[:_MAX_TEXT], "path": self.path, "tag": self.tag}
        return msgspec.json.encode({**shown, "item": self.item, "created_at": self.created_at})


def alert_for(item: Item) -> Alert:
    kind, created_at = item["kind"], item["created_at"]
    expires_at = item.get("expires_at", created_at + _LIFETIMES_MS.get(kind, _LONGEST_MS))
    of_a_game = kind in _STATES_OF_A_GAME and "table" in item
    return Alert(
        text=item["text"],
        path=_page_of(item),
        tag=f"table:{item['table']}" if of_a_game else f"item:{item['id']}",
        created_at=created_at,
        expires_at=min(expires_at, created_at + _LONGEST_MS),
        urgent=kind not in _CAN_WAIT,
        item=item["id"],
    )


def trial_alert(now: int) -> Alert:
    return Alert("Alerts work on this device.", "/account", "test", now, now + 5 * MINUTE_MS)


def _page_of(item: Item) -> str:
    return "/friends" if item["kind"] in ("friend_request", "friend_accepted") else page_of(item)
