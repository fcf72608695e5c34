"""The queue. The cluster holds the tickets, and the store decides what became of each."""

import asyncio
import random
from collections.abc import Callable

import msgspec

from wyrmhall import metrics
from wyrmhall.background import now_ms
from wyrmhall.cluster.messages import HallPush, Matched, Queued, Ticket
from wyrmhall.lobby import pairing
from wyrmhall.lobby.ids import hashed, unguessable
from wyrmhall.lobby.opening import Opening, checked_options, find_game
from wyrmhall.lobby.quotas import Quotas
from wyrmhall.store.matches import TicketSpent
from wyrmhall.store.ratings import NEWCOMER
from wyrmhall.store.tickets import Place
from wyrmhall.tables.services import Services
from wyrmhall_protocol import requests
from wyrmhall_protocol.documents import QueueCount, User
from wyrmhall_protocol.pushes import Requeued

ROUND_MS = 200
_REMEMBERED = 10_000
_TABLES_AT_ONCE = 32


class Matchmaking:
    def __init__(
        self,
        services: Services,
        opening: Opening,
        quotas: Quotas,
        is_here: Callable[[str], bool],
        seat: Callable[[Matched], None],
    ) -> None:
        self._cluster = cluster = services.cluster
        self._store = services.store
        self._background = services.background
        self._opening = opening
        self._quotas = quotas
        self._is_here = is_here
        self._seat = seat
        self._held: dict[str, Ticket] = {}
        """The tickets of this node's users, which it enters again if the cluster forgets them."""
        self._told: dict[str, None] = {}
        cluster.subscribe(Queued, self._hold)
        cluster.subscribe(Matched, self._matched)
        services.on_unready.append(self._requeue)

    async def queue(self, user: User, request: requests.Queue) -> None:
        game = find_game(request.game)
        options = checked_options(game, request.seats, request.options)
        await self._quotas.new_table(user["id"])
        skills = await self._store.ratings.of(user["id"]) if "registered" in user else {}
        ticket = Ticket(
            id=unguessable(),
            user=user,
            game=game.id,
            seats=request.seats,
            options=options,
            rating=skills.get(game.id, NEWCOMER).rating,
            since=now_ms(),
            allow_bots=request.allow_bots,
            fill_after_ms=request.fill_after_ms,
            fill_level=request.fill_level,
        )
        await self.unqueue(user["id"])
        rival = await self._cluster.put_ticket(ticket, replace=True)
        self._cluster.broadcast(Queued(ticket))
        if rival is not None:
            await self._cancel(rival)

    async def unqueue(self, user: str) -> Place | None:
        """Returns the place to which the ticket had led, if the cancel came too late."""
        found = (self._held.get(user), await self._cluster.ticket_of(user))
        places = [await self._cancel(each) for each in {t.id: t for t in found if t}.values()]
        return next(filter(None, places), None)

    def user_left(self, user: str) -> None:
        """The user's last socket on this node has closed."""
        if ticket := self._held.get(user):
            self._background.spawn(self._cancel_if_offline(ticket))

    async def _cancel_if_offline(self, ticket: Ticket) -> None:
        await self._cluster.flush()
        if not await self._cluster.online([ticket.user["id"]]):
            await self._cancel(ticket)

    async def _cancel(self, ticket: Ticket) -> Place | None:
        place = await self._store.tickets.cancel(ticket.id)
        await self._retire(ticket, place)
        return place

    async def _retire(self, ticket: Ticket, place: Place | None) -> None:
        self._let_go(ticket.user["id"], ticket.id)
        if place is not None:
            self._cluster.broadcast(Matched(ticket.id, ticket.user["id"], *place))
        await self._cluster.drop_tickets([ticket])

    def _hold(self, message: Queued) -> None:
        ticket = message.ticket
        if self._is_here(ticket.user["id"]) and ticket.id not in self._told:
            self._held[ticket.user["id"]] = ticket

    def _let_go(self, user: str, ticket: str) -> None:
        if (held := self._held.get(user)) and held.id == ticket:
            del self._held[user]

    def _matched(self, message: Matched) -> None:
        self._let_go(message.user, message.ticket)
        if message.ticket in self._told or not self._is_here(message.user):
            return
        self._told[message.ticket] = None
        if len(self._told) > _REMEMBERED:
            del self._told[next(iter(self._told))]
        self._seat(message)

    async def reassert(self) -> None:
        """Heal whatever was lost of this node's tickets: the ticket itself, or its `matched`."""
        tickets = await self._cluster.tickets()
        for ticket in tickets:
            # Its user has come here since queueing, and the node that held it may be gone.
            if ticket.user["id"] not in self._held:
                self._hold(Queued(ticket))
        if not (held := list(self._held.values())):
            return
        entered = {ticket.id for ticket in tickets}
        fates = await self._store.tickets.spent([ticket.id for ticket in held])
        for ticket in held:
            if ticket.id in fates:
                await self._retire(ticket, fates[ticket.id])
            elif not self._is_here(ticket.user["id"]):
                await self._cancel_if_offline(ticket)
            elif ticket.id not in entered and self._held.get(ticket.user["id"]) is ticket:
                await self._cluster.put_ticket(ticket, replace=False)

    async def match(self) -> None:
        """One round. The first node does it, and claims make it safe if two think they are."""
        if not self._cluster.sure() or self._cluster.node != min(self._cluster.nodes):
            return
        if not (tickets := await self._cluster.tickets()):
            return
        online = set(await self._cluster.online([ticket.user["id"] for ticket in tickets]))
        if deserted := [ticket for ticket in tickets if ticket.user["id"] not in online]:
            await self._cluster.drop_tickets(deserted)
        waiting = pairing.queues(ticket for ticket in tickets if ticket.user["id"] in online)
        groups = [group for queue in waiting for group in pairing.groups(queue, now_ms())]

        async def seat_groups() -> None:
            while groups:
                await self._seat_group(groups.pop(0))

        await asyncio.gather(*(seat_groups() for _ in range(min(len(groups), _TABLES_AT_ONCE))))

    async def _seat_group(self, group: list[Ticket]) -> None:
        if not await self._cluster.claim_tickets(group):
            return
        random.shuffle(group)
        try:
            table = await self._opening.for_tickets(group)
        except TicketSpent:
            fates = await self._store.tickets.spent([ticket.id for ticket in group])
            for ticket in group:
                if ticket.id in fates:
                    await self._retire(ticket, fates[ticket.id])
            await self._cluster.release_tickets(group)
            return
        for seat, ticket in enumerate(group):
            metrics.QUEUE_WAIT_SECONDS.observe((now_ms() - ticket.since) / 1000)
            self._cluster.broadcast(Matched(ticket.id, ticket.user["id"], table, seat))
        await self._cluster.drop_tickets(group)

    async def _requeue(self, table: str, users: list[str]) -> None:
        """The new ticket keeps the old one's time, and its id follows from the old one's."""
        for stored in await self._store.tickets.of_table(table):
            old = msgspec.json.decode(stored, type=Ticket)
            if old.user["id"] not in users:
                continue
            ticket = msgspec.structs.replace(old, id=hashed(old.id)[:20])
            await self._cluster.drop_tickets([old])
            if await self._cluster.put_ticket(ticket, replace=False) is None:
                self._cluster.broadcast(Queued(ticket))
                push = Requeued(type="requeued", table=table)
                self._cluster.broadcast(HallPush(old.user["id"], dict(push)))

    async def counts(self) -> list[QueueCount]:
        counts = [
            QueueCount(game=q[0].game, seats=q[0].seats, options=q[0].options, waiting=len(q))
            for q in pairing.queues(await self._cluster.tickets())
        ]
        return sorted(counts, key=lambda count: (count["game"], count["seats"]))
