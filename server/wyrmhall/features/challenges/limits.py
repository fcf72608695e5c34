"""How much one person may ask of another. docs/conduct.md lists these limits."""

from collections.abc import AsyncIterator, Collection
from contextlib import AsyncExitStack, asynccontextmanager

from sqlalchemy import Connection, select

from wyrmhall.clock import HOUR_MS, MINUTE_MS
from wyrmhall.cluster import Cluster
from wyrmhall.cluster.rate_limit import RateLimit
from wyrmhall.features.challenges.rows import challenges, invitees
from wyrmhall.settings import Settings
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.errors import Refusal

TO_ONE_PERSON_PER_HOUR = 10
PEOPLE_PER_HOUR = 60
UNANSWERED_FROM_ONE = 3
UNANSWERED_IN_ALL = 50
READIES_PER_MINUTE = 20


class ChallengeLimits:
    def __init__(self, settings: Settings, cluster: Cluster) -> None:
        def rate(name: str, limit: int, window_ms: int, unit: str) -> RateLimit:
            return RateLimit(cluster, settings, name, limit, window_ms, unit)

        self._lifted = settings.no_rate_limits
        self._to_one = rate(
            "challenges_to", TO_ONE_PERSON_PER_HOUR, HOUR_MS, "challenges to one person in an hour"
        )
        self._to_all = rate("challenges", PEOPLE_PER_HOUR, HOUR_MS, "people challenged in an hour")
        self.readies = rate("kept_readies", READIES_PER_MINUTE, MINUTE_MS, "confirmations a minute")

    @asynccontextmanager
    async def counting(self, user: str, invited: Collection[User]) -> AsyncIterator[None]:
        """Only a challenge that is made counts, and not one to a bot account."""
        async with AsyncExitStack() as counts:
            for each in (each for each in invited if "bot_account" not in each):
                await counts.enter_async_context(self._to_one.counting(f"{user}:{each['id']}"))
                await counts.enter_async_context(self._to_all.counting(user))
            yield

    def require_room(self, connection: Connection, user: str, invited: Collection[str]) -> None:
        """The caller has locked the invited users."""
        for each in () if self._lifted else invited:
            unanswered = (
                select(challenges.c.user_id)
                .join_from(invitees, challenges, challenges.c.id == invitees.c.challenge)
                .where(invitees.c.user_id == each, invitees.c.outcome.is_(None))
            )
            senders = list(connection.scalars(unanswered))
            if senders.count(user) >= UNANSWERED_FROM_ONE:
                limit = f"the limit is {UNANSWERED_FROM_ONE} unanswered challenges to one player"
                raise Refusal("rate_limited", limit)
            if len(senders) >= UNANSWERED_IN_ALL:
                limit = f"one of these players has {UNANSWERED_IN_ALL} challenges to answer already"
                raise Refusal("rate_limited", limit)
