"""Tells people what has changed for them. An item's words hold nothing that a user typed."""

from collections.abc import Iterable
from dataclasses import dataclass

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import Connection, select

from wyrmhall.features.tournaments.records import Head
from wyrmhall.features.tournaments.schema import players
from wyrmhall.gateway.socket.online import OnlineUsers
from wyrmhall.ids import unguessable
from wyrmhall.store.after_commit import after_commit
from wyrmhall.store.events import Events
from wyrmhall.store.scheduler import Effect
from wyrmhall.users.clans import members
from wyrmhall.users.inbox import Inbox, NewItem
from wyrmhall_protocol.topics.tournaments import EntriesChanged

_ITEMS_AT_ONCE = 4
"""Few, since a transaction on SQLite holds up every table's moves."""


class MessageDue(Struct):
    """A stored event. Its handler tells a few players, and publishes it again for the rest."""

    item: NewItem
    after: str = ""
    clan: str | None = None
    """If it is set, this clan's members are told, and not the players."""


@dataclass(frozen=True, slots=True)
class News:
    inbox: Inbox
    events: Events
    online: OnlineUsers

    def changed(self, connection: Connection, users: Iterable[str]) -> None:
        """Have their clients ask again for `my_tournaments`."""
        told = set(users)

        def push() -> None:
            for user in told:
                self.online.push(user, EntriesChanged(type="tournaments_changed"))

        after_commit(connection, push)

    def tell(
        self,
        connection: Connection,
        head: Head,
        users: Iterable[str],
        words: str,
        by: str,
        clan: str | None = None,
    ) -> None:
        self._add(connection, users, _item(head, words, by, clan))

    def tell_players(self, connection: Connection, head: Head, words: str, by: str) -> None:
        self.events.emit(connection, MessageDue(_item(head, words, by)))

    def tell_clan(
        self, connection: Connection, head: Head, clan: str, words: str, about: str
    ) -> None:
        self.events.emit(connection, MessageDue(_item(head, words, None, about), clan=clan))

    async def pass_on(self, due: MessageDue) -> Effect:
        if due.clan:
            user, among = members.c.user_id, [members.c.clan == due.clan]
        else:
            user = players.c.user_id
            among = [players.c.tournament == due.item.tournament, players.c.entrant.is_not(None)]
        query = select(user).where(*among, user > due.after).order_by(user).limit(_ITEMS_AT_ONCE)

        def effect(connection: Connection) -> None:
            users = connection.scalars(query).all()
            self._add(connection, users, due.item)
            if len(users) == _ITEMS_AT_ONCE:
                self.events.emit(connection, replace(due, after=users[-1]))

        return effect

    def _add(self, connection: Connection, users: Iterable[str], item: NewItem) -> None:
        for user in sorted(user for user in users if user != item.sender):
            self.inbox.add(connection, user, item)


def _item(head: Head, words: str, by: str | None, clan: str | None = None) -> NewItem:
    return NewItem(
        id=f"news:{head.id}:{unguessable(8)}",
        kind="tournament_news",
        words=words,
        sender=by,
        game=head.game,
        tournament=head.id,
        clan=clan,
    )
