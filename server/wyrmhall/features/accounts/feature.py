"""Declares the accounts feature."""

from collections.abc import Callable
from functools import partial

from wyrmhall.clock import Clock
from wyrmhall.cluster import Cluster
from wyrmhall.cluster.guesses import Guesses
from wyrmhall.features.accounts.bot_accounts import BotAccounts
from wyrmhall.features.accounts.carrying import Carrying, OnCarry
from wyrmhall.features.accounts.greeting import Greeting
from wyrmhall.features.accounts.guests import Guests
from wyrmhall.features.accounts.holders import Holders, MutedBy
from wyrmhall.features.accounts.management import AccountManagement, OnReset
from wyrmhall.features.accounts.passwords import Passwords
from wyrmhall.features.accounts.recheck import Recheck, RowsChanged
from wyrmhall.features.accounts.renaming import ForcedRenaming
from wyrmhall.features.accounts.sign_in import SignIn
from wyrmhall.features.accounts.site_accounts import SiteAccounts
from wyrmhall.features.accounts.skeleton_upkeep import SkeletonUpkeep
from wyrmhall.features.accounts.tokens import Tokens
from wyrmhall.features.accounts.user_rows import OnDelete, UserRows
from wyrmhall.gateway.arrivals import Arrivals
from wyrmhall.gateway.feature import Feature
from wyrmhall.gateway.http.admin import AdminRoute
from wyrmhall.gateway.socket.online import OnlineUsers
from wyrmhall.settings import Settings
from wyrmhall.store.backend import Job
from wyrmhall.store.events import Events
from wyrmhall.store.store import Store
from wyrmhall.store.timers import RepeatingTimer, Timers
from wyrmhall.tables.listings import Listings
from wyrmhall.tables.router import Router
from wyrmhall.users.directory import UserDirectory
from wyrmhall_protocol.documents import ServerInfo, User
from wyrmhall_protocol.topics import accounts


class AccountsFeature:
    def __init__(
        self,
        settings: Settings,
        clock: Clock,
        store: Store,
        events: Events,
        timers: Timers,
        cluster: Cluster,
        online: OnlineUsers,
        arrivals: Arrivals,
        router: Router,
        guesses: Guesses,
        muted_by: MutedBy,
        server_info: Callable[[], ServerInfo],
        on_delete: OnDelete,
        on_expire: OnDelete,
        on_carry: OnCarry,
        on_reset: OnReset,
    ) -> None:
        users, rows = UserDirectory(store), UserRows(store, clock, events)
        holders = Holders(store, clock, online, muted_by)
        self._settings = settings
        self._passwords = passwords = Passwords(store)
        self._tokens = tokens = Tokens(store, clock, timers, online)
        guests = Guests(settings, clock, cluster, online, rows, guesses)
        self._expire_guests = partial(guests.expire, on_expire)
        self._greeting = Greeting(cluster, online, arrivals, holders, guests, server_info)
        self._recheck = Recheck(online, holders, guests)
        self._sign_in = SignIn(store, users, tokens, passwords, guesses)
        self._carrying = Carrying(settings, clock, store, events, cluster, online, on_carry)
        self._management = AccountManagement(
            online,
            router,
            Listings(store),
            users,
            rows,
            tokens,
            passwords,
            guesses,
            on_delete,
            on_reset,
            settings.hall_name,
        )
        self._renaming = ForcedRenaming(online, users, rows, settings.hall_name)
        self._skeletons = SkeletonUpkeep(store)
        self._bots = BotAccounts(online, users, rows, tokens, settings.hall_name)
        site = SiteAccounts(
            settings, clock, store, cluster, online, arrivals, rows, tokens, self._greeting
        )
        self.greet_site_user = site.greet
        self.site_account = site.account_of
        self.authenticate = self._greeting.authenticate
        self.holders_of = holders.of
        self.check_password = self._management.check_password
        self.recover = self._management.recover

    async def force_rename(self, user: str, name: str | None, first: Job[None]) -> User:
        """Rename any user for a moderator, with no name to a neutral one."""
        return await self._renaming.rename(user, name, first)

    def declare(self) -> Feature:
        sign_in, management, bots = self._sign_in, self._management, self._bots
        cleanup_ms = self._settings.cleanup_ms
        return Feature(
            requests={
                accounts.Hello: self._greeting.hello,
                accounts.Login: sign_in.login,
                accounts.Logout: sign_in.logout,
                accounts.TransferCode: sign_in.transfer_code,
                accounts.Redeem: sign_in.redeem,
                accounts.CarryOver: self._carrying.carry_over,
                accounts.Rename: management.rename,
                accounts.Register: management.register,
                accounts.ChangePassword: management.change_password,
                accounts.DeleteAccount: management.delete,
                accounts.BotToken: bots.issue_token,
                accounts.RevokeBot: bots.revoke,
                accounts.ListBots: bots.list_active,
            },
            admin_routes={
                AdminRoute("POST", "reset-password"): management.reset_password,
                AdminRoute("POST", "delete-user"): management.delete_banned,
            },
            messages={RowsChanged: self._recheck.note},
            timers=[
                self._tokens.code_expiry,
                RepeatingTimer("accounts.expire_guests", cleanup_ms, self._expire_guests),
                RepeatingTimer("accounts.expire_tokens", cleanup_ms, self._tokens.delete_expired),
                RepeatingTimer("accounts.skeletons", cleanup_ms, self._skeletons.renew_outdated),
            ],
            loops=[(self._settings.tick_ms, self._recheck.changed)],
            repairs=[self._recheck.everyone, self._skeletons.add_missing],
            on_close=[self._passwords.close],
        )
