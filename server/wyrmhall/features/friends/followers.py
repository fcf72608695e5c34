"""Keeps the friends list fresh for the sockets on this node that follow it.

The lists are read again every few seconds. So a move, a connection or a table does no work for
them, and a lost message between nodes only makes one a little late.
"""

from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass, field

from wyrmhall.clock import Clock
from wyrmhall.cluster.messages import Message
from wyrmhall.features.friends.lists import FriendLists
from wyrmhall.gateway.batcher import Batcher
from wyrmhall.gateway.socket.session import Session
from wyrmhall_protocol.topics.friends import FriendList, FriendsFeed

REFRESH_MS = 2_000
NAMES_PER_TICK = 600
"""With more than this on the lists that are due, followers take turns and their lists are older."""
LEAST_NAMES = 20
"""A shorter list counts as this many, because each has a cost of its own."""
_USERS_PER_READ = 10


class FriendsChanged(Message):
    """These users' lists are to be read at the next tick."""

    users: Sequence[str]


@dataclass(slots=True)
class _Follower:
    sent: dict[Session, FriendList | None] = field(default_factory=dict)
    due_at: int = 0
    names: int = LEAST_NAMES


class Followers:
    def __init__(self, clock: Clock, lists: FriendLists) -> None:
        self._clock = clock
        self._lists = lists
        self._followers: OrderedDict[str, _Follower] = OrderedDict()
        """By user, the first due first."""
        # One read at a time, so that an older list never follows a newer one.
        self._refresh = Batcher(self._refresh_groups)

    async def follow(self, session: Session) -> None:
        user = session.me["id"]
        self._followers.setdefault(user, _Follower()).sent[session] = None
        await self._refresh([user])

    def unfollow(self, session: Session) -> None:
        user = session.me["id"]
        if follower := self._followers.get(user):
            follower.sent.pop(session, None)
            if not follower.sent:
                del self._followers[user]

    def forget(self, user: str) -> None:
        self._followers.pop(user, None)

    def changed(self, message: FriendsChanged) -> None:
        for user in message.users:
            if follower := self._followers.get(user):
                follower.due_at = 0
                self._followers.move_to_end(user, last=False)

    async def tick(self) -> None:
        now, left, due = self._clock.steady(), NAMES_PER_TICK, []
        for user, follower in self._followers.items():
            if follower.due_at > now or left <= 0:
                break
            due.append(user)
            left -= follower.names
        if due:
            await self._refresh(due)

    async def _refresh_groups(self, groups: list[list[str]]) -> list[None]:
        users = list({user for group in groups for user in group})
        for user in self._followers.keys() & users:
            self._followers[user].due_at = self._clock.steady() + REFRESH_MS
            self._followers.move_to_end(user)
        for start in range(0, len(users), _USERS_PER_READ):
            lists = await self._lists.of(users[start : start + _USERS_PER_READ])
            for user, latest in lists.items():
                self._send(user, latest)
        return [None] * len(groups)

    def _send(self, user: str, latest: FriendList) -> None:
        if (follower := self._followers.get(user)) is None:
            return
        names = len(latest["friends"]) + len(latest["incoming"]) + len(latest["outgoing"])
        follower.names = max(LEAST_NAMES, names)
        for session, had in list(follower.sent.items()):
            if session.closed:
                self.unfollow(session)
            elif had != latest and not session.behind:
                follower.sent[session] = latest
                session.send(FriendsFeed(type="friends", **latest))
