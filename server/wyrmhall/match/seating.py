"""Who sits where."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from wyrmhall.engine import Loadout
from wyrmhall_protocol import documents, entries
from wyrmhall_protocol.documents import Level, User


@dataclass(slots=True)
class Occupant:
    """A person, a house bot, or a person for whom a bot stands in."""

    user: User | None
    bot: Level | None = None
    ready: bool = False
    entropy: str = ""
    loadout: Loadout | None = None
    claimed: tuple[str, ...] = ()
    """The outcomes that they have claimed, by which a resent claim is known."""

    def view(self, *, ready: bool, resigned: bool) -> documents.Seat:
        view = documents.Seat(name=f"{str(self.bot).capitalize()} bot")
        if self.user is not None:
            view["user"], view["name"] = self.user["id"], self.user["name"]
            if "registered" in self.user:
                view["registered"] = True
            if "bot_account" in self.user:
                view["bot_account"] = True
        if self.bot is not None:
            view["bot"] = self.bot
        if ready:
            view["ready"] = True
        if resigned:
            view["resigned"] = True
        return view


class Seating:
    """The part of a match that needs no game: its seats, and who may take them."""

    __slots__ = ("bot_keys", "casters", "extras", "kicked", "reserved", "seat_of", "seats")

    def __init__(self, size: int, reserved: dict[str, User], casters: Sequence[User]) -> None:
        self.seats: list[Occupant | None] = [None] * size
        self.seat_of: dict[str, int] = {}
        self.reserved = reserved
        self.casters = casters
        self.bot_keys: dict[str | None, int] = {}
        self.kicked: tuple[str, ...] = ()
        self.extras: dict[str | None, int] = {}
        """How many entries other than moves each user has caused."""

    def occupant(self, seat: int) -> Occupant:
        occupant = self.seats[seat]
        if occupant is None:
            raise ValueError(f"seat {seat} is empty")
        return occupant

    @property
    def reservations(self) -> dict[str, User]:
        """Whom each seat is kept for. A user who was removed has lost theirs."""
        return {seat: each for seat, each in self.reserved.items() if each["id"] not in self.kicked}

    def reserved_seat(self, user: str) -> int | None:
        own = (int(seat) for seat, each in self.reservations.items() if each["id"] == user)
        return next(own, None)

    def users(self) -> dict[str, User]:
        """Everyone who is seated, who casts, or whose reserved seat is still empty, by id."""
        expected = [user for seat, user in self.reserved.items() if not self.seats[int(seat)]]
        seated = [each.user for each in self.seats if each and each.user]
        return {user["id"]: user for user in (*self.casters, *expected, *seated)}

    def caster_ids(self) -> list[str]:
        return [user["id"] for user in self.casters]

    def _count_extra(self, entry: entries.Entry, host: str | None) -> None:
        user = host
        if isinstance(entry, entries.Joined):
            user = entry.user["id"]
        elif isinstance(entry, entries.Undone | entries.Readied | entries.Paused):
            user = next((each for each, seat in self.seat_of.items() if seat == entry.seat), None)
        elif not isinstance(entry, entries.BotAdded | entries.HandedOver):
            return
        self.extras[user] = self.extras.get(user, 0) + 1

    def fill(self, seat: int, occupant: Occupant) -> None:
        if occupant.user is not None:
            if (former := self.seat_of.get(occupant.user["id"])) is not None:
                occupant.entropy = occupant.entropy or self.occupant(former).entropy
                self.seats[former] = None
            self.seat_of[occupant.user["id"]] = seat
        self.seats[seat] = occupant

    def empty(self, seat: int, kicked: bool) -> None:
        if (user := self.occupant(seat).user) is not None:
            del self.seat_of[user["id"]]
            if kicked:
                self.kicked += (user["id"],)
        self.seats[seat] = None

    def _unreserve(self, seat: int | None) -> None:
        self.reserved = {key: each for key, each in self.reserved.items() if int(key) != seat}

    def _carry_over(self, guest: str, user: User) -> list[int]:
        """Returns the seat that has changed hands, if one has."""
        heir, passed = user["id"], []
        if guest in self.seat_of and heir not in self.seat_of:
            seat = self.seat_of[heir] = self.seat_of.pop(guest)
            self.occupant(seat).user, passed = user, [seat]
        if guest in self.caster_ids():
            now = (user if each["id"] == guest else each for each in self.casters)
            self.casters = list({each["id"]: each for each in now}.values())
        # One person needs one seat, so any other that was kept for either of them is freed.
        reserved = [seat for seat in map(self.reserved_seat, (heir, guest)) if seat is not None]
        needed = self.seat_of.get(heir, reserved[0] if reserved else None)
        for seat in reserved:
            self._unreserve(seat)
        if needed in reserved:
            self.reserved = {**self.reserved, str(needed): user}
        return passed

    def _rename(self, users: Iterable[User]) -> list[int]:
        """Returns the seats that these users hold."""
        named = {user["id"]: user for user in users}
        self.reserved = {seat: named.get(each["id"], each) for seat, each in self.reserved.items()}
        self.casters = [named.get(each["id"], each) for each in self.casters]
        seated = {self.seat_of[user]: named[user] for user in named if user in self.seat_of}
        for seat, user in seated.items():
            self.occupant(seat).user = user
        return list(seated)
