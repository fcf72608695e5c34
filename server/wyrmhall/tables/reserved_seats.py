"""Tells a user, through their inbox, of a seat that a host keeps for them."""

from collections.abc import Collection
from contextlib import suppress

from sqlalchemy import Connection

from wyrmhall.clock import HOUR_MS
from wyrmhall.cluster import Cluster
from wyrmhall.cluster.rate_limit import RateLimit
from wyrmhall.match.answers import Setup
from wyrmhall.settings import Settings
from wyrmhall.store.scheduler import Effect
from wyrmhall.tables.casters import cast_notice
from wyrmhall.tables.invited import InvitedChanged, invited_to
from wyrmhall.users.directory import current_users
from wyrmhall.users.inbox import Inbox, NewItem
from wyrmhall.users.inbox_rows import items
from wyrmhall.users.invitations import may_invite
from wyrmhall_protocol.errors import Refusal

ITEMS_PER_HOUR = 10
"""From one host to one user."""


class ReservedSeats:
    def __init__(self, settings: Settings, cluster: Cluster, inbox: Inbox) -> None:
        self._inbox = inbox
        unit = "reserved seats for one user in an hour"
        self._rate = RateLimit(cluster, settings, "reserved", ITEMS_PER_HOUR, HOUR_MS, unit)

    async def whom_to_tell(self, host: str, invited: Collection[str]) -> list[str]:
        """The others still get their seats, since a released `create` must go on working."""
        if not invited:
            return []
        willing = await self._inbox.store.read(
            lambda connection: [user for user in invited if may_invite(connection, host, [user])]
        )
        told = []
        for user in willing:
            with suppress(Refusal):
                await self._rate.spend(f"{host}:{user}")
                told.append(user)
        return told

    def tell(
        self, connection: Connection, users: Collection[str], *, host: str, table: str, setup: Setup
    ) -> None:
        item = NewItem(
            id=f"reserved_seat:{table}",
            kind="reserved_seat",
            words="{user} keeps a seat for you at {game}." + cast_notice(setup.casters),
            sender=host,
            table=table,
            game=setup.game,
        )
        for user in users:
            self._inbox.add(connection, user, item)

    async def withdraw(self, changed: InvitedChanged) -> Effect:
        def effect(connection: Connection) -> None:
            invited = current_users(connection, invited_to(connection, changed.table))
            self._inbox.remove_where(
                connection,
                items.c.table_id == changed.table,
                items.c.kind == "reserved_seat",
                items.c.user_id.not_in([user["id"] for user in invited.values()]),
            )

        return effect
