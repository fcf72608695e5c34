"""Admits new guests, and deletes those who have stayed away."""

import contextlib
import hmac

from wyrmhall.clock import HOUR_MS, Clock
from wyrmhall.cluster import Cluster
from wyrmhall.cluster.guesses import Guesses
from wyrmhall.cluster.rate_limit import RateLimit
from wyrmhall.features.accounts.user_rows import OnDelete, UserRows
from wyrmhall.gateway.batcher import Batcher
from wyrmhall.gateway.socket.online import OnlineUsers
from wyrmhall.ids import hashed, new_token, new_user_id
from wyrmhall.settings import Settings
from wyrmhall.text import plain
from wyrmhall.users.names import clean_name, guest_name
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.accounts import Hello


class Guests:
    def __init__(
        self,
        settings: Settings,
        clock: Clock,
        cluster: Cluster,
        online: OnlineUsers,
        rows: UserRows,
        guesses: Guesses,
    ) -> None:
        self._settings = settings
        self._clock = clock
        self._cluster = cluster
        self._online = online
        self._rows = rows
        self._guesses = guesses
        self.note_visit = Batcher(self.note_visits)
        unit = "new guests an hour from an address"
        self._arrivals = RateLimit(
            cluster, settings, "guests", settings.guests_per_hour, HOUR_MS, unit
        )

    async def admit(self, request: Hello, address: str) -> tuple[User, str]:
        """Make a guest, and return them with their token."""
        name = None if request.name is None else clean_name(request.name, self._settings.hall_name)
        if required := self._settings.pass_code:
            given = request.pass_code is not None
            async with self._guesses.code(address) if given else contextlib.nullcontext():
                if not _same_code(request.pass_code or "", required):
                    raise Refusal(
                        "forbidden", "this hall is invite-only, and needs its `pass_code`"
                    )
        await self._arrivals.spend(address)
        user_id, token = new_user_id(), new_token()
        user = User(id=user_id, name=name or guest_name(user_id))
        await self._rows.add_guest(user, name is not None, hashed(token))
        return user, token

    def visit_is_due(self, seen_at: int) -> bool:
        """A visit is written only when the last one is old, so most cost no write."""
        return seen_at < self._clock.now() - self._settings.guest_ms // 10

    async def note_visits(self, users: list[str]) -> list[None]:
        # A store that cannot be written must not keep users out. The next recheck tries again.
        with contextlib.suppress(Refusal):
            await self._rows.touch(users)
        return [None] * len(users)

    async def expire(self, first: OnDelete) -> None:
        cutoff = self._clock.now() - self._settings.guest_ms
        while absent := await self._rows.guests_unseen_since(cutoff):
            # Their own node may not have recorded their visit yet.
            await self._rows.touch(await self._cluster.online(absent))
            self._online.dismiss(tokens=await self._rows.expire(absent, cutoff, first))


def _same_code(typed: str, required: str) -> bool:
    """A code of nothing but spaces must be typed exactly."""
    return hmac.compare_digest(*((plain(code) or code).encode() for code in (typed, required)))
