"""Makes and ends requests and friendships, together with their inbox items.

Each method runs in the caller's transaction. Both users are locked, as they are for a block.
"""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select

from wyrmhall.cluster import Cluster
from wyrmhall.features.friends.followers import FriendsChanged
from wyrmhall.ids import unguessable
from wyrmhall.store.after_commit import after_commit
from wyrmhall.users.blocks import any_block, blockers_among, blocks_made_by
from wyrmhall.users.directory import users
from wyrmhall.users.friendships import IS_MUTUAL, MAX_FRIENDS, MAX_INCOMING, links
from wyrmhall.users.inbox import Inbox, NewItem
from wyrmhall.users.inbox_rows import items
from wyrmhall.users.locks import lock_users
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.inbox import ItemKind

_WORDS: dict[ItemKind, str] = {
    "friend_request": "{user} would like to be your friend.",
    "friend_accepted": "You and {user} are now friends.",
}


def has_asked(connection: Connection, user: str, other: str) -> bool:
    return connection.execute(select(links).where(*_link(user, other))).first() is not None


@dataclass(frozen=True, slots=True)
class FriendLinks:
    inbox: Inbox
    cluster: Cluster

    def add(self, connection: Connection, user: str, other: str, *, only_accept: bool) -> bool:
        """Ask or accept, and return whether the two are friends."""
        if len(lock_users(connection, users.c.id.in_([user, other]))) < 2:
            raise Refusal("not_found", "the account has just been deleted")
        wanted = has_asked(connection, other, user)
        if only_accept and not wanted:
            raise Refusal("not_found", "that friend request no longer stands")
        if any_block(connection, [user], [other]) or _either_is_banned(connection, user, other):
            raise Refusal("forbidden", "you and that player cannot be friends")
        if not has_asked(connection, user, other):
            _require_room(connection, user, None if wanted else other)
            connection.execute(insert(links).values(user_id=user, friend=other))
            self._remove_items(connection, user, other)
            kind: ItemKind = "friend_accepted" if wanted else "friend_request"
            # The link makes this happen once. A new id keeps it apart from an earlier request's.
            item = NewItem(id=f"friend-{unguessable()}", kind=kind, words=_WORDS[kind], sender=user)
            self.inbox.add(connection, other, item)
            self._announce(connection, user, other)
        return wanted

    def remove(self, connection: Connection, user: str, other: str) -> None:
        """End whatever there is between the two."""
        lock_users(connection, users.c.id.in_([user, other]))
        pair = (user, other), (other, user)
        ended = [connection.execute(delete(links).where(*_link(*way))).rowcount for way in pair]
        self._remove_items(connection, user, other)
        if any(ended):
            self._announce(connection, user, other)

    def withdraw_all(self, connection: Connection, user: str) -> None:
        """Withdraw a user's requests, and keep their friends."""
        lock_users(connection, users.c.id.in_([user, *_linked(connection, user)]))
        asked = select(links.c.friend).where(links.c.user_id == user, ~IS_MUTUAL)
        for other in connection.scalars(asked).all():
            self.remove(connection, user, other)

    def reconcile(self, connection: Connection, heir: str) -> None:
        """A guest's links and items have joined the account's, and may clash with them."""
        others = _linked(connection, heir)
        lock_users(connection, users.c.id.in_([heir, *others]))
        blocked = {other for _, other in blocks_made_by(connection, [heir])}
        for other in (blocked & others) | blockers_among(connection, heir, others):
            self.remove(connection, heir, other)
        open_requests: set[tuple[str, str]] = set()
        for own in (links.c.user_id, links.c.friend):
            rows = connection.execute(select(links).where(own == heir, ~IS_MUTUAL))
            open_requests.update((row.user_id, row.friend) for row in rows)
        for own in (items.c.user_id, items.c.sender):
            theirs = select(items).where(own == heir, items.c.kind.in_(_WORDS))
            for item in connection.execute(theirs).all():
                request, asks = (item.sender, item.user_id), item.kind == "friend_request"
                if asks and request in open_requests:
                    open_requests.remove(request)
                elif asks or item.sender == item.user_id:
                    self.inbox.remove(connection, item.user_id, item.item_id)
        self._announce(connection, heir, *others)

    def _announce(self, connection: Connection, *changed: str) -> None:
        after_commit(
            connection, lambda: self.cluster.send_to_users(changed, FriendsChanged(changed))
        )

    def _remove_items(self, connection: Connection, user: str, other: str) -> None:
        for owner, sender in ((user, other), (other, user)):
            theirs = items.c.user_id == owner, items.c.sender == sender
            self.inbox.remove_where(connection, *theirs, items.c.kind.in_(_WORDS))


def _link(user: str, other: str) -> tuple[ColumnElement[bool], ...]:
    return links.c.user_id == user, links.c.friend == other


def _linked(connection: Connection, user: str) -> set[str]:
    asked = select(links.c.friend).where(links.c.user_id == user)
    return set(connection.scalars(asked.union(select(links.c.user_id).filter_by(friend=user))))


def _either_is_banned(connection: Connection, *pair: str) -> bool:
    return any(connection.scalars(select(users.c.banned).where(users.c.id.in_(pair))).all())


def _require_room(connection: Connection, user: str, asked: str | None) -> None:
    """Only those on the list count: not the banned, nor those whom a node of 0.1.0 has deleted."""

    def count(other: ColumnElement[str], *which: ColumnElement[bool]) -> int:
        listed = select(~users.c.banned).where(users.c.id == other).scalar_subquery()
        return connection.execute(select(func.count()).where(*which, listed)).scalar_one()

    if count(links.c.friend, links.c.user_id == user) >= MAX_FRIENDS:
        limit = f"you can have at most {MAX_FRIENDS} friends, counting those you have asked"
        raise Refusal("rate_limited", limit)
    if asked and count(links.c.user_id, links.c.friend == asked, ~IS_MUTUAL) >= MAX_INCOMING:
        raise Refusal("rate_limited", f"that player has {MAX_INCOMING} friend requests to answer")
