"""A site, as its hall knows it."""

import dataclasses
import json

import jwt

SECRET = "5e" * 32
ISSUER, AUDIENCE = "https://site.example", "hall"
ADMIN_TOKEN = "the operator's own token"
SEATS = [{"sub": "u1", "name": "Ada"}, {"sub": "u2", "name": "Bo"}]


def jwt_settings(folder, key=SECRET):
    path = folder / "jwt.key"
    path.write_text(key + "\n", encoding="utf-8")
    return {"jwt_key_file": str(path), "jwt_issuer": ISSUER, "jwt_audience": AUDIENCE}


def configure(hall, **settings):
    hall.settings = dataclasses.replace(hall.settings, **settings)


def signed(hall, sub="u1", key=SECRET, algorithm="HS256", **claims):
    """A claim that is given as `...` is left out."""
    usual = {"sub": sub, "iss": ISSUER, "aud": AUDIENCE, "exp": hall.clock.now() // 1000 + 300}
    given = {name: value for name, value in (usual | claims).items() if value is not ...}
    return jwt.encode(given, key, algorithm)


async def visit(hall, sub="u1", node=None, **claims):
    return await hall.dial(node, jwt=signed(hall, sub, **claims))


class Backend:
    """Calls with an API key."""

    def __init__(self, hall, key):
        self._hall, self.key = hall, key

    @classmethod
    async def of(cls, hall, name="backend", **limits):
        if not hall.nodes:
            await hall.start()
        return cls(hall, (await admin(hall, "add-key", name, **limits)).json()["key"])

    async def call(self, method, path, **options):
        headers = {"Authorization": f"Bearer {self.key}"}
        return await self._hall.request(method, path, headers=headers, **options)

    async def try_open(self, seats=SEATS, game="dragonheart", **fields):
        body = json.dumps({"game": game, "seats": seats, **fields})
        return await self.call("POST", "/api/site/tables", content=body)

    async def open(self, *seats, **fields):
        return (await self.try_open(*seats, **fields)).raise_for_status().json()

    async def read(self, table):
        return await self.call("GET", f"/api/site/tables/{table['id']}")

    async def cancel(self, table):
        return await self.call("POST", f"/api/site/tables/{table['id']}/cancel")


async def admin(hall, route, target=None, **fields):
    body = None if target is None else {"target": target, **fields}
    headers = {"Authorization": f"Bearer {ADMIN_TOKEN}"}
    method = "GET" if body is None else "POST"
    return await hall.request(method, f"/api/admin/{route}", headers=headers, json=body)
