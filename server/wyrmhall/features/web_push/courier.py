"""Hands alerts to push services. Each service has its own connections, so none delays another."""

import asyncio
import re
from collections import Counter, defaultdict
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import urlsplit

from wyrmhall import metrics, trouble
from wyrmhall.clock import Clock
from wyrmhall.features.web_push.alerts import Alert
from wyrmhall.features.web_push.hall_key import hall_key
from wyrmhall.features.web_push.services import Destination, PushServices, Service
from wyrmhall.features.web_push.subscriptions import Subscription
from wyrmhall.settings import is_loopback
from wyrmhall.store.store import Store
from wyrmhall_protocol.topics.web_push import PushOutcome

if TYPE_CHECKING:
    from wyrmhall.features.web_push.wire import Wire

TIMEOUT_SECONDS = 10.0
"""For one push, with its wait for a connection."""
MAX_CONNECTIONS = 16
MAX_UNDER_WAY = 1024
"""Both are for one service, on one node."""
_NO_CONTACT = "mailto:operator@example.org"
"""Apple refuses a signature that names no contact, or one at localhost."""


class Receipt(NamedTuple):
    outcome: PushOutcome
    detail: str
    retry_after_ms: int = 0


class Courier:
    def __init__(self, clock: Clock, store: Store, services: PushServices, public_url: str) -> None:
        self._clock = clock
        self._store = store
        self._services = services
        host = urlsplit(public_url).hostname or ""
        self._contact = f"https://{host}" if "." in host and not is_loopback(host) else _NO_CONTACT
        self._wire: Wire | None = None
        self._loading = asyncio.Lock()
        self._under_way = Counter[Service]()
        self._connections = defaultdict[Service, asyncio.Semaphore](
            lambda: asyncio.Semaphore(MAX_CONNECTIONS)
        )

    async def wire(self) -> "Wire":
        async with self._loading:
            if self._wire is None:
                key = await hall_key(self._store)
                self._wire = await asyncio.to_thread(_load_wire, key, self._contact)
        return self._wire

    async def send(self, to: Subscription, alert: Alert) -> Receipt:
        # Checked again, because the operator may have taken the service off the list.
        if destination := self._services.destination(to.endpoint):
            receipt = await self._post(await self.wire(), destination, to, alert)
        else:
            receipt = Receipt("rejected", "not in --push-hosts")
        metrics.WEB_PUSHES.labels(receipt.outcome).inc()
        if receipt.outcome in ("rejected", "unreachable"):
            # The rest of the address is a secret.
            host = urlsplit(to.endpoint).netloc
            trouble.log.warning("a push to %s failed: %s", host, receipt.detail)
        return receipt

    async def _post(
        self, wire: "Wire", destination: Destination, to: Subscription, alert: Alert
    ) -> Receipt:
        service, origin = destination
        if self._under_way[service] >= MAX_UNDER_WAY:
            return Receipt("unreachable", "too many are waiting")
        self._under_way[service] += 1
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS), self._connections[service]:
                status, headers = await wire.post(to, origin, alert, self._clock.now())
        except OSError as error:
            return Receipt("unreachable", str(error) or "no answer in time")
        finally:
            self._under_way[service] -= 1
        seconds = re.fullmatch(r"[0-9]{1,9}", headers.get("Retry-After", ""))
        return Receipt(
            _outcome(status), f"status {status}", 1000 * int(seconds[0] if seconds else 0)
        )


def _outcome(status: int) -> PushOutcome:
    if 200 <= status < 300:
        return "sent"
    if status in (404, 410):
        return "gone"
    return "unreachable" if status in (408, 429) or status >= 500 else "rejected"


def _load_wire(private_key: bytes, contact: str) -> "Wire":
    from wyrmhall.features.web_push.wire import Wire

    return Wire(private_key, contact)
