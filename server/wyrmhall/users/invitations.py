"""Who may invite whom. Challenges and parties ask before they send an invitation."""

from collections.abc import Collection

from wyrmhall.store.store import Store
from wyrmhall.users.blocks import require_no_block


async def require_may_invite(store: Store, user: str, others: Collection[str]) -> None:
    await require_no_block(store, user, others)
