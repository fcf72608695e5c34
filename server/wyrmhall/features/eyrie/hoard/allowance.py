"""How much a master may have from a hoard: whatever they gave, and a daily share of the rest."""

from dataclasses import dataclass

from sqlalchemy import Connection, select

from wyrmhall.features.eyrie.goods import add_goods, remove_goods
from wyrmhall.features.eyrie.master import Master
from wyrmhall.features.eyrie.numbers import NUMBERS
from wyrmhall.users.clans import members
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.fields import DAY_MS

_HOARD = NUMBERS.hoard


@dataclass(frozen=True, slots=True)
class Allowance:
    master: Master
    clan: str
    now: int
    is_new: bool = False
    """A new member's share is a little food, since anyone can join an open clan as a guest."""

    @property
    def share_left(self) -> int:
        share = _HOARD.foods_per_day_if_new if self.is_new else _HOARD.takes_per_day
        return max(0, share - self.master.takes.today(self.now))

    def given(self, goods: str) -> int:
        return self.master.gifts.get(self.clan, {}).get(goods, 0)

    def most(self, goods: str) -> int:
        is_shared = not self.is_new or goods in NUMBERS.foods
        return self.given(goods) + (self.share_left if is_shared else 0)

    def give(self, goods: str, count: int) -> None:
        master = self.master
        remove_goods(master.goods, goods, count)
        add_goods(master.gifts.setdefault(self.clan, {}), {goods: count})
        others = [clan for clan in master.gifts if clan != self.clan]
        for clan in others[: 1 - _HOARD.clans_remembered]:
            del master.gifts[clan]

    def take(self, goods: str, count: int) -> None:
        if count > self.most(goods):
            raise self._too_many()
        master, back = self.master, min(count, self.given(goods))
        if back:
            remove_goods(master.gifts[self.clan], goods, back)
        master.takes = master.takes.plus(count - back, self.now)
        add_goods(master.goods, {goods: count})

    def _too_many(self) -> Refusal:
        if self.is_new:
            days, foods = _HOARD.new_for_days, _HOARD.foods_per_day_if_new
            return Refusal(
                "forbidden",
                f"in your first {days} days you can take {foods} food a day, and what you gave",
            )
        most = _HOARD.takes_per_day
        return Refusal("forbidden", f"you can take {most} things a day, and what you gave")


def new_until(connection: Connection, user: str, now: int) -> int | None:
    """When a new member gets a full share. A clan's leaders have one at once."""
    joined_at = connection.scalar(
        select(members.c.joined_at).filter_by(user_id=user, role="member")
    )
    if joined_at is None:
        return None
    until: int = joined_at + _HOARD.new_for_days * DAY_MS
    return until if now < until else None
