"""`Client.friends`. A `user` is an id or a registered name."""

from typing import cast

from wyrmhall_client.feeds import Feed, Feeds
from wyrmhall_client.link import Link
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.topics import friends
from wyrmhall_protocol.topics.profiles import GetHeadToHead, HeadToHead


class Friends:
    def __init__(self, link: Link, feeds: Feeds) -> None:
        self._link = link
        self._feeds = feeds

    async def find(self, name: str) -> list[User]:
        """People whose name starts like this, the best match first."""
        return cast(list[User], (await self._link.request(friends.FindPeople(0, name)))["users"])

    async def request(self, user: str) -> bool:
        """Ask to be friends. It is true if you now are, because they had asked too."""
        return bool((await self._link.request(friends.FriendRequest(0, user)))["friends"])

    async def accept(self, user: str) -> None:
        await self._link.request(friends.FriendAccept(0, user))

    async def remove(self, user: str) -> None:
        """End a friendship, decline their request, or withdraw yours."""
        await self._link.request(friends.FriendRemove(0, user))

    async def get(self) -> friends.FriendList:
        return cast(friends.FriendList, await self._link.request(friends.ListFriends(0)))

    async def follow(self) -> Feed[friends.FriendsFeed]:
        """The list now and whenever it changes, until `unfollow`."""
        return await self._feeds.follow(friends.FollowFriends(0), "friends")

    async def unfollow(self) -> None:
        await self._feeds.unfollow(friends.FollowFriends(0, follow=False), "friends")

    async def preferences(
        self,
        *,
        challenges: friends.Challengers | None = None,
        presence: friends.Onlookers | None = None,
    ) -> friends.Preferences:
        """Change who may challenge you or see you online, if given, and return both."""
        request = friends.SetPreferences(0, challenges, presence)
        return cast(friends.Preferences, await self._link.request(request))

    async def head_to_head(self, user: str) -> HeadToHead:
        return cast(HeadToHead, await self._link.request(GetHeadToHead(0, user)))
