"""Looks at what a running tournament has stored."""

from sqlalchemy import select

from tests.features.tournaments import kit
from wyrmhall.features.tournaments.changes import STEP
from wyrmhall.store.scheduler import scheduled
from wyrmhall.users.inbox import Inbox


async def games_of(hall, tournament):
    return (await kit.record(hall, tournament)).games


async def results_of(hall, tournament):
    """Each game's places by entrant, or `None` if it has no result."""
    games = await games_of(hall, tournament)
    return [game.places and dict(zip(game.sides, game.places, strict=True)) for game in games]


async def states_of(hall, tournament):
    return [each.state for each in (await kit.record(hall, tournament)).entrants.values()]


async def status_of(hall, tournament):
    return (await kit.record(hall, tournament)).head.status


async def items_of(hall, wire):
    await hall.settle()
    node = hall.nodes[0]
    items = await Inbox(node.clock, node.store, node.events).of(wire.user["id"])
    return sorted(item["text"] for item in items if item["kind"].startswith("tournament"))


async def step_timer(hall, tournament):
    """When the next step is due, if one is."""
    await hall.settle()
    own = scheduled.c.handler == STEP, scheduled.c.key == tournament
    return await hall.nodes[0].store.fetch_value(select(scheduled.c.due_at).where(*own))
