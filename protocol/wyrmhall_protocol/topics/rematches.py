"""Playing again with the same people."""

from typing import Literal, TypedDict

from wyrmhall_protocol.documents import User
from wyrmhall_protocol.messages import AtTable
from wyrmhall_protocol.topics.play import Seated


class Rematch(AtTable, tag="rematch"):
    """After the end, sit down at and watch the one new table with the same seats and settings.

    With `sit: false` it only watches. Then `join`, with entropy that follows the `seed_hash`.
    """

    sit: bool = True
    reply = Seated
    resend = "safe"


class RematchOffered(TypedDict):
    """A player of `table` wants a rematch at `next`. Send `rematch` to join them."""

    type: Literal["rematch"]
    table: str
    next: str
    user: User
