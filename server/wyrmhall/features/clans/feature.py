"""Declares clans, and handles the requests that change one."""

from collections.abc import Awaitable, Callable
from functools import partial

from wyrmhall.clock import HOUR_MS, MINUTE_MS
from wyrmhall.cluster import Cluster
from wyrmhall.cluster.rate_limit import RateLimit
from wyrmhall.features.clans.accounts import AccountChanges
from wyrmhall.features.clans.charter import Charter, details_of, founded
from wyrmhall.features.clans.joining import Joining
from wyrmhall.features.clans.lookups import require_clan
from wyrmhall.features.clans.names import renew_some_keys
from wyrmhall.features.clans.news import ClanPush
from wyrmhall.features.clans.offices import Offices
from wyrmhall.features.clans.pages import ClanPages
from wyrmhall.features.clans.roster import Roster
from wyrmhall.features.clans.wording import clean_message
from wyrmhall.gateway.admission import limit_key
from wyrmhall.gateway.feature import Feature
from wyrmhall.gateway.socket.session import Session
from wyrmhall.settings import Settings
from wyrmhall.store.events import EventHandler
from wyrmhall.store.scheduler import Effect
from wyrmhall.store.store import Store
from wyrmhall.store.timers import RepeatingTimer
from wyrmhall.users.directory import UserDirectory
from wyrmhall.users.events import UserBanned, UserRenamed
from wyrmhall_protocol.fields import DAY_MS
from wyrmhall_protocol.topics import clans as topic

FOUNDED_PER_DAY = 3
FOUNDED_PER_ADDRESS = 20
"""In a day, by its guests together."""
JOINS_PER_HOUR = 10
REQUESTS_TO_ONE_PER_DAY = 3
CHANGES_PER_MINUTE = 120


class ClansFeature:
    def __init__(
        self,
        settings: Settings,
        store: Store,
        cluster: Cluster,
        users: UserDirectory,
        roster: Roster,
        require_voice: Callable[[str], Awaitable[None]],
    ) -> None:
        self._hall_name = settings.hall_name
        self._store = store
        self._users = users
        self._require_voice = require_voice
        self._news = roster.news
        self._charter, self._joining = Charter(roster), Joining(roster)
        self._offices, self._accounts = Offices(roster), AccountChanges(roster)
        self._pages = ClanPages(store, cluster, users, roster.applications)
        rate = partial(RateLimit, cluster, settings)
        self._founded = rate("clans", FOUNDED_PER_DAY, DAY_MS, "new clans a day")
        unit = "new clans a day by the guests at an address"
        self._founded_here = rate("guest_clans", FOUNDED_PER_ADDRESS, DAY_MS, unit)
        self._joins = rate("clan_joins", JOINS_PER_HOUR, HOUR_MS, "clans joined or asked an hour")
        self._asked = rate("clan_asks", REQUESTS_TO_ONE_PER_DAY, DAY_MS, "requests a day to a clan")
        self._changes = rate("clan_acts", CHANGES_PER_MINUTE, MINUTE_MS, "clan changes a minute")

    def declare(self) -> Feature:
        return Feature(
            requests={
                topic.ClanCreate: self._create,
                topic.ClanEdit: self._edit,
                topic.ClanClose: self._close,
                topic.ClanJoin: self._join,
                topic.ClanLeave: self._leave,
                topic.ClanAnswer: self._answer,
                topic.ClanSetRole: self._set_role,
                topic.ClanRemove: self._remove,
                topic.ClanBan: self._ban,
                topic.GetClan: self._pages.view,
                topic.MyClan: self._pages.mine,
            },
            routes={
                topic.GET_CLANS: self._pages.get_clans,
                topic.GET_CLAN: self._pages.get_clan,
                topic.GET_USERS_CLAN: self._pages.get_users_clan,
            },
            messages={ClanPush: self._news.deliver},
            events=[
                EventHandler("clans.banned", UserBanned, self._banned),
                EventHandler("clans.renamed", UserRenamed, self._renamed),
            ],
            timers=[RepeatingTimer("clans.upkeep", HOUR_MS, self._keep_up)],
        )

    async def _create(self, session: Session, request: topic.ClanCreate) -> topic.ClanId:
        details, user = details_of(request, self._hall_name), session.me["id"]
        # Checked before the limits, so that a resend is never refused.
        if earlier := await self._store.read(partial(founded, user=user, name=details["name"])):
            return {"clan": earlier}
        await self._require_voice(user)
        await self._changes.spend(user)
        place = user if "registered" in session.me else limit_key(session.address)
        async with self._founded.counting(user), self._founded_here.counting(place):
            found = partial(self._charter.found, user=user, details=details)
            return {"clan": await self._store.write(found)}

    async def _edit(self, session: Session, request: topic.ClanEdit) -> None:
        details, by = details_of(request, self._hall_name), await self._acting(session)
        before = await self._store.read(partial(require_clan, clan=request.clan))
        written = {details.get("name"), details.get("description")}
        if written - {None, "", before.name, before.description}:
            await self._require_voice(by)
        await self._store.write(lambda c: self._charter.edit(c, request.clan, by, details))

    async def _close(self, session: Session, request: topic.ClanClose) -> None:
        by = await self._acting(session)
        await self._store.write(lambda c: self._charter.close(c, request.clan, by))

    async def _join(self, session: Session, request: topic.ClanJoin) -> topic.ClanJoined:
        clan, user, message = request.clan, session.me["id"], clean_message(request.message)
        is_open = (await self._store.read(partial(require_clan, clan=clan))).open
        status = await self._store.read(partial(self._joining.status, clan=clan, user=user))
        if status is None or (is_open and status == "requested"):
            if message and not is_open:
                await self._require_voice(user)
            join = partial(self._joining.join, clan=clan, user=user, message=message)
            await self._changes.spend(user)
            async with self._joins.counting(user):
                if is_open:
                    status = await self._store.write(join)
                else:
                    async with self._asked.counting(f"{user}:{clan}"):
                        status = await self._store.write(join)
        return {"clan": clan, "status": status}

    async def _leave(self, session: Session, request: topic.ClanLeave) -> None:
        user = await self._acting(session)
        successor = await self._find(request.successor) if request.successor else None
        await self._store.write(lambda c: self._joining.leave(c, request.clan, user, successor))

    async def _answer(self, session: Session, request: topic.ClanAnswer) -> None:
        by, user = await self._acting(session), await self._find(request.user)
        answer = self._joining.answer
        await self._store.write(lambda c: answer(c, request.clan, by, user, request.accept))

    async def _set_role(self, session: Session, request: topic.ClanSetRole) -> None:
        by, user = await self._acting(session), await self._find(request.user)
        set_role = self._offices.set_role
        await self._store.write(lambda c: set_role(c, request.clan, by, user, request.role))

    async def _remove(self, session: Session, request: topic.ClanRemove) -> None:
        by, user = await self._acting(session), await self._find(request.user)
        await self._store.write(lambda c: self._offices.remove(c, request.clan, by, user))

    async def _ban(self, session: Session, request: topic.ClanBan) -> None:
        by, user = await self._acting(session), await self._find(request.user)
        change = self._offices.ban if request.banned else self._offices.lift_ban
        await self._store.write(lambda c: change(c, request.clan, by, user))

    async def _acting(self, session: Session) -> str:
        await self._changes.spend(session.me["id"])
        return session.me["id"]

    async def _find(self, id_or_name: str) -> str:
        return (await self._users.find_person(id_or_name)).user["id"]

    async def _banned(self, event: UserBanned) -> Effect:
        return partial(self._accounts.banned, user=event.user)

    async def _renamed(self, event: UserRenamed) -> Effect:
        return partial(self._accounts.renamed, user=event.user)

    async def _keep_up(self) -> None:
        for job in (self._joining.expire_some, renew_some_keys):
            while await self._store.write(job):
                pass
