from tests.features.moderation.kit import TOKEN
from tests.support.accounts import registered

NAME = "The Red Dragons"


async def people(hall, count, *, register=False):
    """Spread over two nodes."""
    while len(hall.nodes) < 2:
        await hall.start(ping_ms=2**40, admin_token=TOKEN)
    nodes = [hall.nodes[number % 2] for number in range(count)]
    return [await (registered(hall.dial, node) if register else hall.dial(node)) for node in nodes]


async def found(owner, *members, name=NAME, **fields):
    clan = (await owner.ask("clan_create", name=name, **fields))["clan"]
    for member in members:
        if (await member.ask("clan_join", clan=clan))["status"] == "requested":
            await act(owner, "clan_answer", clan, member, accept=True)
    return clan


async def act(leader, kind, clan, whom, **fields):
    return await leader.ask(kind, clan=clan, user=whom.user["id"], **fields)


async def refused(leader, kind, clan, whom, **fields):
    return (await leader.refusal(kind, clan=clan, user=whom.user["id"], **fields)).code


async def roles(hall, clan):
    """By user's id, or `None` if the clan has closed."""
    await hall.settle()
    response = await hall.get(f"/api/clans/{clan}")
    if response.status_code == 404:
        return None
    return {member["user"]["id"]: member["role"] for member in response.json()["members"]}


def ranked(**by_role):
    return {wire.user["id"]: role for role, wires in by_role.items() for wire in wires}


async def told(wire, kind="clan_news"):
    """The sentences in an inbox, oldest first."""
    items = (await wire.ask("inbox"))["items"]
    return [item["text"] for item in reversed(items) if item["kind"] == kind]


async def history(wire, clan):
    return [line["text"] for line in (await wire.ask("clan_chat_history", clan=clan))["lines"]]
