"""Declares moderation."""

from contextlib import AbstractAsyncContextManager
from dataclasses import replace

from wyrmhall.background import Background
from wyrmhall.clock import HOUR_MS, Clock
from wyrmhall.cluster import Cluster
from wyrmhall.features.moderation.address_bans import AddressBans, BansChanged
from wyrmhall.features.moderation.authority import Authority
from wyrmhall.features.moderation.clans import ClanActions, ClanPowers
from wyrmhall.features.moderation.desk import Desk, DragonNames
from wyrmhall.features.moderation.log import ModerationLog
from wyrmhall.features.moderation.matches import MatchActions, Void
from wyrmhall.features.moderation.moderator_requests import ModeratorRequests
from wyrmhall.features.moderation.notices import Notices, UserModerated
from wyrmhall.features.moderation.operator_routes import OperatorRoutes
from wyrmhall.features.moderation.order import Order
from wyrmhall.features.moderation.reporting import Reporting, Transcript
from wyrmhall.features.moderation.review import Review
from wyrmhall.features.moderation.roles import Roles
from wyrmhall.features.moderation.sanctioning import ForceRename, Sanctioning
from wyrmhall.features.moderation.voice import NAMING_REQUESTS, Voice
from wyrmhall.gateway.admission import Admission
from wyrmhall.gateway.feature import Feature
from wyrmhall.gateway.socket.online import OnlineUsers
from wyrmhall.settings import Settings
from wyrmhall.store.events import EventHandler, Events
from wyrmhall.store.store import Store
from wyrmhall.store.timers import RepeatingTimer, Timers
from wyrmhall.tables.router import Router
from wyrmhall.users.directory import UserDirectory
from wyrmhall.users.events import GuestCarried
from wyrmhall_protocol.topics.moderation import Acknowledge, ClanReport, Report


class ModerationFeature:
    def __init__(
        self,
        settings: Settings,
        clock: Clock,
        background: Background,
        store: Store,
        events: Events,
        timers: Timers,
        cluster: Cluster,
        admission: Admission,
        online: OnlineUsers,
        router: Router,
        *,
        transcript: Transcript,
        force_rename: ForceRename,
        void_match: Void,
        void_results_of: Void,
        clans: ClanPowers,
        dragon_names: DragonNames,
    ) -> None:
        users, log = UserDirectory(store), ModerationLog(store, clock)
        self._background = background
        self._log = log
        self._voice = Voice(store, clock)
        self._notices = notices = Notices(store, cluster, online)
        self._reporting = Reporting(settings, clock, store, cluster, transcript, clans)
        self._sanctioning = Sanctioning(clock, store, events, timers, log, notices, force_rename)
        self._address_bans = AddressBans(store, cluster, admission, log)
        matches = MatchActions(store, users, router, log, void_match, void_results_of)
        clan_actions, review = ClanActions(store, log, clans), Review(store, clock, log)
        desk = Desk(store, log, self._sanctioning, matches, clan_actions, review, dragon_names)
        roles = Roles(store, users, log, notices)
        self._moderators = ModeratorRequests(store, desk)
        self._operator = OperatorRoutes(users, online, log, desk, roles, self._address_bans)

    def declare(self) -> Feature:
        return Feature(
            requests={
                Report: self._reporting.report,
                ClanReport: self._reporting.report_clan,
                Acknowledge: self._notices.acknowledge,
                **self._moderators.handlers(),
            },
            admin_routes=self._operator.endpoints(),
            guards=[(kind, self._voice.guard_name) for kind in NAMING_REQUESTS],
            messages={BansChanged: self._bans_changed, UserModerated: self._notices.deliver},
            events=[
                EventHandler("moderation.tell_heir", GuestCarried, self._notices.tell_heir),
                EventHandler("moderation.follow_guest", GuestCarried, self._log.follow_guest),
            ],
            timers=[
                self._sanctioning.mute_end,
                self._sanctioning.ban_end,
                RepeatingTimer("moderation.forget_reports", HOUR_MS, self._reporting.forget_old),
            ],
            repairs=[self._address_bans.load],
        )

    def logging(self, other: Feature) -> Feature:
        """Another feature, with the operator's actions in it written to the log."""
        routes = {route: self._operator.logged(route, e) for route, e in other.admin_routes.items()}
        return replace(other, admin_routes=routes)

    def logging_an_organisers_end(self, user: str, table: str) -> AbstractAsyncContextManager[None]:
        """Write to the log that an organiser ends a rated game."""
        return self._log.ahead(Order(Authority(user), "organiser_end", table), table_id=table)

    async def has_organisers_end(self, user: str, table: str) -> bool:
        return await self._log.has_table_entry("organiser_end", user, table)

    async def require_voice(self, user: str) -> None:
        """Refuse a user whom a moderator has muted."""
        await self._voice.require(user)

    def _bans_changed(self, message: BansChanged) -> None:
        self._background.spawn(self._address_bans.load())
