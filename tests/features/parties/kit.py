from tests.support.accounts import registered
from wyrmhall.features.matchmaking.matcher import ROUND_MS

DUEL = {"game": "dragonheart", "seats": 2}
THREE = {"game": "reign-of-dragoness", "seats": 3}
HYDRA = {"game": "hero-realms", "seats": 4, "options": {"format": "hydra"}}
EMPEROR = {"game": "hero-realms", "seats": 6, "options": {"format": "emperor"}}


async def people(hall, count, *, register=False):
    """Spread over two nodes."""
    while len(hall.nodes) < 2:
        await hall.start(ping_ms=2**40)
    nodes = [hall.nodes[number % 2] for number in range(count)]
    return [await (registered(hall.dial, node) if register else hall.dial(node)) for node in nodes]


async def invite(leader, other):
    return (await leader.ask("party_invite", user=other.user["id"]))["party"]


async def form_party(leader, *others):
    for other in others:
        party = await invite(leader, other)
        await other.ask("party_join", party=party)
    return party


async def party_of(hall, count, **kind):
    wires = await people(hall, count, **kind)
    await form_party(*wires)
    return wires


async def members(wire):
    party = (await wire.ask("party")).get("party")
    return party and [member["id"] for member in party["members"]]


def ids(*wires):
    return [wire.user["id"] for wire in wires]


async def items(wire, kind):
    return [item for item in (await wire.ask("inbox"))["items"] if item["kind"] == kind]


async def queue(hall, fields, *wires, **more):
    for wire in wires:
        await wire.ask("queue", **fields, **more)
    await hall.advance(ROUND_MS)


def tables(wire):
    return [push["table"] for push in wire.pushes("matched")]


def endings(wire):
    return [push["reason"] for push in wire.pushes("ticket_ended")]
