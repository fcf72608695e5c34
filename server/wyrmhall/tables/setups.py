"""Checks the settings and the seating that a person asks a new table to have."""

from collections.abc import Iterable

from msgspec.structs import replace

from wyrmhall.match.answers import Setup
from wyrmhall.match.clocks import is_slow
from wyrmhall.match.games import checked_options, find_game, level_options
from wyrmhall.store.store import Store
from wyrmhall.tables.casters import cast_delay, find_casters, kept_from_playing
from wyrmhall.tables.rows import StoredTable
from wyrmhall.users.blocks import require_no_block
from wyrmhall.users.directory import UserDirectory
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.entries import Joined, decode_entry
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.lobby import Create
from wyrmhall_protocol.topics.play import Seated


def checked_setup(request: Create, creator: User) -> Setup:
    setup = setup_of(request)
    if request.rated and "registered" not in creator:
        raise Refusal("forbidden", "a rated table is for registered players")
    return setup


def setup_of(request: Create) -> Setup:
    game = find_game(request.game)
    if request.clock is not None and request.clock.turn_ms + request.clock.bank_ms == 0:
        raise Refusal("bad_request", "a `clock` needs some `turn_ms` or `bank_ms`")
    check = level_options if request.rated else checked_options
    return Setup(
        game=game.id,
        seats=request.seats,
        options=check(game, request.seats, request.options),
        clock=request.clock,
        private=request.private,
        delay_ms=request.delay_ms,
        rated=request.rated,
        ready_check=request.ready_check,
        no_holidays=request.no_holidays and is_slow(request.clock),
    )


async def with_casters(
    store: Store, setup: Setup, request: Create, creator: User, reserved: Iterable[User]
) -> Setup:
    """The setup with the request's casters, none of whom may be one of its players."""
    if not (casters := await find_casters(UserDirectory(store), request.casters)):
        return setup
    host, ids = creator["id"], [user["id"] for user in casters]
    await require_no_block(store, host, [user for user in ids if user != host])
    players = [user["id"] for user in reserved] + [host] * request.sit
    for user in await store.read(lambda connection: kept_from_playing(connection, ids, players)):
        advice = "; send `sit: false`" if user["id"] == host and request.sit else ""
        raise Refusal(
            "bad_request",
            f"{user['name']!r} cannot play here, being a caster, or a caster's bot account or "
            f"owner{advice}",
        )
    return replace(setup, casters=casters, delay_ms=cast_delay(casters, setup.delay_ms))


async def find_player(users: UserDirectory, request: Create, whose: str) -> User:
    """The user, given by id or registered name, for whom a seat is to be kept."""
    user = (await users.find_person(whose)).user
    if request.rated and "registered" not in user:
        raise Refusal("bad_request", f"{whose!r} is a guest, and the table is rated")
    return user


async def find_reserved(users: UserDirectory, request: Create) -> dict[str, User]:
    reserved: dict[str, User] = {}
    for seat, whose in sorted((request.reserved or {}).items()):
        if seat not in map(str, range(request.seats)):
            raise Refusal("bad_request", f"`reserved` names seat {seat!r}, which is not there")
        user = await find_player(users, request, whose)
        if user in reserved.values():
            raise Refusal("bad_request", f"`reserved` names {whose!r} twice")
        reserved[seat] = user
    return reserved


def seat_creator(user: User, size: int, reserved: dict[str, User]) -> Joined:
    own = [seat for seat, each in reserved.items() if each["id"] == user["id"]]
    free = [str(seat) for seat in range(size) if str(seat) not in reserved]
    if not own + free:
        raise Refusal("bad_request", "every seat is reserved for others; send `sit: false`")
    return Joined(int((own + free)[0]), user)


def as_created(table: StoredTable, creator: User) -> Seated:
    """The creator's reply, with the seat that they took then, whatever has happened since."""
    seated = Seated(table=table.id, seat=None)
    created, *rest = map(decode_entry, table.entries[:2])
    for entry in rest:
        if isinstance(entry, Joined) and (entry.user["id"], entry.at) == (
            creator["id"],
            created.at,
        ):
            seated["seat"] = entry.seat
    if table.invite is not None:
        seated["invite"] = table.invite
    return seated
