"""Makes sure that the players of a new table hear of it, even if the node that opened it died."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection, update

from wyrmhall.clock import Clock
from wyrmhall.cluster import Cluster
from wyrmhall.features.tournaments.records import Head, Record, StoredGame
from wyrmhall.features.tournaments.running.notices import Notices, Seated
from wyrmhall.features.tournaments.running.opening import seats_of
from wyrmhall.features.tournaments.schema import games
from wyrmhall.store.store import Store
from wyrmhall.users.inbox import Inbox, NewItem

_TABLES_AT_ONCE = 64
_ITEMS_AT_ONCE = 4
"""An inbox item takes a few statements, and on SQLite other tables' moves wait for them."""


@dataclass(frozen=True, slots=True)
class Announcer:
    clock: Clock
    store: Store
    cluster: Cluster
    inbox: Inbox
    notices: Notices

    async def announce(self, record: Record, untold: Sequence[StoredGame]) -> None:
        """For tables whose opening was interrupted, so that their sockets may not know of them."""
        head = record.head
        for game in untold:
            seated = Seated(
                head.id, game.table_id or "", seats_of(record, game), not head.terms.clock.slow
            )
            self.notices.seated(seated)
        await self.tell_the_absent(record, untold)

    async def tell_the_absent(self, record: Record, untold: Sequence[StoredGame]) -> None:
        for start in range(0, len(untold), _TABLES_AT_ONCE):
            await self._tell(record, untold[start : start + _TABLES_AT_ONCE])

    async def _tell(self, record: Record, untold: Sequence[StoredGame]) -> None:
        head, live = record.head, not record.head.terms.clock.slow
        seats = {game.table_id: seats_of(record, game) for game in untold if game.table_id}
        table_of = {user: table for table, seated in seats.items() for user in seated}
        online = set(await self.cluster.online(list(table_of)) if live else ())
        absent = [(user, table) for user, table in table_of.items() if user not in online]
        for start in range(0, len(absent), _ITEMS_AT_ONCE):
            await self.store.write(partial(self._add, head, absent[start : start + _ITEMS_AT_ONCE]))
        told = update(games).where(games.c.table_id.in_(seats)).values(announced=True)
        await self.store.write(lambda connection: connection.execute(told).close())

    def _add(self, head: Head, absent: Sequence[tuple[str, str]], connection: Connection) -> None:
        slow = head.terms.clock.slow
        for user, table in absent:
            item = NewItem(
                id=f"tournament_game:{table}",
                kind="tournament_game",
                words=f"Your game in “{{tournament}}” {'has begun' if slow else 'is waiting'}.",
                table=table,
                game=head.game,
                tournament=head.id,
                expires_at=None if slow else self.clock.now() + head.terms.no_show_ms,
            )
            self.inbox.add(connection, user, item)
