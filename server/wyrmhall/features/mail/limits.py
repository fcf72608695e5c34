"""Keeps the hall from being used to flood an address."""

from functools import partial

from wyrmhall.clock import HOUR_MS
from wyrmhall.cluster import Cluster
from wyrmhall.cluster.rate_limit import RateLimit
from wyrmhall.features.mail.addresses import mailbox_of
from wyrmhall.ids import hashed
from wyrmhall.settings import Settings
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.fields import DAY_MS

ASKED_BY_NETWORK = 20
"""An hour. The others are for a day."""
ASKED_BY_USER = 10
ASKED_FOR_ONE_ADDRESS = 3
CONFIRMATIONS_TO_MAILBOX = 5
RESETS = 3


class MailLimits:
    """An asker is told of their own limits, but not of a mailbox's: that would show its use."""

    def __init__(self, cluster: Cluster, settings: Settings) -> None:
        rate = partial(RateLimit, cluster, settings)
        self._network = rate("mail-network", ASKED_BY_NETWORK, HOUR_MS, "e-mails an hour")
        self._user = rate("mail-user", ASKED_BY_USER, DAY_MS, "e-mails a day")
        self._pair = rate("mail-pair", ASKED_FOR_ONE_ADDRESS, DAY_MS, "e-mails a day to an address")
        self._mailbox = rate("mail-mailbox", CONFIRMATIONS_TO_MAILBOX, DAY_MS, "e-mails a day")
        self._resets = rate("mail-resets", RESETS, DAY_MS, "e-mails a day")

    async def ask_for_confirmation(self, network: str, user: str, address: str) -> bool:
        """Whether it may be sent."""
        mailbox = hashed(mailbox_of(address))
        async with (
            self._pair.counting(f"{user} {mailbox}"),
            self._user.counting(user),
            self._network.counting(network),
        ):
            return await _has_room(self._mailbox, mailbox)

    async def ask_for_reset(self, network: str) -> None:
        await self._network.spend(network)

    async def may_send_reset(self, user: str, *, by_name: bool) -> bool:
        """Names are public, so whoever uses up an account's resets by name leaves it the others."""
        return await _has_room(self._resets, f"{user} {by_name}")


async def _has_room(limit: RateLimit, whose: str) -> bool:
    try:
        await limit.spend(whose)
    except Refusal as refusal:
        if refusal.code != "rate_limited":
            raise
        return False
    return True
