"""Tells players' sockets, on whichever node they are, of their tables and entries."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from sqlalchemy import Connection, select, true

from wyrmhall.background import Background
from wyrmhall.clock import Clock
from wyrmhall.cluster import Cluster
from wyrmhall.cluster.base import is_of_first_release
from wyrmhall.cluster.messages import Message
from wyrmhall.features.tournaments.schema import games
from wyrmhall.gateway.batcher import Batcher
from wyrmhall.gateway.socket.online import OnlineUsers
from wyrmhall.gateway.socket.session import Session
from wyrmhall.gateway.viewers.fanout import Fanout
from wyrmhall.store.after_commit import after_commit
from wyrmhall.store.store import Store, chunks
from wyrmhall.tables.schema import seats, tables
from wyrmhall_protocol.topics.matchmaking import Matched
from wyrmhall_protocol.topics.tournaments import EntriesChanged

_SLICE, _SLICE_MS = 32, 100
"""Clients answer `tournaments_changed` with a request, so a crowd is told a few at a time."""
_HEAD_START_MS = 1_000
"""A new table needs its owner before a node of 0.1.0, which cannot run it, asks for its lease."""


class Seated(Message, tag="TournamentSeated"):
    tournament: str
    table: str
    seats: dict[str, int]
    live: bool


class _MatchedByQueue(Message, tag="Matched"):
    """A node of 0.1.0 drops `Seated`, and calls its players only on this word from the queue."""

    ticket: str
    user: str
    table: str
    seat: int


class PartsChanged(Message, tag="TournamentPartsChanged"):
    users: list[str]


class Notices:
    def __init__(
        self,
        clock: Clock,
        background: Background,
        store: Store,
        cluster: Cluster,
        online: OnlineUsers,
        fanout: Fanout,
        stop_searching: Callable[[str], None],
    ) -> None:
        self._clock = clock
        self._background = background
        self._store = store
        self._cluster = cluster
        self._online = online
        self._fanout = fanout
        self._stop_searching = stop_searching
        self._lapses = cluster.lapses
        self._waiting_for = Batcher(self._read_waiting)

    def seated(self, message: Seated) -> None:
        """It may be repeated: a socket that watches the table is not told again."""
        self._cluster.send_to_users(message.seats, message)
        if message.live and any(map(is_of_first_release, self._cluster.nodes)):
            self._clock.call_later(_HEAD_START_MS, partial(self._tell_first_release, message))

    def _tell_first_release(self, message: Seated) -> None:
        for node in filter(is_of_first_release, self._cluster.nodes):
            for user, seat in message.seats.items():
                self._cluster.send(node, _MatchedByQueue("", user, message.table, seat))

    def changed(self, users: Collection[str]) -> None:
        if users:
            self._cluster.send_to_users(users, PartsChanged(list(users)))

    def changed_after(self, connection: Connection, users: Collection[str]) -> None:
        after_commit(connection, partial(self.changed, users))

    def on_seated(self, message: Seated) -> None:
        for user, seat in message.seats.items():
            for session in self._not_watching(user, message.table):
                if message.live:
                    self._match(session, _matched(message.tournament, message.table, seat))
                session.send(EntriesChanged(type="tournaments_changed"))

    def on_changed(self, message: PartsChanged) -> None:
        here = [user for user in message.users if self._online.is_here(user)]
        for user in here[:_SLICE]:
            for session in self._online.sessions(user):
                session.send(EntriesChanged(type="tournaments_changed"))
        if rest := here[_SLICE:]:
            self._clock.call_later(_SLICE_MS, partial(self.on_changed, PartsChanged(rest)))

    def greet(self, session: Session) -> None:
        """Tell a new socket of the tables that are waiting for its user."""

        async def tell() -> None:
            for push in await self._waiting_for(session.me["id"]):
                self._match(session, push)

        if session.has_tables:
            self._background.spawn(tell())

    async def repair(self) -> None:
        """If messages between nodes may have been lost, find the waiting tables in the store."""
        if (lapses := self._cluster.lapses) == self._lapses:
            return
        for users in chunks(self._online.users()):
            for user, pushes in zip(users, await self._read_waiting(users), strict=True):
                for push in pushes:
                    for session in self._not_watching(user, push["table"]):
                        self._match(session, push)
        self._lapses = lapses

    def _not_watching(self, user: str, table: str) -> list[Session]:
        return [each for each in self._online.sessions(user) if table not in each.watching]

    def _match(self, session: Session, push: Matched) -> None:
        session.send(push)
        self._fanout.watch_soon(session, push["table"])
        if "bot_account" not in session.me:
            self._stop_searching(session.me["id"])

    async def _read_waiting(self, users: Sequence[str]) -> list[list[Matched]]:
        query = (
            select(seats.c.user_id, games.c.tournament, tables.c.id, seats.c.seat)
            .join_from(seats, tables, tables.c.number == seats.c.table_number)
            .join(games, games.c.table_id == tables.c.id)
            .where(seats.c.user_id.in_(users), seats.c.active == true())
            # As an expression, so that the index of all waiting tables is not chosen.
            .where(tables.c.status + "" == "waiting")
        )
        found: dict[str, list[Matched]] = {user: [] for user in users}
        for row in await self._store.fetch_rows(query):
            found[row.user_id].append(_matched(row.tournament, row.id, row.seat))
        return [found[user] for user in users]


def _matched(tournament: str, table: str, seat: int) -> Matched:
    return Matched(type="matched", table=table, seat=seat, tournament=tournament)
