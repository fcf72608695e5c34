"""Who may invite whom. Challenges and parties ask before they send an invitation."""

from collections.abc import Collection

from sqlalchemy import Connection

from wyrmhall.store.store import Store
from wyrmhall.users.blocks import any_block
from wyrmhall.users.preferences import closed_to
from wyrmhall_protocol.errors import Refusal


def may_invite(connection: Connection, user: str, others: Collection[str]) -> bool:
    """Whether there is no block, and all of the others take invitations from the user."""
    blocked = any_block(connection, [user], others)
    return not (blocked or closed_to(connection, user, others, "challenges"))


async def require_may_invite(store: Store, user: str, others: Collection[str]) -> None:
    """The refusal does not tell a block from a preference."""
    if others and not await store.read(lambda connection: may_invite(connection, user, others)):
        raise Refusal(
            "forbidden",
            "you and one of these players cannot play together, or they take no invitations "
            "from you",
        )
