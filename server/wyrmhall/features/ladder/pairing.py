"""Whom a waiting bot should play. It reads no clock and no rows."""

from collections.abc import Sequence
from dataclasses import dataclass

from wyrmhall.features.ladder.scale import marks
from wyrmhall_protocol.documents import Level, User

REMEMBERED = 2
"""How many of its last opponents a bot's next one is chosen by."""
WIDEST_GAP = 600
PATIENCE_MS = 120_000
"""How long a bot waits for a busy rival. Without it, two would seldom be free at once."""
_HOUSE = "house "


@dataclass(frozen=True, slots=True)
class Climber:
    """A bot account that is on a ladder now."""

    user: User
    owner: str
    game: str
    rating: float
    recent: Sequence[str] = ()
    """Its last opponents, as `remembered_as` names them."""
    due_at: int | None = None
    """From when it may be paired, or `None` while it plays."""


def remembered_as(opponent: Climber | Level) -> str:
    """All of one owner's bots count as one opponent."""
    return opponent.owner if isinstance(opponent, Climber) else _HOUSE + opponent


def opponent_for(
    bot: Climber, present: Sequence[Climber], free: Sequence[Climber], now: int
) -> Climber | Level | None:
    """One of the `free`, a house bot's level, or `None` to wait for one who is `present`."""
    if rivals := [other for other in free if _may_meet(bot, other)]:
        return min(rivals, key=lambda other: abs(other.rating - bot.rating))
    patient = bot.due_at is not None and now < bot.due_at + PATIENCE_MS
    if patient and any(_may_meet(bot, other) for other in present):
        return None
    ratings = marks(bot.game)
    nearest = sorted(ratings, key=lambda level: abs(ratings[level] - bot.rating))
    fresh = (level for level in nearest if bot.recent.count(remembered_as(level)) < REMEMBERED)
    return next(fresh, nearest[0])


def _may_meet(one: Climber, other: Climber) -> bool:
    return (
        one.game == other.game
        and one.owner != other.owner
        and abs(one.rating - other.rating) <= WIDEST_GAP
        and _is_ready_for(one, other)
        and _is_ready_for(other, one)
    )


def _is_ready_for(bot: Climber, rival: Climber) -> bool:
    """At least every third game is against the house, which keeps the whole ladder on its scale."""
    anchored = len(bot.recent) < REMEMBERED or any(each.startswith(_HOUSE) for each in bot.recent)
    return anchored and rival.owner not in bot.recent
