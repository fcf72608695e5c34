"""Playing again with the same people."""

from typing import Literal, TypedDict

from wyrmhall_protocol.documents import User
from wyrmhall_protocol.messages import AtTable
from wyrmhall_protocol.topics.play import Seated


class Rematch(AtTable, tag="rematch"):
    """After the end, sit down at and watch the one new table with the same seats and settings."""

    reply = Seated
    resend = "safe"


class RematchOffered(TypedDict):
    """A player of `table` has sat down at `next`. Send `rematch` to join them."""

    type: Literal["rematch"]
    table: str
    next: str
    user: User
