"""Opens a table whose seats the site has given out. It has no host, and nobody else can sit."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from msgspec.structs import replace
from sqlalchemy import Connection, false, insert, select

from wyrmhall.features.sites.schema import site_tables
from wyrmhall.ids import hashed
from wyrmhall.match.answers import Setup
from wyrmhall.match.origin import NO_HOST
from wyrmhall.store.store import Store
from wyrmhall.tables.opener import TableOpener
from wyrmhall.tables.quota import TableQuota
from wyrmhall.tables.rows import StoredTable
from wyrmhall.tables.setups import setup_of
from wyrmhall.users.blocks import any_block
from wyrmhall.users.directory import Account, users
from wyrmhall.users.locks import lock_users
from wyrmhall.users.site_users import SiteUser, checked_sub
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.entries import BotAdded, Joined, canonical
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.lobby import Create
from wyrmhall_protocol.topics.sites import NewSiteTable


@dataclass(frozen=True, slots=True)
class Opening:
    store: Store
    opener: TableOpener
    quota: TableQuota
    account_of: Callable[[SiteUser], Awaitable[Account]]
    """It makes the account of a user who is new."""

    async def open(self, request: NewSiteTable) -> str:
        """Returns the table's id."""
        if not f"{request.key}{request.reference}".isprintable():
            raise Refusal("bad_request", "`key` and `reference` must be printable text")
        key = None if request.key is None else f"site:{request.key}"
        # First, since a repeated request could be refused for what has happened since.
        earlier = await self.opener.opened_with(key) if key else None
        table = (earlier or await self._open(request, key)).id
        made_by = select(site_tables.c.request_hash).where(site_tables.c.table_id == table)
        if key and await self.store.fetch_value(made_by) != _hash(request):
            raise Refusal("forbidden", "that `key` has been used for a different request")
        return table

    async def _open(self, request: NewSiteTable, key: str | None) -> StoredTable:
        given, setup = _users_by_seat(request), _setup(request)
        players = {seat: (await self.account_of(each)).user for seat, each in given.items()}
        seating = [
            BotAdded(seat, each.bot) if each.bot else Joined(seat, players[seat])
            for seat, each in enumerate(request.seats)
        ]
        lineup = (each.bot or players[seat]["id"] for seat, each in enumerate(request.seats))
        row = insert(site_tables).values(
            reference=request.reference, lineup=" ".join(lineup), request_hash=_hash(request)
        )

        def also(connection: Connection, table: str) -> None:
            self._require_able(connection, players, table)
            connection.execute(row.values(table_id=table))

        # Reserved too, so that a seat which its user leaves before the start stays theirs.
        reserved = {str(seat): user for seat, user in players.items()}
        return await self.opener.open(
            setup, NO_HOST, seating, reserved=reserved, key=key, also=also
        )

    def _require_able(self, connection: Connection, players: dict[int, User], table: str) -> None:
        """Under the locks, so that no ban, block or other table comes before the commit."""
        ids = [user["id"] for user in players.values()]
        members = lock_users(connection, users.c.id.in_(ids), users.c.banned == false())
        for seat, user in players.items():
            if user["id"] not in members:
                raise Refusal("forbidden", f"the user in seat {seat} is banned or deleted")
            if not self.quota.lock_room(connection, [user["id"]], table):
                raise Refusal(
                    "rate_limited", f"the user in seat {seat} has too many unfinished tables"
                )
        if any_block(connection, ids, ids):
            raise Refusal("forbidden", "two of these users cannot play together")


def _users_by_seat(request: NewSiteTable) -> dict[int, SiteUser]:
    given: dict[int, SiteUser] = {}
    for seat, each in enumerate(request.seats):
        if (each.sub is None) == (each.bot is None):
            raise Refusal("bad_request", f"seat {seat} needs either a `sub` or a `bot`")
        if any(other.sub == each.sub for other in given.values()):
            raise Refusal("bad_request", f"the `sub` of seat {seat} has another seat too")
        if each.sub is not None:
            given[seat] = SiteUser(checked_sub(each.sub), each.name)
    if not given:
        raise Refusal("bad_request", "at least one seat needs a `sub`")
    if request.rated and len(given) < len(request.seats):
        raise Refusal("bad_request", "a rated table has no house bots")
    return given


def _setup(request: NewSiteTable) -> Setup:
    create = Create(
        id=0,
        game=request.game,
        seats=len(request.seats),
        options=request.options,
        clock=request.clock,
        private=request.private,
        delay_ms=request.delay_ms,
        ready_check=request.ready_check,
        rated=request.rated,
    )
    return setup_of(create)


def _hash(request: NewSiteTable) -> str:
    """Names are left out, since one may change at the site between two tries."""
    seats = [replace(seat, name=None) for seat in request.seats]
    return hashed(canonical(replace(request, seats=seats)).decode())
