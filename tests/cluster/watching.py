"""Ways to see what a cluster's node does."""

import asyncio

from tests.faults.hall import eventually


def events_of(node):
    """A queue of each `disconnect` and `rejoin`, with what `connected` said at the time."""
    events = asyncio.Queue()
    node.on_disconnect.append(lambda: events.put_nowait(("disconnect", node.connected())))
    node.on_rejoin.append(lambda: events.put_nowait(("rejoin", node.connected())))
    return events


DISCONNECT, REJOIN = ("disconnect", False), ("rejoin", True)


async def until(check, what, *beating):
    """Wait for a plain function to be true, while these nodes call the roll early."""

    async def checked():
        for node in beating:
            node._heartbeat.call_roll()
            await node.flush()
        return check()

    await eventually(checked, what)
