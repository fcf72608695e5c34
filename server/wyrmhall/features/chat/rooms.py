"""Which room a line goes to, who is in it and under what name. A table's snapshot decides."""

from collections.abc import Sequence
from typing import NamedTuple

from wyrmhall.tables.names import told_apart
from wyrmhall_protocol.documents import Public, User
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.chat import RoomName


class Room(NamedTuple):
    name: RoomName
    members: Sequence[str] = ()
    """The users who are in it now. The spectators are not listed."""
    expected: Sequence[str] = ()
    """The users for whom a seat is reserved. They can read the line once they sit down."""
    team: int | None = None
    team_seats: Sequence[int] = ()
    organisers: Sequence[str] = ()
    """Those who are in the players' room without a seat."""

    @property
    def readers(self) -> set[str]:
        return {*self.members, *self.expected, *self.organisers}


def team_of(public: Public, seat: int | None) -> int | None:
    return next((n for n, team in enumerate(public.get("teams", ())) if seat in team), None)


def spectator_room(wanted: RoomName | None) -> Room:
    if wanted not in (None, "spectators"):
        raise Refusal("not_seated", "only someone with a seat can talk to the players")
    return Room("spectators")


def players_room(public: Public, organisers: Sequence[str]) -> Room:
    reserved = [user["id"] for user in public.get("reserved", {}).values()]
    return Room(
        "players", _users_at(public, range(public["size"])), reserved, organisers=organisers
    )


def team_room(public: Public, seat: int) -> Room:
    team = team_of(public, seat)
    if team is None or len(public["teams"]) < 2:
        raise Refusal("forbidden", "this game has no opposing teams, so it has no team chat")
    seats = public["teams"][team]
    if len(members := _users_at(public, seats)) < 2:
        raise Refusal("forbidden", "nobody else is in your team")
    return Room("team", members, team=team, team_seats=seats)


def as_seated(public: Public, user: User) -> User:
    """The user under a name that no other player has, which is their seat's if they have one."""
    seats = public["seats"].values()
    sitters = [User(id=seat["user"], name=seat["name"]) for seat in seats if "user" in seat]
    own = next((each for each in sitters if each["id"] == user["id"]), None)
    # The seats of a match that has ended no longer follow their users' names.
    if own is None or "result" in public:
        return told_apart(user, sitters)
    return user | {"name": own["name"]}


def _users_at(public: Public, seats: Sequence[int]) -> list[str]:
    sitters = (public["seats"].get(str(seat)) for seat in seats)
    return [sitter["user"] for sitter in sitters if sitter and "user" in sitter]
