"""Keeps the friends list fresh for the sockets on this node that follow it.

The lists are read again every few seconds. So a move, a connection or a table does no work for
them, and a lost message between nodes only makes one a little late.
"""

from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice, takewhile

from wyrmhall.clock import Clock
from wyrmhall.cluster.messages import Message
from wyrmhall.features.friends.lists import FriendLists
from wyrmhall.gateway.batcher import Batcher
from wyrmhall.gateway.socket.session import Session
from wyrmhall_protocol.topics.friends import FriendList, FriendsFeed

REFRESH_MS = 2_000
USERS_PER_TICK = 50
"""With more than this due, they take turns and their lists are older."""
_USERS_PER_READ = 10


class FriendsChanged(Message):
    """These users' lists are to be read at the next tick."""

    users: Sequence[str]


@dataclass(slots=True)
class _Follower:
    sent: dict[Session, FriendList | None] = field(default_factory=dict)
    due_at: int = 0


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
        now = self._clock.steady()
        due = takewhile(lambda user: self._followers[user].due_at <= now, self._followers)
        if users := list(islice(due, USERS_PER_TICK)):
            await self._refresh(users)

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
        sent = self._followers[user].sent if user in self._followers else {}
        for session, had in list(sent.items()):
            if session.closed:
                self.unfollow(session)
            elif had != latest and not session.behind:
                sent[session] = latest
                session.send(FriendsFeed(type="friends", **latest))
