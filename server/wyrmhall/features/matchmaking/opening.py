"""Opens the table for a group of tickets."""

from collections.abc import Callable, Mapping, Sequence

from sqlalchemy import Connection

from wyrmhall.features.matchmaking.lineup import is_rated
from wyrmhall.features.matchmaking.tickets import Seats, Ticket
from wyrmhall.match.answers import Setup
from wyrmhall.match.games import find_game
from wyrmhall.match.origin import QUEUE
from wyrmhall.tables.opener import TableOpener
from wyrmhall_protocol.entries import BotAdded, Joined
from wyrmhall_protocol.fields import Clock


async def open_table(
    opener: TableOpener,
    group: Sequence[Ticket],
    seats: Mapping[str, Seats],
    spend: Callable[[Connection, str], None],
    slow_clock: Clock | None = None,
) -> str:
    """House bots take the other seats. A game over days starts at once, as its players are away."""
    first = group[0]
    setup = Setup(
        game=first.game,
        seats=first.seats,
        options=first.options,
        clock=slow_clock or Clock(*find_game(first.game).clock),
        rated=is_rated(group),
        ready_check=slow_clock is None,
    )
    people = {
        seat: user for each in group for seat, user in zip(seats[each.id], each.users, strict=True)
    }
    seating = [
        Joined(seat, people[seat]) if seat in people else BotAdded(seat, first.fill_level)
        for seat in range(first.seats)
    ]
    return (await opener.open(setup, QUEUE, seating, also=spend)).id
