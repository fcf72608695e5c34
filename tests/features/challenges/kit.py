from tests.support.wire import Wire

LIVE = {"turn_ms": 30_000, "bank_ms": 60_000}
SLOW = {"turn_ms": 86_400_000, "bank_ms": 0}
HYDRA = {"game": "hero-realms", "seats": 4, "options": {"format": "hydra"}}


async def people(hall, count=2, nodes=1):
    """They take turns over the nodes, whose sockets outlast any jump of the clock."""
    started = [await hall.start(ping_ms=10**10) for _ in range(nodes)]
    return [await hall.dial(started[number % nodes]) for number in range(count)]


def fields(other, **more):
    return {"user": other.user["id"], "game": "dragonheart", "seats": 2, "clock": SLOW, **more}


async def challenge(sender, other, **more):
    return (await sender.ask("challenge", **fields(other, **more)))["challenge"]


async def inbox(hall, wire: Wire):
    await hall.settle()
    return (await wire.ask("inbox"))["items"]


async def news(hall, wire):
    """The kinds of the user's items about challenges."""
    return sorted(item["kind"] for item in await inbox(hall, wire) if "challenge" in item)


async def listed(wire):
    return (await wire.ask("list_challenges"))["challenges"]


async def public(hall, table):
    """As someone new finds the table."""
    await hall.settle()
    visitor = await hall.dial()
    await visitor.ask("watch", table=table)
    return visitor.views[table].public


async def ending(hall, table):
    return (await public(hall, table)).get("result", {}).get("reason")


async def wait(hall, ms):
    """Long enough for whatever is then due to be done."""
    await hall.advance(ms)
    await hall.tick(2)
