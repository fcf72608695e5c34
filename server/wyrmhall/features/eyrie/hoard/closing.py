"""Shares a hoard out when its clan closes.

Nobody gets more than they could have taken, or closing a clan would be a way round the daily limit.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection

from wyrmhall.clock import Clock
from wyrmhall.features.eyrie.deed import Deed
from wyrmhall.features.eyrie.deed_runner import DeedRunner
from wyrmhall.features.eyrie.goods import GOODS, listed
from wyrmhall.features.eyrie.hoard.allowance import Allowance
from wyrmhall.features.eyrie.hoard.rows import LockedHoard
from wyrmhall.features.eyrie.rows import load
from wyrmhall.store.store import Store
from wyrmhall.users.clans import ClanClosed
from wyrmhall.users.directory import current_users, users
from wyrmhall.users.inbox import Inbox, NewItem
from wyrmhall.users.locks import lock_deleting, lock_users


@dataclass(frozen=True, slots=True)
class Closing:
    clock: Clock
    store: Store
    inbox: Inbox
    deeds: DeedRunner

    def share_out(self, closed: ClanClosed, connection: Connection) -> None:
        # Nobody is deleted or signs in meanwhile, so each share has someone to go to.
        lock_deleting(connection)
        last = closed.members + closed.leavers
        known = current_users(connection, last)
        heirs = list(dict.fromkeys(known[user]["id"] for user in last if user in known))
        lock_users(connection, users.c.id.in_(heirs))
        hoard = LockedHoard.of(self.store, connection, closed.clan)
        hoard.remove(connection)
        now = self.clock.now()
        limits = {
            user: Allowance(load(connection, user, now).master, closed.clan, now) for user in heirs
        }
        for user, share in _shares(Counter(hoard.goods), limits).items():
            self.deeds.apply(connection, user, partial(self._hand_over, closed.clan, share))

    def _hand_over(self, clan: str, share: Mapping[str, int], deed: Deed) -> None:
        for goods, count in share.items():
            Allowance(deed.master, clan, deed.now).take(goods, count)
        deed.master.gifts.pop(clan, None)
        if share:
            things = ", ".join(f"{each['name']} \u00d7{each['count']}" for each in listed(share))
            words = f"Your share of your clan's hoard is in your Eyrie: {things}."
            item = NewItem(id=f"hoard:{clan}", kind="clan_news", words=words)
            self.inbox.add(deed.connection, deed.user, item)


def _shares(left: Counter[str], limits: Mapping[str, Allowance]) -> dict[str, Counter[str]]:
    """Deal round as with cards: first each one's own gifts, and then the rest, eggs first.

    It uses up `limits`, whose masters are copies.
    """
    shares = {user: Counter[str]() for user in limits}
    for claim in (Allowance.given, Allowance.most):
        for goods in reversed(GOODS):
            takers = sorted(limits, key=lambda user: shares[user].total())
            while takers := [user for user in takers if claim(limits[user], goods)][: left[goods]]:
                for user in takers:
                    limits[user].take(goods, 1)
                    shares[user][goods] += 1
                left[goods] -= len(takers)
    return shares
