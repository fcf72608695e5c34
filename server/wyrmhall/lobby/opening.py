"""Opens tables: for a `create`, for a rematch, and for a group from the queue."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from wyrmhall.background import now_ms
from wyrmhall.cluster.messages import TablePush, Ticket
from wyrmhall.engine import Game, SetupError, UnknownGame, load_game
from wyrmhall.engine.randomness import hash_secret, new_secret
from wyrmhall.lobby.accounts import Accounts
from wyrmhall.lobby.ids import unguessable
from wyrmhall.lobby.quotas import Quotas
from wyrmhall.store.matches import Record
from wyrmhall.tables import deadlines
from wyrmhall.tables.index import index_of
from wyrmhall.tables.match import Match
from wyrmhall.tables.router import Router
from wyrmhall.tables.services import Services
from wyrmhall_protocol import entries, requests
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.entries import Entry, canonical, decode_entry
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.pushes import RematchOffered
from wyrmhall_protocol.replies import Seated


def find_game(game_id: str) -> Game[Any]:
    try:
        return load_game(game_id)
    except UnknownGame as error:
        raise Refusal("not_found", str(error)) from None


def checked_options(game: Game[Any], seats: int, given: Mapping[str, Any] | None) -> dict[str, Any]:
    try:
        return game.resolve_options(seats, given)
    except SetupError as error:
        raise Refusal("bad_request", str(error)) from None


class Opening:
    def __init__(
        self, services: Services, router: Router, accounts: Accounts, quotas: Quotas
    ) -> None:
        self._services = services
        self._matches = services.store.matches
        self._router = router
        self._accounts = accounts
        self._quotas = quotas

    async def create(self, user: User, request: requests.Create) -> Seated:
        key = None if request.key is None else f"{user['id']}:{request.key}"
        created = self._describe(request, user)
        try:
            created.reserved = await self._reservations(request)
            seating = [self._creator_seat(created, user)] if request.sit else []
            await self._quotas.new_table(user["id"])
            record = await self._open(created, seating, key)
        except Refusal:
            # The table that this key made may be the very one that used up the quota.
            if key is None or (earlier := await self._matches.with_key(key)) is None:
                raise
            record = earlier
        seated = Seated(table=record.id, seat=_first_seat(record, user))
        if record.invite is not None:
            seated["invite"] = record.invite
        return seated

    async def rematch(self, user: User, request: requests.Rematch) -> Seated:
        """Whoever asks first makes the table, and every seat is reserved for its last player."""
        last = await self._router.ask(user, request)
        created = self._describe(msgspec.convert(last["create"] | {"id": 0}, requests.Create), user)
        created.reserved = last["users"]
        bots = [entries.BotAdded(seat, level) for seat, level in last["bots"]]
        key = f"rematch:{request.table}"
        record = await self._matches.with_key(key)
        # An offer that was withdrawn makes way for a new one.
        while record is not None and isinstance(decode_entry(record.entries[-1]), entries.Aborted):
            key = f"rematch:{record.id}"
            record = await self._matches.with_key(key)
        if record is None:
            await self._quotas.new_table(user["id"])
            record = await self._open(created, bots, key)
        await self._quotas.another_table(user["id"], record.id)
        joined = await self._router.ask(user, requests.Join(0, record.id))
        offer = RematchOffered(type="rematch", table=request.table, next=record.id, user=user)
        self._services.cluster.broadcast(TablePush(request.table, True, dict(offer)))
        return Seated(table=record.id, seat=joined["seat"])

    async def for_tickets(self, group: Sequence[Ticket]) -> str:
        """Seat the tickets in order and bots after them. Raises `TicketSpent` for a used one."""
        first = group[0]
        game = find_game(first.game)
        clock = requests.Clock(*game.clock)
        request = requests.Create(
            0, first.game, first.seats, first.options, clock, ready_check=True
        )
        created = self._describe(request, None)
        created.queued = True
        created.rated = len(group) == first.seats and all("registered" in t.user for t in group)
        seating: list[Entry] = [entries.Joined(seat, each.user) for seat, each in enumerate(group)]
        seating += [entries.BotAdded(s, first.fill_level) for s in range(len(group), first.seats)]
        spending = [(ticket.id, msgspec.json.encode(ticket)) for ticket in group]
        return (await self._open(created, seating, None, spending)).id

    def _describe(self, request: requests.Create, creator: User | None) -> entries.Created:
        game = find_game(request.game)
        if request.clock is not None and request.clock.turn_ms + request.clock.bank_ms == 0:
            raise Refusal("bad_request", "a `clock` needs some `turn_ms` or `bank_ms`")
        if request.rated and (creator is None or "registered" not in creator):
            raise Refusal("forbidden", "a rated table is for registered players")
        return entries.Created(
            table=unguessable(),
            game=game.id,
            rules=game.version,
            size=request.seats,
            options=checked_options(game, request.seats, request.options),
            seed_hash="",
            creator=creator["id"] if creator else None,
            clock=request.clock,
            private=request.private,
            rated=request.rated,
            ready_check=request.ready_check,
            delay_ms=request.delay_ms,
        )

    async def _reservations(self, request: requests.Create) -> dict[str, User]:
        reserved: dict[str, User] = {}
        for seat, whose in sorted((request.reserved or {}).items()):
            if seat not in map(str, range(request.seats)):
                raise Refusal("bad_request", f"`reserved` names seat {seat!r}, which is not there")
            user = (await self._accounts.find(whose)).user
            if user in reserved.values():
                raise Refusal("bad_request", f"`reserved` names {whose!r} twice")
            if request.rated and "registered" not in user:
                raise Refusal("bad_request", f"{whose!r} is a guest, and the table is rated")
            reserved[seat] = user
        return reserved

    @staticmethod
    def _creator_seat(created: entries.Created, user: User) -> entries.Joined:
        own = [seat for seat, each in created.reserved.items() if each["id"] == user["id"]]
        free = [str(seat) for seat in range(created.size) if str(seat) not in created.reserved]
        if not own + free:
            raise Refusal("bad_request", "every seat is reserved for others; send `sit: false`")
        return entries.Joined(int((own + free)[0]), user)

    async def _open(
        self,
        created: entries.Created,
        seating: Sequence[Entry],
        key: str | None,
        spending: Sequence[tuple[str, bytes]] = (),
    ) -> Record:
        if self._router.host.full:
            raise Refusal("unavailable", "this node can take no more tables; try again later")
        secret = new_secret()
        created.at, created.seed_hash = now_ms(), hash_secret(secret)
        match, journal = Match(find_game(created.game), created, secret), [canonical(created)]
        shown = Match(match.game, created, secret) if created.delay_ms else match
        for entry in seating:
            entry.at = created.at
            journal.append(canonical(entry))
            match.apply(entry, journal[-1])
        invite = unguessable() if created.private else None
        record = Record(created.table, created.game, created.rules, secret, invite, journal)
        index = index_of(match, shown, deadlines.wake_at(match, self._services.settings))
        stored = await self._matches.create(record, index, key, spending)
        if stored is record:
            self._router.adopt(record)
        return stored


def _first_seat(record: Record, creator: User) -> int | None:
    """The seat that the creator took in making the table, whatever has happened since."""
    first, *rest = map(decode_entry, record.entries[:2])
    for entry in rest:
        if isinstance(entry, entries.Joined) and (entry.user["id"], entry.at) == (
            creator["id"],
            first.at,
        ):
            return entry.seat
    return None
