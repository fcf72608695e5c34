"""Short ways to act as the operator and as a moderator."""

from sqlalchemy import select

from tests.support.accounts import PASSWORD
from wyrmhall.store.schema import metadata

TOKEN = "an operator's token"
HEADERS = {"Authorization": f"Bearer {TOKEN}"}


class Operator:
    def __init__(self, hall):
        self.hall = hall

    async def attempt(self, route, target, **fields):
        body = {"target": target, **fields}
        response = await self.hall.request(
            "POST", f"/api/admin/{route}", json=body, headers=HEADERS
        )
        await self.hall.settle()
        return response

    async def post(self, route, target, **fields):
        return (await self.attempt(route, target, **fields)).raise_for_status().json()

    async def get(self, route, **query):
        response = await self.hall.get(f"/api/admin/{route}", params=query, headers=HEADERS)
        return response.raise_for_status().json()


async def register(hall, name, node=None):
    wire = await hall.dial(node)
    wire.user = (await wire.ask("register", name=name, password=PASSWORD))["user"]
    return wire


async def bot_of(hall, owner, name):
    return await hall.dial(token=(await owner.ask("bot_token", name=name))["token"])


async def act(mod, action, target, **fields):
    """`target` is an id, or the socket of a user."""
    target = target if isinstance(target, str) else target.user["id"]
    return await mod.ask("mod_act", action=action, target=target, **{"reason": "Rude"} | fields)


async def report(reporter, reported, reason="abuse", **fields):
    await reporter.ask("report", user=reported.user["id"], reason=reason, **fields)


async def refusal_of_hello(hall, wire):
    return await (await hall.dial(hello=False)).refusal("hello", token=wire.token)


async def stored(hall, *tables):
    """Every row of these tables, as text."""
    store = hall.nodes[0].store
    return str([await store.fetch_rows(select(metadata.tables[name])) for name in tables])
