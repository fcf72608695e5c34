"""Which room a line goes to, and who is in it. A table's snapshot decides both."""

from collections.abc import Sequence
from typing import NamedTuple

from wyrmhall_protocol.documents import Public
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


def team_of(public: Public, seat: int | None) -> int | None:
    return next((n for n, team in enumerate(public.get("teams", ())) if seat in team), None)


def spectator_room(wanted: RoomName | None) -> Room:
    if wanted not in (None, "spectators"):
        raise Refusal("not_seated", "only someone with a seat can talk to the players")
    return Room("spectators")


def player_room(public: Public, seat: int, wanted: RoomName | None) -> Room:
    if wanted == "spectators":
        raise Refusal("forbidden", "a player cannot talk to the spectators")
    if wanted != "team":
        reserved = [user["id"] for user in public.get("reserved", {}).values()]
        return Room("players", _users_at(public, range(public["size"])), reserved)
    team = team_of(public, seat)
    if team is None or len(public["teams"]) < 2:
        raise Refusal("forbidden", "this game has no opposing teams, so it has no team chat")
    seats = public["teams"][team]
    if len(members := _users_at(public, seats)) < 2:
        raise Refusal("forbidden", "nobody else is in your team")
    return Room("team", members, team=team, team_seats=seats)


def _users_at(public: Public, seats: Sequence[int]) -> list[str]:
    sitters = (public["seats"].get(str(seat)) for seat in seats)
    return [sitter["user"] for sitter in sitters if sitter and "user" in sitter]
