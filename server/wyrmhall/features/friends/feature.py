"""Declares friends, and handles their requests."""

from contextlib import AsyncExitStack
from functools import partial

from wyrmhall.clock import HOUR_MS, MINUTE_MS, Clock
from wyrmhall.cluster import Cluster
from wyrmhall.cluster.rate_limit import RateLimit
from wyrmhall.features.friends.choices import set_preferences
from wyrmhall.features.friends.followers import Followers, FriendsChanged
from wyrmhall.features.friends.links import FriendLinks, has_asked
from wyrmhall.features.friends.lists import FriendLists
from wyrmhall.features.friends.search import find_people
from wyrmhall.gateway.feature import Feature
from wyrmhall.gateway.socket.session import Session
from wyrmhall.settings import Settings
from wyrmhall.store.events import EventHandler
from wyrmhall.store.scheduler import Effect
from wyrmhall.store.store import Store
from wyrmhall.users.directory import UserDirectory
from wyrmhall.users.events import GuestCarried, UserBanned
from wyrmhall.users.presence import seen_online
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.fields import DAY_MS
from wyrmhall_protocol.topics import friends, lobby

SEARCHES_PER_MINUTE = 60
LISTS_PER_MINUTE = 120
REQUESTS_PER_HOUR = 30
REQUESTS_TO_ONE_PER_WEEK = 3


class FriendsFeature:
    def __init__(
        self,
        settings: Settings,
        clock: Clock,
        store: Store,
        cluster: Cluster,
        directory: UserDirectory,
        links: FriendLinks,
    ) -> None:
        self._tick_ms = settings.tick_ms
        self._store = store
        self._cluster = cluster
        self._directory = directory
        self._links = links
        self._lists = FriendLists(store, cluster)
        self._followers = Followers(clock, self._lists)
        rate = partial(RateLimit, cluster, settings)
        self._searches = rate("searches", SEARCHES_PER_MINUTE, MINUTE_MS, "searches a minute")
        self._reads = rate("friend-lists", LISTS_PER_MINUTE, MINUTE_MS, "friend lists a minute")
        self._requests = rate("befriended", REQUESTS_PER_HOUR, HOUR_MS, "friend requests an hour")
        self._repeats = rate(
            "asked", REQUESTS_TO_ONE_PER_WEEK, 7 * DAY_MS, "friend requests to one player in a week"
        )

    def declare(self) -> Feature:
        return Feature(
            requests={
                lobby.Online: self._online,
                friends.FindPeople: self._find,
                friends.FriendRequest: self._request,
                friends.FriendAccept: self._accept,
                friends.FriendRemove: self._remove,
                friends.ListFriends: self._list,
                friends.FollowFriends: self._follow,
                friends.SetPreferences: self._set_preferences,
            },
            messages={FriendsChanged: self._followers.changed},
            events=[
                EventHandler("friends.carried", GuestCarried, self._carried),
                EventHandler("friends.banned", UserBanned, self._banned),
            ],
            loops=[(self._tick_ms, self._followers.tick)],
            on_offline=[self._followers.forget],
        )

    async def _online(self, session: Session, request: lobby.Online) -> lobby.OnlineReply:
        asker = session.me["id"]
        return {"online": await seen_online(self._store, self._cluster, asker, request.users)}

    async def _find(self, session: Session, request: friends.FindPeople) -> friends.People:
        await self._searches.spend(asker := session.me["id"])
        search = partial(find_people, asker=asker, text=request.name)
        return {"users": await self._store.read(search)}

    async def _request(
        self, session: Session, request: friends.FriendRequest
    ) -> friends.Befriended:
        other = await self._other_person(session, request.user)
        pair = session.me["id"], other["id"]
        linked = await self._store.read(
            lambda connection: has_asked(connection, *pair) or has_asked(connection, *pair[::-1])
        )
        async with AsyncExitStack() as limits:
            # A resend or an answer bothers nobody.
            if not linked:
                await limits.enter_async_context(self._repeats.counting(":".join(pair)))
                await limits.enter_async_context(self._requests.counting(pair[0]))
            return await self._link(session, other, only_accept=False)

    async def _accept(self, session: Session, request: friends.FriendAccept) -> friends.Befriended:
        other = await self._other_person(session, request.user)
        return await self._link(session, other, only_accept=True)

    async def _link(
        self, session: Session, other: User, *, only_accept: bool
    ) -> friends.Befriended:
        pair = session.me["id"], other["id"]
        mutual = await self._store.write(
            lambda connection: self._links.add(connection, *pair, only_accept=only_accept)
        )
        return {"user": other, "friends": mutual}

    async def _remove(self, session: Session, request: friends.FriendRemove) -> None:
        pair = session.me["id"], (await self._other_person(session, request.user))["id"]
        await self._store.write(lambda connection: self._links.remove(connection, *pair))

    async def _other_person(self, session: Session, id_or_name: str) -> User:
        other = (await self._directory.find_person(id_or_name)).user
        if other["id"] == session.me["id"]:
            raise Refusal("bad_request", "you cannot be your own friend")
        if "bot_account" in other or "bot_account" in session.me:
            raise Refusal("forbidden", "a bot account cannot be a friend")
        return other

    async def _list(self, session: Session, request: friends.ListFriends) -> friends.FriendList:
        await self._reads.spend(user := session.me["id"])
        return (await self._lists.of([user]))[user]

    async def _follow(self, session: Session, request: friends.FollowFriends) -> None:
        if request.follow:
            await self._reads.spend(session.me["id"])
            await self._followers.follow(session)
        else:
            self._followers.unfollow(session)

    async def _set_preferences(
        self, session: Session, request: friends.SetPreferences
    ) -> friends.Preferences:
        return await set_preferences(self._store, session.me["id"], request)

    async def _carried(self, event: GuestCarried) -> Effect:
        return lambda connection: self._links.reconcile(connection, event.heir)

    async def _banned(self, event: UserBanned) -> Effect:
        return lambda connection: self._links.withdraw_all(connection, event.user)
