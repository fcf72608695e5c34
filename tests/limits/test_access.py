"""Origins, forwarded addresses, and what a wrong token or a visible id opens."""

import hashlib

import pytest

from tests.limits.kit import forwarded, turned_away
from tests.support.accounts import PASSWORD, fresh_name
from tests.support.servers import Server
from tests.support.wire import mover, start_table

FRIEND, PUBLIC, STRANGER = "https://friend.example", "https://hall.example", "https://evil.example"


@pytest.fixture(scope="module")
def proxied(tmp_path_factory):
    settings = {"allowed_origins": FRIEND, "public_url": PUBLIC}
    folder = tmp_path_factory.mktemp("proxied")
    with Server(folder, trusted_proxies="127.0.0.1, 10.0.0.0/8", **settings) as proxied:
        yield proxied


async def test_by_default_only_the_servers_own_pages_may_connect(server, dial, http):
    await dial(server, socket={"origin": server.url})
    for origin in (FRIEND, "null", f"{server.url}.evil.example", "http://127.0.0.1"):
        status, text = await turned_away(dial(server, socket={"origin": origin}))
        assert status == 403 and "--allowed-origins" in text
    response = await http.get(f"{server.url}/api/games", headers={"Origin": FRIEND})
    assert "Access-Control-Allow-Origin" not in response.headers
    assert "frame-ancestors 'none'" in response.headers["Content-Security-Policy"]


async def test_listed_origins_may_connect_and_read_the_api(proxied, dial, http):
    for origin in (FRIEND, PUBLIC):
        await dial(proxied, socket={"origin": origin})
        response = await http.get(f"{proxied.url}/api/games", headers={"Origin": origin})
        assert response.headers["Access-Control-Allow-Origin"] == origin
    assert (await turned_away(dial(proxied, socket={"origin": STRANGER})))[0] == 403


async def address_seen(hall, http, header):
    """A refused admin request is logged with the address that the server believes."""
    await http.get(f"{hall.url}/api/admin/tables", headers=forwarded(header))
    return hall.log.rpartition("admin: refused tables from ")[2].split()[0]


async def test_a_forwarded_address_from_a_stranger_is_ignored(server, http):
    assert await address_seen(server, http, "203.0.113.9") == "127.0.0.1"


@pytest.mark.parametrize(
    ("header", "believed"),
    [
        ("203.0.113.9", "203.0.113.9"),
        ("198.51.100.1, 203.0.113.9", "203.0.113.9"),
        ("198.51.100.1, 203.0.113.9, 10.1.2.3", "203.0.113.9"),
        ("::ffff:203.0.113.9", "203.0.113.9"),
        ("198.51.100.1, nonsense", "127.0.0.1"),
    ],
)
async def test_the_nearest_address_beyond_our_proxies_counts(proxied, http, header, believed):
    assert await address_seen(proxied, http, header) == believed


async def test_no_wrong_token_and_no_visible_id_opens_anything(server, dial, http):
    players = [await dial(server, name=fresh_name()) for _ in range(2)]
    table = await start_table(players, private=True)
    victim = await mover(players, table)
    user, view = victim.user["id"], victim.views[table]
    stored = hashlib.sha256(victim.token.encode()).hexdigest()
    guesses = [user, victim.user["name"], table, view.public["seed_hash"], stored]
    move = {"table": table, "n": view.prompt["n"], "move": view.prompt["moves"][0]}

    thief = await dial(server, hello=False)
    for guess in [*guesses, victim.token[:-1], victim.token + "x"]:
        assert (await thief.refusal("hello", token=guess)).code == "unauthorized"
        assert (await thief.refusal("redeem", code=guess)).code == "unauthorized"
        for path in (f"users/{user}/history", "admin/tables"):
            bearer = {"Authorization": f"Bearer {guess}"}
            assert (await http.get(f"{server.url}/api/{path}", headers=bearer)).status_code == 401
    assert (await thief.refusal("hello", token="")).code == "unauthorized"
    assert (await thief.refusal("login", name=victim.user["name"], password="")).code == (
        "unauthorized"
    )
    assert (await thief.refusal("watch", table=table)).code == "unauthorized"
    assert (await thief.refusal("move", **move)).code == "unauthorized"

    namesake = await dial(server, name=victim.user["name"])
    assert (await namesake.ask("watch", table=table))["seat"] is None
    assert namesake.views[table].private is None
    assert (await namesake.refusal("move", **move)).code == "not_seated"
    assert (await namesake.refusal("join", table=table, invite=table)).code == "forbidden"
    for path in ("replay", "frames?view=open"):
        assert (await http.get(f"{server.url}/api/tables/{table}/{path}")).status_code == 403

    await victim.ask("move", **move)
    await thief.refusal("ping")
    assert {message["type"] for message in thief.received} == {"error"}


async def test_no_token_password_or_secret_reaches_the_log(start_server, dial, http):
    pass_code, admin_token = "the-pass-code", "the-admin-token-0123"
    hall = start_server(pass_code=pass_code, admin_token=admin_token)
    players, name = [await dial(hall, pass_code=pass_code) for _ in range(2)], fresh_name()
    first = players[0]
    await first.ask("register", name=name, password=PASSWORD)
    await first.refusal("login", name=name, password="a wrong password")
    await first.refusal("login", name=name, password=PASSWORD, token=first.token)
    made = await first.ask("create", game="dragonheart", seats=2, private=True)
    await players[1].ask("join", table=made["table"], invite=made["invite"])
    await first.ask("resign", table=made["table"])
    secrets = [pass_code, admin_token, PASSWORD, "a wrong password", made["invite"]]
    secrets += [
        *(each.token for each in players),
        first.views[made["table"]].public["result"]["secret"],
        (await first.ask("login", name=name, password=PASSWORD))["token"],
        (await first.ask("bot_token", name=fresh_name()))["token"],
        (await first.ask("transfer_code"))["code"],
    ]
    await http.get(f"{hall.url}/api/tables?token={first.token}")
    url, body = f"{hall.url}/api/admin/reset-password", {"target": name}
    await http.post(url, json=body, headers={"Authorization": f"Bearer {first.token}"})
    reset = await http.post(url, json=body, headers={"Authorization": f"Bearer {admin_token}"})
    secrets.append(reset.json()["password"])

    assert await first.closed() == 4001
    await players[1].close()
    hall.stop()
    assert "admin: refused reset-password" in hall.log and name in hall.log
    assert [secret for secret in secrets if secret in hall.log] == []
