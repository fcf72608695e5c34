"""Shares a hoard out when its clan closes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection

from wyrmhall.features.eyrie.deed import Deed
from wyrmhall.features.eyrie.deeds import Deeds
from wyrmhall.features.eyrie.goods import add_goods
from wyrmhall.features.eyrie.hoard.rows import LockedHoard
from wyrmhall.store.store import Store
from wyrmhall.users.clans import ClanClosed
from wyrmhall.users.directory import current_users, users
from wyrmhall.users.inbox import Inbox, NewItem
from wyrmhall.users.locks import lock_deleting, lock_users


@dataclass(frozen=True, slots=True)
class Closing:
    store: Store
    inbox: Inbox
    deeds: Deeds

    def share_out(self, closed: ClanClosed, connection: Connection) -> None:
        # Nobody is deleted or signs in meanwhile, so each share has someone to go to.
        lock_deleting(connection)
        last = closed.members + closed.leavers
        known = current_users(connection, last)
        heirs = list(dict.fromkeys(known[user]["id"] for user in last if user in known))
        lock_users(connection, users.c.id.in_(heirs))
        hoard = LockedHoard.of(self.store, connection, closed.clan)
        hoard.remove(connection)
        for user, share in _shares(hoard.goods, heirs).items():
            self.deeds.apply(connection, user, partial(self._hand_over, closed.clan, share))

    def _hand_over(self, clan: str, share: Mapping[str, int], deed: Deed) -> None:
        found = add_goods(deed.master.goods, share)
        things = ", ".join(f"{each['name']} ({each['count']})" for each in found)
        words = f"Your share of your clan's hoard is in your Eyrie: {things}."
        item = NewItem(id=f"hoard:{clan}", kind="clan_news", words=words)
        self.inbox.add(deed.connection, deed.user, item)


def _shares(goods: Mapping[str, int], heirs: Sequence[str]) -> dict[str, dict[str, int]]:
    """As if dealt round like cards, so that no two shares differ by more than one thing."""
    shares: dict[str, dict[str, int]] = {}
    dealt = 0
    for sort, count in goods.items():
        for place, user in enumerate(heirs):
            if part := len(range((place - dealt) % len(heirs), count, len(heirs))):
                shares.setdefault(user, {})[sort] = part
        dealt += count
    return shares
