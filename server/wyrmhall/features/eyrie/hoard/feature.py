"""Declares the hoard: looking at it, giving and taking."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection, select

from wyrmhall.clock import Clock
from wyrmhall.cluster import Cluster
from wyrmhall.cluster.messages import Message
from wyrmhall.features.eyrie.deed import Deed
from wyrmhall.features.eyrie.deed_runner import DeedRunner
from wyrmhall.features.eyrie.goods import add_goods, listed, remove_goods, require_known
from wyrmhall.features.eyrie.hoard.allowance import Allowance, new_until
from wyrmhall.features.eyrie.hoard.rows import LockedHoard, goods_in, log_of
from wyrmhall.features.eyrie.numbers import NUMBERS
from wyrmhall.features.eyrie.rows import load
from wyrmhall.gateway.feature import Feature
from wyrmhall.gateway.socket.online import OnlineUsers
from wyrmhall.gateway.socket.session import Session
from wyrmhall.store.after_commit import after_commit
from wyrmhall.store.store import Store
from wyrmhall.users.clans import badges_of, members, membership_of
from wyrmhall_protocol.documents import ClanBadge
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.eyrie import DeedOutcome, EyrieAfter
from wyrmhall_protocol.topics.hoard import GetHoard, Hoard, HoardChanged, HoardGive, HoardTake


class HoardNews(Message):
    members: list[str]


@dataclass(frozen=True, slots=True)
class HoardFeature:
    clock: Clock
    store: Store
    cluster: Cluster
    online: OnlineUsers
    deeds: DeedRunner
    sites_shared: Callable[[Connection, str], int]

    def declare(self) -> Feature:
        return Feature(
            requests={GetHoard: self._get, HoardGive: self._give, HoardTake: self._take},
            messages={HoardNews: self._deliver},
        )

    async def _get(self, session: Session, request: GetHoard) -> Hoard:
        user, now = session.me["id"], self.clock.now()

        def job(connection: Connection) -> Hoard:
            clan, master = _clan_of(connection, user), load(connection, user, now).master
            held, until = goods_in(connection, clan["id"]), new_until(connection, user, now)
            allowance = Allowance(master, clan["id"], now, is_new=until is not None)
            hoard = Hoard(
                clan=clan,
                goods=listed(held),
                log=log_of(connection, clan["id"]),
                can_take={each: min(count, allowance.most(each)) for each, count in held.items()},
                takes_left=allowance.share_left,
                takes_reset_at=master.takes.resets_at(now),
                growth_percent=NUMBERS.growth.clan_percent,
                sites_shared=self.sites_shared(connection, clan["id"]),
            )
            if until is not None:
                hoard["new_until"] = until
            return hoard

        return await self.store.read(job)

    async def _give(self, session: Session, request: HoardGive) -> EyrieAfter:
        goods, count = request.goods, request.count

        def give(deed: Deed) -> None:
            hoard = self._lock(deed)
            Allowance(deed.master, hoard.clan, deed.now).give(goods, count)
            add_goods(hoard.goods, {goods: count})
            self._save(deed, hoard, goods, count)

        return await self.deeds.do(session.me["id"], request, give)

    async def _take(self, session: Session, request: HoardTake) -> EyrieAfter:
        goods, count = request.goods, request.count
        require_known(goods)

        def take(deed: Deed) -> DeedOutcome:
            hoard = self._lock(deed)
            if hoard.goods.get(goods, 0) < count:
                raise Refusal("forbidden", "the hoard does not have enough of that")
            is_new = new_until(deed.connection, deed.user, deed.now) is not None
            Allowance(deed.master, hoard.clan, deed.now, is_new).take(goods, count)
            remove_goods(hoard.goods, goods, count)
            self._save(deed, hoard, goods, -count)
            return {"found": listed({goods: count})}

        return await self.deeds.do(session.me["id"], request, take)

    def _lock(self, deed: Deed) -> LockedHoard:
        clan = _clan_of(deed.connection, deed.user)["id"]
        hoard = LockedHoard.of(self.store, deed.connection, clan)
        # Again, since the clan may have closed and shared out its hoard while this waited.
        if _clan_of(deed.connection, deed.user)["id"] != clan:
            raise Refusal("forbidden", "you have just changed clans; try again")
        return hoard

    def _save(self, deed: Deed, hoard: LockedHoard, goods: str, change: int) -> None:
        hoard.save(deed, goods, change)
        ids = list(deed.connection.scalars(select(members.c.user_id).filter_by(clan=hoard.clan)))
        after_commit(deed.connection, partial(self.cluster.send_to_users, ids, HoardNews(ids)))

    def _deliver(self, news: HoardNews) -> None:
        for user in news.members:
            for session in self.online.sessions(user):
                session.send(HoardChanged(type="hoard_changed"))


def _clan_of(connection: Connection, user: str) -> ClanBadge:
    own = membership_of(connection, user)
    if own and (badge := badges_of(connection, [own.clan]).get(own.clan)):
        return badge
    raise Refusal("forbidden", "you are not in a clan")
