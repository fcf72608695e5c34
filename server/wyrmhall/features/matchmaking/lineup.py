"""Who sits where at the queue's table, and whether it is rated. It does no I/O."""

import random
from collections.abc import Sequence
from contextlib import suppress

from wyrmhall.features.matchmaking.tickets import Seats, Ticket
from wyrmhall.match.games import find_game
from wyrmhall_protocol.errors import Refusal


def require_fit(ticket: Ticket) -> None:
    """A party sits on one team if the game has teams, unless it fills the table."""
    size = len(ticket.users)
    if size > ticket.seats:
        raise Refusal("bad_request", f"a party of {size} does not fit at a table of {ticket.seats}")
    if 1 < size < ticket.seats and 1 < (team := _largest_team(ticket)) < size:
        raise Refusal("bad_request", f"a party of {size} does not fit on a team of {team}")


def are_rivals(ticket: Ticket) -> bool:
    """Whether it is a party whose members would play against each other."""
    return bool(ticket.companions) and len(ticket.users) > _largest_team(ticket)


def is_rated(group: Sequence[Ticket]) -> bool:
    """Rivals who came together could hand each other the win, so their game is never rated."""
    return (
        headcount(group) == group[0].seats
        and all(ticket.all_registered for ticket in group)
        and not any(map(are_rivals, group))
    )


def headcount(group: Sequence[Ticket]) -> int:
    return sum(1 + len(ticket.companions) for ticket in group)


def fits(group: Sequence[Ticket]) -> bool:
    if headcount(group) > group[0].seats:
        return False
    sizes = [len(ticket.users) for ticket in group if _needs_a_team(ticket)]
    return not sizes or _take_seats(sizes, _teams(group[0])) is not None


def draw_seats(group: Sequence[Ticket]) -> dict[str, Seats]:
    """For each ticket of a group that fits, a random seat for each of its users."""
    drawn: dict[str, Seats] = {}
    if parties := [ticket for ticket in group if _needs_a_team(ticket)]:
        teams = [tuple(random.sample(team, len(team))) for team in _teams(group[0])]
        random.shuffle(teams)
        taken = _take_seats([len(party.users) for party in parties], teams) or []
        drawn = {party.id: seats for party, seats in zip(parties, taken, strict=True)}
    others = [ticket for ticket in group if ticket.id not in drawn]
    free = sorted(set(range(group[0].seats)).difference(*drawn.values()))
    free = random.sample(free[: headcount(others)], headcount(others))
    return drawn | {ticket.id: tuple(free.pop() for _ in ticket.users) for ticket in others}


def _needs_a_team(ticket: Ticket) -> bool:
    return bool(ticket.companions) and not are_rivals(ticket)


def _take_seats(sizes: Sequence[int], free: Sequence[Seats]) -> list[Seats] | None:
    """For each party, seats on one team. `free` has each team's free seats."""
    if not sizes:
        return []
    size, tried = sizes[0], set()
    for index, team in enumerate(free):
        if len(team) >= size and len(team) not in tried:
            tried.add(len(team))
            rest = _take_seats(sizes[1:], [*free[:index], team[size:], *free[index + 1 :]])
            if rest is not None:
                return [team[:size], *rest]
    return None


def _largest_team(ticket: Ticket) -> int:
    return max(map(len, _teams(ticket)), default=1)


def _teams(ticket: Ticket) -> list[Seats]:
    # This node may lack a game that another has. It then cannot open the table either.
    with suppress(Refusal):
        return [tuple(team) for team in find_game(ticket.game).teams(ticket.seats, ticket.options)]
    return []
