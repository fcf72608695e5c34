"""Two real nodes on PostgreSQL and Redis, where transactions do overlap."""

import asyncio

import pytest

from tests.features.sites.kit import ADMIN_TOKEN, AUDIENCE, ISSUER, SECRET, jwt_settings
from tests.support import webhook_receiver
from wyrmhall_client.site import Site, sign_jwt, verify_webhook


@pytest.mark.long
@pytest.mark.services
async def test_races_make_one_user_and_one_table_and_a_webhook_outlives_its_node(
    start_server, redis_server, postgres_server, dial, http, tmp_path
):
    with webhook_receiver.Receiver() as receiver:
        shared = {"redis": redis_server.new_url(), "database": postgres_server.new_url()}
        shared |= {"admin_token": ADMIN_TOKEN, "lease_ms": 30_000, "store_timeout_ms": 30_000}
        shared |= jwt_settings(tmp_path) | receiver.settings(tmp_path)
        nodes = [start_server(**shared) for _ in range(2)]
        headers = {"Authorization": f"Bearer {ADMIN_TOKEN}"}
        url = f"{nodes[0].url}/api/admin/add-key"
        key = (await http.post(url, json={"target": "k"}, headers=headers)).json()["key"]
        sites, names = [Site(node.url, key) for node in nodes], set()
        for number in range(20):
            seats = [{"sub": f"{number}{side}", "name": "Ada"} for side in "ab"]
            jwts = [sign_jwt(SECRET, issuer=ISSUER, audience=AUDIENCE, **seat) for seat in seats]
            first, second, *wires = await asyncio.gather(
                *(site.open_table("dragonheart", seats, key=str(number)) for site in sites),
                *(dial(node, jwt=jwt) for node in nodes for jwt in jwts),
            )
            assert first == second
            assert [wire.user["id"] for wire in wires] == [s["user"] for s in first["seats"]] * 2
            names |= {seat["name"] for seat in first["seats"]}
        assert len(names) == 40

        await asyncio.to_thread(nodes[1].stop)
        receiver.answering.clear()
        cancelled = await sites[0].cancel(first["id"])
        lost = await asyncio.to_thread(receiver.wait_for)
        nodes[0].kill()
        receiver.answering.set()
        start_server(**shared)
        again = await asyncio.to_thread(receiver.wait_for, 2)
    assert again.headers["webhook-id"] == lost.headers["webhook-id"]
    assert verify_webhook(webhook_receiver.SECRET, again.headers, again.body)["data"] == cancelled
