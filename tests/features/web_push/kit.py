"""Short ways to subscribe, to add an item, and to wait for what follows."""

import asyncio

from sqlalchemy import select

from wyrmhall.features.web_push.deliveries import GRACE_MS, TIMER, Deliveries
from wyrmhall.features.web_push.subscriptions import subscriptions
from wyrmhall.store.scheduler import scheduled
from wyrmhall.users.inbox import Inbox, NewItem


async def subscriber(hall, service, node=None, **fields):
    wire, device = await hall.dial(node), service.device()
    await wire.ask("push_subscribe", **device.subscription, **fields)
    return wire, device


def inbox_of(node):
    return Inbox(node.clock, node.store, node.events)


async def add(hall, wire, id="one", kind="your_turn", words="It is your turn.", **fields):
    node, item = hall.nodes[0], NewItem(id=id, kind=kind, words=words, **fields)
    await node.store.write(lambda connection: inbox_of(node).add(connection, wire.user["id"], item))
    await hall.settle()


async def wait(hall, ms=GRACE_MS):
    """Let time pass, and wait for the answers to the pushes that came due."""
    await hall.advance(ms)
    for node in hall.nodes:
        tasks = node.background._tasks
        await asyncio.gather(
            *(t for t in tasks if t.get_coro().cr_code is Deliveries._send.__code__)
        )
    await hall.settle()


async def endpoints(hall):
    return set(await hall.nodes[0].store.fetch_column(select(subscriptions.c.endpoint)))


async def attempts_left(hall):
    timers = select(scheduled.c.key).where(scheduled.c.handler == TIMER)
    return await hall.nodes[0].store.fetch_column(timers)
