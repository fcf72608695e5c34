"""A node: the core and its features. Only this package names the features."""

from collections.abc import Sequence

from sqlalchemy import Connection

from wyrmhall.app import (
    alerts,
    clans,
    days,
    desk,
    eyrie,
    officiating,
    people,
    research,
    sites,
    tournaments,
)
from wyrmhall.app.parts import Parts
from wyrmhall.cluster.guesses import Guesses
from wyrmhall.core import Core
from wyrmhall.features.accounts.feature import AccountsFeature
from wyrmhall.features.blocks.feature import BlocksFeature
from wyrmhall.features.chat.feature import ChatFeature
from wyrmhall.features.chat.mutes import muted_by
from wyrmhall.features.conduct.feature import ConductFeature
from wyrmhall.features.friends.links import FriendLinks
from wyrmhall.features.lobby.feature import LobbyFeature
from wyrmhall.features.mail.rows import forget_address
from wyrmhall.features.matchmaking.feature import MatchmakingFeature
from wyrmhall.features.matchmaking.renaming import rename_in_tickets
from wyrmhall.features.moderation.feature import ModerationFeature
from wyrmhall.features.operations.feature import OperationsFeature
from wyrmhall.features.operations.server_info import describe_server
from wyrmhall.features.parties.membership import announce
from wyrmhall.features.play.feature import PlayFeature
from wyrmhall.features.privacy.bearers import Bearers
from wyrmhall.features.privacy.erasure import Erasure
from wyrmhall.features.privacy.feature import PrivacyFeature
from wyrmhall.features.ratings.feature import RatingsFeature
from wyrmhall.features.ratings.rows import standing_of
from wyrmhall.features.replays.feature import ReplaysFeature
from wyrmhall.features.seating.feature import SeatingFeature
from wyrmhall.features.seating.heirs import Heirs
from wyrmhall.features.tournaments.organising.user_changes import before_deleting
from wyrmhall.features.tv.feature import TvFeature
from wyrmhall.gateway.arrivals import Arrivals
from wyrmhall.gateway.feature import Feature
from wyrmhall.gateway.viewers.casts import Casts
from wyrmhall.tables.listings import Listings
from wyrmhall.tables.opener import TableOpener
from wyrmhall.tables.quota import TableQuota
from wyrmhall.users.directory import UserDirectory
from wyrmhall.users.inbox import Inbox
from wyrmhall_protocol.documents import ServerInfo


class Node(Core):
    def _features(self, guesses: Guesses) -> list[Feature]:
        """Where one feature needs something of another, it is passed here as a function."""
        settings, clock, background = self.settings, self.clock, self.background
        store, cluster, router, gateway = self.store, self.cluster, self.router, self.gateway
        online, fanout, streams = gateway.online, gateway.fanout, gateway.streams
        users, listings = UserDirectory(store), Listings(store)
        opener, arrivals = TableOpener(self.tables, router), Arrivals(clock, self.health.saw_crowd)
        quota = TableQuota(settings, clock, store, self.timers, cluster)

        ratings = RatingsFeature(store, clock)
        erasure = Erasure(clock, store, self.timers, cluster, router, [rename_in_tickets])

        clan_places, eyries = clans.account_changes(self), eyrie.upkeep(self)

        def on_expire(connection: Connection, ids: Sequence[str]) -> None:
            clan_places.deleting(connection, ids)
            eyries.deleting(connection, ids)
            before_deleting(self.events, connection, ids)

        def on_delete(connection: Connection, ids: Sequence[str]) -> None:
            erasure.begin_for_deleted(connection, ids)
            announce(self.events, connection, ids)
            on_expire(connection, ids)

        def on_carry(connection: Connection, guest: str, heir: str) -> None:
            announce(self.events, connection, [guest])
            clan_places.carrying(connection, guest, heir)
            eyries.carrying(connection, guest, heir)

        accounts = AccountsFeature(
            settings,
            clock,
            store,
            self.events,
            self.timers,
            cluster,
            online,
            arrivals,
            router,
            guesses,
            muted_by,
            self.info,
            on_delete,
            on_expire=on_expire,
            on_carry=on_carry,
            on_reset=forget_address,
        )
        bearers = Bearers(accounts.holders_of, online, streams)
        matchmaking = MatchmakingFeature(
            settings,
            clock,
            background,
            store,
            cluster,
            online,
            opener,
            quota,
            fanout,
            ratings.rating_in,
        )
        moderation = ModerationFeature(
            settings,
            clock,
            background,
            store,
            self.events,
            self.timers,
            cluster,
            gateway.admission,
            online,
            router,
            # Chat is built next, because it needs moderation in turn.
            transcript=lambda table: chat.transcript(table),
            force_rename=accounts.force_rename,
            void_match=ratings.void_match,
            void_results_of=ratings.void_results_of,
            clans=clans.policing(self),
            dragon_names=eyries.dragon_names,
        )
        chat = ChatFeature(
            settings,
            clock,
            store,
            self.timers,
            cluster,
            online,
            router,
            fanout,
            moderation.require_voice,
            officiating.organisers(store).heard_at,
        )
        inbox = Inbox(clock, store, self.events)
        casts = Casts(store, router, fanout)
        parts = Parts(
            self, users, listings, opener, quota, inbox, accounts, ratings, moderation, casts
        )
        return [
            moderation.logging(accounts.declare()),
            BlocksFeature(
                store,
                cluster,
                online,
                users,
                router,
                muted_by,
                matchmaking.blocks_changed,
                self.events,
                FriendLinks(inbox, cluster).remove,
            ).declare(),
            chat.declare(),
            ConductFeature(settings, store, cluster, router).declare(),
            LobbyFeature(
                settings,
                clock,
                store,
                cluster,
                users,
                listings,
                opener,
                quota,
                fanout,
                matchmaking.busiest,
                inbox,
            ).declare(),
            matchmaking.declare(),
            moderation.declare(),
            moderation.logging(
                OperationsFeature(store, self.health, self.scrapes, self.info).declare()
            ),
            PlayFeature(
                self.tables, store, online, arrivals, router, quota, fanout, casts, streams
            ).declare(),
            PrivacyFeature(settings, clock, store, cluster, bearers, erasure).declare(),
            ratings.declare(),
            ReplaysFeature(listings, self.tables, router, casts, bearers.member).declare(),
            SeatingFeature(
                router, quota, Heirs(clock, store, self.timers, cluster, router)
            ).declare(),
            TvFeature(settings, clock, store, cluster, fanout, streams, standing_of).declare(),
            *people.build(parts),
            *days.build(parts),
            *alerts.build(parts),
            *clans.build(parts),
            *tournaments.build(parts, matchmaking.stop_searching),
            *officiating.build(parts),
            *desk.build(parts),
            *eyrie.build(parts),
            *research.build(parts),
            *sites.build(parts),
        ]

    def _describe(self, capabilities: Sequence[str], shared_url: str | None) -> ServerInfo:
        off = () if eyrie.is_on(self.settings) else eyrie.REQUESTS
        return describe_server(self.settings, capabilities, shared_url, without=off)
