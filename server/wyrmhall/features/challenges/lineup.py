"""Decides who sits where at a challenge's table. It does no I/O."""

from collections.abc import Sequence

from wyrmhall_protocol.documents import User
from wyrmhall_protocol.errors import Refusal


def line_up(
    teams: Sequence[Sequence[int]],
    own_seat: int | None,
    reserved: dict[str, User],
    partners: Sequence[User],
    others: Sequence[User],
) -> dict[str, User]:
    """Add to `reserved`. Those who are not partners get the challenger's team's seats last."""
    team = own_team(teams, own_seat)
    rivals = sorted(seat for each in teams for seat in each if seat not in team)
    lineup = dict(reserved)

    def place(user: User, seats: Sequence[int]) -> bool:
        free = (seat for seat in seats if seat != own_seat and str(seat) not in lineup)
        kept = (int(seat) for seat, each in lineup.items() if each["id"] == user["id"])
        seat = next(kept, next(free, None))
        if seat in seats:
            lineup[str(seat)] = user
        return seat in seats

    if not all(place(user, team) for user in partners):
        raise Refusal("bad_request", "your team has no seat for one of the `partners`")
    if not all(place(user, [*rivals, *team]) for user in others):
        raise Refusal("bad_request", "the table has too few seats for all who are challenged")
    return lineup


def own_team(teams: Sequence[Sequence[int]], seat: int | None) -> Sequence[int]:
    return next((team for team in teams if seat in team), ())
