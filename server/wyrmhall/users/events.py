"""The stored events about users. They outlive a release, so fields may only be added."""

from msgspec import Struct


class UserRenamed(Struct):
    """A user's name has changed. A handler reads the new one, since a later event may overtake."""

    user: str
    forced: bool = False
    """Whether a moderator removed the old name, which must then go from past matches too."""


class UserBanned(Struct):
    """There is one for a person, and one for each of their bot accounts."""

    user: str


class UserBlocked(Struct):
    """`user` has blocked `blocked`, and so their bot accounts too."""

    user: str
    blocked: str


class GuestCarried(Struct):
    """A guest has signed in. Their rows are the heir's already, but not yet their open tables."""

    guest: str
    heir: str
    tables: list[str]
    """The unfinished ones at which the heir takes the guest's place."""
