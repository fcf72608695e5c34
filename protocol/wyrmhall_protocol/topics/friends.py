"""Finding people, being friends with them, and choosing who may see or challenge you."""

from typing import Literal, NotRequired, TypedDict

from wyrmhall_protocol.documents import Listing, User
from wyrmhall_protocol.fields import Name
from wyrmhall_protocol.messages import Request

Challengers = Literal["everyone", "registered", "friends", "nobody"]
Onlookers = Literal["everyone", "friends", "nobody"]


class Friend(TypedDict):
    """`playing` is a public table that they are playing at, as its spectators see it."""

    user: User
    online: bool
    playing: NotRequired[Listing]


class FriendList(TypedDict):
    """Your friends, those who have asked to be, and those whom you have asked. Each is by name."""

    friends: list[Friend]
    incoming: list[User]
    outgoing: list[User]


class Befriended(TypedDict):
    """`friends` is false while your request awaits their answer."""

    user: User
    friends: bool


class People(TypedDict):
    """The best match is first."""

    users: list[User]


class Preferences(TypedDict):
    """Who may challenge or invite you, and who sees whether you are online."""

    challenges: Challengers
    presence: Onlookers


class FindPeople(Request, tag="find_people"):
    """Find people by the start of their name, whatever its case, accents and spaces."""

    name: Name
    reply = People
    resend = "safe"


class FriendRequest(Request, tag="friend_request"):
    """Ask a user, given by id or registered name, to be friends. If they have asked, you are."""

    user: Name
    reply = Befriended
    resend = "safe"


class FriendAccept(Request, tag="friend_accept"):
    """Accept a user's request."""

    user: Name
    reply = Befriended
    resend = "safe"


class FriendRemove(Request, tag="friend_remove"):
    """End a friendship, decline a user's request, or withdraw your own."""

    user: Name
    resend = "safe"


class ListFriends(Request, tag="list_friends"):
    """Get your friends and requests."""

    reply = FriendList
    resend = "safe"


class FollowFriends(Request, tag="follow_friends"):
    """Get your friends and requests now and whenever they change, or with `false` stop that."""

    follow: bool = True
    resend = "safe"


class SetPreferences(Request, tag="preferences"):
    """Change the preferences that you give, and get them all."""

    challenges: Challengers | None = None
    presence: Onlookers | None = None
    reply = Preferences
    resend = "safe"


class FriendsFeed(FriendList):
    """Your friends and requests, whole."""

    type: Literal["friends"]
