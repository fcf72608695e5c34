"""A real server, the operator's commands and the Python SDK."""

import sqlite3
import time
from contextlib import closing
from functools import partial

import pytest

from tests.client.relay import Relay
from tests.features.sites.kit import AUDIENCE, ISSUER, SECRET, jwt_settings
from tests.operations.admin import admin
from tests.support import webhook_receiver
from tests.support.servers import wait_until, wyrmhall
from wyrmhall_client import connect, errors
from wyrmhall_client.site import BadWebhook, Site, sign_jwt, verify_webhook
from wyrmhall_protocol.webhooks import secret_bytes, signature

sign = partial(sign_jwt, SECRET, issuer=ISSUER, audience=AUDIENCE)
verify = partial(verify_webhook, webhook_receiver.SECRET)


@pytest.mark.slow
async def test_a_site_from_its_first_key_to_a_result(start_server, tmp_path):
    with webhook_receiver.Receiver() as receiver:
        receiver.status = 503
        server = start_server(tick_ms=20, **jwt_settings(tmp_path), **receiver.settings(tmp_path))
        variables = {"WYRMHALL_SERVER": server.url, "WYRMHALL_DATA": str(server.data)}
        key = wyrmhall("admin", "add-key", "shop", "--scope", "open, read", env=variables).stdout
        site = Site(server.url, key)
        seats = [{"sub": "u1", "name": "Ada"}, {"sub": "u2"}]
        opened = await site.open_table("dragonheart", seats, ready_check=False, reference="r1")
        with pytest.raises(errors.Forbidden, match="lacks the scope `cancel`"):
            await site.cancel(opened["id"])
        async with connect(server.url, jwt=sign(sub="u1")) as ada:
            await (await ada.watch(ada.unfinished[0])).resign()
        wait_until(lambda: "status 503" in admin(server, "webhooks"), "the failure")
        receiver.status = 200
        assert admin(server, "resend-webhooks") == "Sending the webhooks of 1 table again.\n"
        post = receiver.wait_for(2)
    assert verify(post.headers, post.body)["data"] == await site.table(opened["id"])
    assert admin(server, "keys").startswith("shop  open,read  all games  since ")
    assert "--game is empty" in admin(server, "add-key", "all", "--game", "", check=False)
    admin(server, "revoke-key", "shop")
    with pytest.raises(errors.Unauthorized):
        await site.table(opened["id"])
    assert not any(each in server.log for each in (key.strip(), SECRET, "whsec_", "eyJ", "hush"))


@pytest.mark.slow
async def test_a_client_fetches_a_fresh_jwt_when_its_token_has_run_out(start_server, tmp_path):
    server = start_server(**jwt_settings(tmp_path))
    answers = ["u1", OSError("the site is down"), "u1", "u2"]

    async def fetch():
        if isinstance(answer := answers.pop(0), Exception):
            raise answer
        return sign(sub=answer)

    def run_out():
        with closing(sqlite3.connect(server.data / "wyrmhall.sqlite", 60)) as store, store:
            store.execute("UPDATE tokens SET expires_at = 0")
        relay.cut()

    async with Relay(server) as relay, connect(relay.url, jwt=fetch) as ada:
        user, token, links = ada.user, ada.token, ada.pushes("link")
        run_out()
        assert [(await anext(links))["connected"] for _ in "12"] == [False, True]
        assert (ada.user, ada.token != token) == (user, True)
        assert ada.api.token == ada.token
        run_out()
        with pytest.raises(errors.Revoked, match="another user"):
            async for _ in links:
                pass


def test_the_signature_is_that_of_the_standards_own_example():
    key = secret_bytes("whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw")
    made = signature(key, "msg_p5jXN8AQM9LWM0D4loKWxJek", "1614265330", b'{"test": 2432232314}')
    assert made == "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE="


def test_a_forged_or_old_webhook_is_refused():
    def headers(age=0):
        at = str(int(time.time()) - age)
        made = signature(secret_bytes(webhook_receiver.SECRET), "m", at, b"{}")
        return {"Webhook-Id": "m", "Webhook-Timestamp": at, "Webhook-Signature": f"v1,old {made}"}

    assert verify(headers(), b"{}") == {}
    changes = ({"Webhook-Id": "n"}, {"Webhook-Timestamp": "x"}, {"Webhook-Signature": "é"})
    for given in ({}, headers(3600), headers(-3600), *(headers() | each for each in changes)):
        with pytest.raises(BadWebhook):
            verify(given, b"{}")
    with pytest.raises(BadWebhook):
        verify(headers(), b"{ }")
