"""Bans on addresses and networks."""

import asyncio
import ipaddress
from dataclasses import dataclass, field

from sqlalchemy import Column, Connection, Executable, Table, Text, delete, select

from wyrmhall.cluster import Cluster
from wyrmhall.cluster.messages import Message
from wyrmhall.features.moderation.log import ModerationLog
from wyrmhall.features.moderation.order import Order
from wyrmhall.gateway.admission import Admission, parse_address
from wyrmhall.store.schema import metadata
from wyrmhall.store.store import Store
from wyrmhall_protocol.errors import Refusal

address_bans = Table("address_bans", metadata, Column("network", Text, primary_key=True))


class BansChanged(Message):
    """The stored list of banned networks has changed."""


@dataclass(frozen=True, slots=True)
class AddressBans:
    store: Store
    cluster: Cluster
    admission: Admission
    log: ModerationLog
    _loading: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def load(self) -> None:
        # One at a time, or a slow read would put back a list that is out of date.
        async with self._loading:
            self.admission.set_bans(await self._stored())

    async def change(self, order: Order) -> dict[str, str]:
        network = _network(order.target)
        if order.duration_ms is not None:
            raise Refusal("bad_request", "a ban on an address lasts until it is lifted")
        change: Executable
        if order.action == "ban_address":
            row = self.store.insert(address_bans).values(network=network)
            change = row.on_conflict_do_nothing()
        elif network in (banned := await self._stored()):
            change = delete(address_bans).where(address_bans.c.network == network)
        else:
            listed = ", ".join(sorted(banned)) or "none"
            raise Refusal("not_found", f"there is no ban on {network}; the bans are: {listed}")

        def job(connection: Connection) -> None:
            connection.execute(change)
            self.log.add(connection, order, detail=network)

        await self.store.write(job)
        self.cluster.broadcast(BansChanged())
        await self.load()
        return {"network": network}

    async def _stored(self) -> list[str]:
        return await self.store.fetch_column(select(address_bans.c.network))


def _network(text: str) -> str:
    try:
        # A dual-stack proxy logs an IPv4 client as ::ffff:a.b.c.d.
        return str(ipaddress.ip_network(parse_address(text) or text, strict=False))
    except ValueError:
        raise Refusal("bad_request", f"{text!r} is not an address or network") from None
