"""Ends a guest who has signed in, and gives all that was theirs to the account: their heir.

One transaction moves the rows and stores `GuestCarried`, by which the open tables follow.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

import msgspec
from sqlalchemy import Connection, delete, insert, select

from wyrmhall.clock import HOUR_MS, Clock
from wyrmhall.cluster import Cluster
from wyrmhall.cluster.rate_limit import RateLimit
from wyrmhall.features.accounts.recheck import RowsChanged
from wyrmhall.features.accounts.rules import require_person
from wyrmhall.features.accounts.tokens import tokens
from wyrmhall.features.accounts.user_rows import delete_users
from wyrmhall.gateway.socket.online import OnlineUsers
from wyrmhall.gateway.socket.session import Session
from wyrmhall.ids import hashed
from wyrmhall.settings import Settings
from wyrmhall.store.carrying import carry_rows
from wyrmhall.store.events import Events
from wyrmhall.store.scheduler import Work
from wyrmhall.store.store import Store
from wyrmhall.tables.history import move_history, shared_tables
from wyrmhall.tables.listings import unfinished_tables
from wyrmhall.tables.schema import seats
from wyrmhall.users.directory import users
from wyrmhall.users.events import GuestCarried
from wyrmhall.users.former_guests import former_guests
from wyrmhall.users.locks import lock_deleting, lock_users
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.accounts import Carried, CarryOver

GUESTS_PER_HOUR = 20
MAX_FORMER_GUESTS = 200
"""For one account. Past it the oldest is forgotten, or first one who had no table."""

OnCarry = Callable[[Connection, str, str], None]
"""Called with the guest and the heir, in the transaction that then moves the guest's rows."""


@dataclass(frozen=True, slots=True)
class _Outcome:
    receipt: Carried
    revoked: list[str] = field(default_factory=list)
    concerned: list[str] = field(default_factory=list)
    """The users whose blocks or mutes have changed."""
    pending: list[Work] = field(default_factory=list)


class Carrying:
    def __init__(
        self,
        settings: Settings,
        clock: Clock,
        store: Store,
        events: Events,
        cluster: Cluster,
        online: OnlineUsers,
        on_carry: OnCarry,
    ) -> None:
        self._on_carry = on_carry
        self._settings = settings
        self._clock = clock
        self._store = store
        self._events = events
        self._cluster = cluster
        self._online = online
        unit = "guests carried over in an hour"
        self._rate = RateLimit(cluster, settings, "carried", GUESTS_PER_HOUR, HOUR_MS, unit)

    async def carry_over(self, session: Session, request: CarryOver) -> Carried:
        require_person(session.me)
        await self._rate.spend(session.me["id"])
        outcome = await self._store.write(partial(self._carry, session, hashed(request.token)))
        self._online.dismiss(tokens=outcome.revoked)
        self._cluster.broadcast(RowsChanged(outcome.concerned))
        await self._events.deliver(outcome.pending)
        return outcome.receipt

    def _carry(self, session: Session, token_hash: str, connection: Connection) -> _Outcome:
        heir, key = session.me["id"], hashed(f"carried:{token_hash}")[:16]
        lock_deleting(connection)
        if (earlier := _earlier_receipt(connection, heir, key)) is not None:
            return _Outcome(earlier)
        guest = _lock_both(connection, token_hash, session.token_hash)
        unfinished = unfinished_tables(connection, guest)
        if unfinished:
            self._require_room(connection, heir)
        matches = move_history(connection, guest, heir)
        shared = shared_tables(connection, guest, heir)
        receipt = Carried(
            tables=[table for table in unfinished if table not in shared],
            given_up=[table for table in unfinished if table in shared],
            matches=matches,
        )
        self._on_carry(connection, guest, heir)
        paired = carry_rows(connection, guest, heir)
        revoked = delete_users(connection, [guest], but=seats)
        self._remember(connection, guest, heir, key, receipt)
        pending = self._events.publish(connection, GuestCarried(guest, heir, receipt["tables"]))
        return _Outcome(receipt, revoked, [heir, *paired], pending)

    def _require_room(self, connection: Connection, heir: str) -> None:
        """One guest may take an account past its limit, since their games would else be lost."""
        limit = self._settings.tables_per_user
        if not self._settings.no_rate_limits and len(unfinished_tables(connection, heir)) > limit:
            raise Refusal("rate_limited", f"the limit is {limit} unfinished tables; end some first")

    def _remember(
        self, connection: Connection, guest: str, heir: str, key: str, receipt: Carried
    ) -> None:
        known = select(former_guests.c.guest).where(former_guests.c.user_id == heir)
        known = known.order_by(former_guests.c.played.desc(), former_guests.c.carried_at.desc())
        if surplus := list(connection.scalars(known.offset(MAX_FORMER_GUESTS - 1))):
            connection.execute(delete(former_guests).where(former_guests.c.guest.in_(surplus)))
        row = insert(former_guests).values(
            guest=guest,
            user_id=heir,
            carried_at=self._clock.now(),
            played=any(receipt.values()),
            key=key,
            receipt=msgspec.json.encode(receipt),
        )
        connection.execute(row)


def _earlier_receipt(connection: Connection, heir: str, key: str) -> Carried | None:
    same = (former_guests.c.user_id == heir, former_guests.c.key == key)
    stored = connection.scalar(select(former_guests.c.receipt).where(*same))
    return None if stored is None else msgspec.json.decode(stored, type=Carried)


def _lock_both(connection: Connection, guests_token: str, heirs_token: str) -> str:
    """Check the holders of these two hashes, and return the guest's id."""
    holders = select(tokens.c.hash, users).join_from(tokens, users, tokens.c.user_id == users.c.id)
    holders = holders.where(tokens.c.hash.in_([guests_token, heirs_token]))
    lock_users(connection, users.c.id.in_([row.id for row in connection.execute(holders)]))
    # Again, since either may have been banned, registered or signed out while this waited.
    found = {row.hash: row for row in connection.execute(holders)}
    guest, heir = found.get(guests_token), found.get(heirs_token)
    if heir is None:
        raise Refusal("unauthorized", "the token was revoked")
    if guest is None:
        raise Refusal("not_found", "that guest is unknown, or has been carried over already")
    if guest.id == heir.id:
        raise Refusal("forbidden", "you are that user already")
    # Only registered users have ratings, so none can be moved or shed in this way.
    if guest.owned_name is not None:
        raise Refusal("forbidden", "only a guest can be carried over, and that user is registered")
    if guest.banned or heir.banned:
        raise Refusal("forbidden", "nothing can be carried over from or to a banned user")
    return str(guest.id)
