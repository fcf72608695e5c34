"""What a waiting room asks before anyone sits down."""

from typing import Any, NotRequired, TypedDict

from wyrmhall_protocol.fields import Key
from wyrmhall_protocol.messages import AtTable


class OpenSeats(TypedDict):
    """The seats that `join` would give you now, other than your own.

    `loadout` is what you brought to your own seat, in a game that takes one.
    """

    seats: list[int]
    loadout: NotRequired[dict[str, Any]]


class Invitation(TypedDict):
    """The `invite` that `join` needs."""

    invite: str


class MayJoin(AtTable, tag="may_join"):
    """Ask which seats you could take. It changes nothing, and is refused as `join` would be."""

    invite: Key | None = None
    reply = OpenSeats
    resend = "safe"


class GetInvite(AtTable, tag="get_invite"):
    """As the creator of a private table, get its invite again."""

    reply = Invitation
    resend = "safe"
