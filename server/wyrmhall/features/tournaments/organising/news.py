"""Tells people what has changed for them."""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import Connection

from wyrmhall.features.tournaments.records import Head
from wyrmhall.gateway.socket.online import OnlineUsers
from wyrmhall.ids import unguessable
from wyrmhall.store.after_commit import after_commit
from wyrmhall.users.inbox import Inbox, NewItem
from wyrmhall_protocol.topics.tournaments import EntriesChanged


@dataclass(frozen=True, slots=True)
class News:
    inbox: Inbox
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
        """Put an item in each inbox but the sender's. The words hold nothing that a user typed."""
        item = NewItem(
            id=f"news:{head.id}:{unguessable(8)}",
            kind="tournament_news",
            words=words,
            sender=by,
            game=head.game,
            tournament=head.id,
            clan=clan,
        )
        for user in sorted(set(users) - {by}):
            self.inbox.add(connection, user, item)
