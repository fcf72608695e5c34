"""Parties: people who queue together."""

from typing import Literal, NotRequired, TypedDict

from wyrmhall_protocol.documents import User
from wyrmhall_protocol.fields import Id, Name
from wyrmhall_protocol.messages import Request

MAX_PARTY = 8
"""Its members and those who are invited, together."""


class Party(TypedDict):
    """`members` are in the order in which they joined. The first is the `leader`."""

    id: str
    leader: str
    members: list[User]
    invited: list[User]
    expires_at: int


class OwnParty(TypedDict):
    """`party` is absent if you are in none."""

    party: NotRequired[Party]


class PartyId(TypedDict):
    party: str


class PartyInvite(Request, tag="party_invite"):
    """Invite a user, by id or registered name, to your party, which is made if need be."""

    user: Name
    reply = PartyId
    resend = "safe"


class PartyJoin(Request, tag="party_join"):
    """Join a party to which you are invited, and leave any other."""

    party: Id
    reply = PartyId
    resend = "safe"


class PartyDecline(Request, tag="party_decline"):
    """Turn an invitation down."""

    party: Id
    resend = "safe"


class PartyLeave(Request, tag="party_leave"):
    """Leave your party. If you name one, you leave no other."""

    party: Id | None = None
    resend = "safe"


class PartyRemove(Request, tag="party_remove"):
    """As the leader, remove a member or withdraw an invitation."""

    user: Name
    resend = "safe"


class GetParty(Request, tag="party"):
    """Get your party."""

    reply = OwnParty
    resend = "safe"


class PartyChanged(TypedDict):
    """Your party has changed, or you have joined or left one. `party` tells how it is now."""

    type: Literal["party_changed"]
