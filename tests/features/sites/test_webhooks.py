import asyncio
import base64
import hmac
from contextlib import ExitStack

import pytest
from prometheus_client import REGISTRY

from tests.features.sites.kit import Backend, admin, configure, visit
from tests.support.smtp import certify
from tests.support.webhook_receiver import SECRET, Receiver
from wyrmhall.features.sites.webhooks import KEPT_MS, PAUSES_MS


@pytest.fixture
def listen():
    with ExitStack() as stack:
        yield lambda tls=None: stack.enter_context(Receiver(tls))


@pytest.fixture
def receiver(hall, listen, tmp_path):
    receiver = listen()
    configure(hall, **receiver.settings(tmp_path))
    return receiver


async def undelivered(hall):
    return (await admin(hall, "webhooks")).json()["webhooks"]


def attempts(outcome=None):
    outcomes = [outcome] if outcome else ["delivered", "failed", "given_up"]
    samples = (
        REGISTRY.get_sample_value("wyrmhall_webhooks_total", {"outcome": o}) for o in outcomes
    )
    return sum(samples)


async def attempt(hall, after_ms=0, count=1):
    """Move the clock on, and wait for the attempts that this brings to have ended."""
    expected = attempts() + count
    await hall.advance(after_ms)
    await hall.tick()
    async with asyncio.timeout(60):
        while attempts() < expected:
            await asyncio.sleep(0.002)
    await hall.settle()


async def ended_table(hall, name="backend"):
    site = await Backend.of(hall, name)
    return (await site.cancel(await site.open(reference="cup/1"))).json()


async def test_a_result_is_posted_once_and_signed_with_each_secret(hall, receiver, tmp_path):
    secrets = [SECRET, "whsec_" + base64.b64encode(bytes(24)).decode()]
    configure(hall, **receiver.settings(tmp_path, "\r\n".join(secrets)))
    table = await ended_table(hall)
    await attempt(hall)
    (post,) = receiver.posts
    assert (post.path, post.json["type"], post.json["data"]) == (
        "/hooks/hush/",
        "table.aborted",
        table,
    )
    assert post.headers["webhook-timestamp"] == str(hall.clock.now() // 1000)
    signed = "{webhook-id}.{webhook-timestamp}.".format_map(post.headers).encode() + post.body
    digests = (hmac.digest(base64.b64decode(each[6:]), signed, "sha256") for each in secrets)
    expected = ["v1," + base64.b64encode(digest).decode() for digest in digests]
    assert post.headers["webhook-signature"].split(" ") == expected
    assert await undelivered(hall) == []


async def test_only_the_sites_own_tables_are_told_of(hall, receiver):
    user = await visit(hall)
    table = (await user.ask("create", game="dragonheart", seats=2))["table"]
    await user.ask("add_bot", table=table)
    await user.ask("resign", table=table)
    await user.ask("resign", table=(await user.ask("rematch", table=table))["table"])
    await hall.advance(0)
    await hall.tick()
    assert await undelivered(hall) == receiver.posts == []


async def test_rematches_are_told_of_with_those_who_really_played(hall, receiver):
    site = await Backend.of(hall)
    ada, bo, guest = await visit(hall), await visit(hall, "u2"), await hall.dial(name="Cy")
    first = await site.open(ready_check=False, private=False, reference="cup/1")

    async def end(table):
        await ada.ask("resign", table=table)
        await attempt(hall)
        assert receiver.posts[-1].json["data"]["id"] == table
        return receiver.posts[-1].json["data"]

    async def offer(table):
        return (await ada.ask("rematch", table=table))["table"]

    await end(first["id"])
    await ada.ask("resign", table=await offer(first["id"]))
    second = await offer(first["id"])
    await bo.ask("rematch", table=first["id"])
    told = await end(second)
    assert (told["rematch_of"], told["seats"]) == (first["id"], first["seats"])
    assert "reference" not in told and told["result"]["winners"] == [1]

    third = await offer(second)
    await ada.ask("kick", table=third, seat=1)
    await guest.ask("join", table=third)
    told = await end(third)
    assert told["rematch_of"] == first["id"]
    assert told["seats"][1] == {"name": "Cy", "user": guest.user["id"]}
    assert len(receiver.posts) == 3, "the offer that was withdrawn is not told of"


@pytest.mark.parametrize("trusted", [True, False])
async def test_https_needs_a_trusted_certificate(hall, listen, tmp_path, monkeypatch, trusted):
    tls, certificate = certify(tmp_path)
    if trusted:
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    receiver = listen(tls)
    configure(hall, **receiver.settings(tmp_path))
    await ended_table(hall)
    await attempt(hall)
    assert len(receiver.posts) == trusted
    assert ("certificate verify failed" in str(await undelivered(hall))) != trusted


async def test_the_site_learns_of_the_end_no_sooner_than_spectators(hall, receiver):
    site = await Backend.of(hall)
    table = await site.open(ready_check=False, delay_ms=60_000)
    await hall.advance(60_000)
    before = (await site.read(table)).json()
    await (await visit(hall)).ask("resign", table=table["id"])
    await hall.advance(59_000)
    assert (await site.read(table)).json() == (await site.cancel(table)).json() == before
    assert await undelivered(hall) == receiver.posts == []
    await attempt(hall, 1_000)
    told = receiver.posts[0].json
    assert (told["type"], told["data"]["result"]["winners"]) == ("table.finished", [1])


async def test_a_failing_address_is_tried_ever_more_rarely_and_then_shown(hall, receiver, caplog):
    receiver.status, given_up = 307, attempts("given_up")
    table = await ended_table(hall)
    await attempt(hall)
    for pause in PAUSES_MS:
        (waiting,) = await undelivered(hall)
        assert 0 <= hall.clock.now() + pause - waiting["next_at"] <= hall.settings.tick_ms
        await attempt(hall, pause)
    assert len(receiver.posts) == len(PAUSES_MS) + 1
    assert len({(p.path, p.headers["webhook-id"], p.body) for p in receiver.posts}) == 1
    (dead,) = await undelivered(hall)
    assert (dead["next_at"], dead["failure"]) == (None, "status 307; redirects are not followed")
    assert attempts("given_up") == given_up + 1
    assert table["id"] in caplog.text
    assert "hush" not in caplog.text
    await hall.advance(KEPT_MS)
    await hall.tick()
    assert await undelivered(hall) == []


async def test_a_node_that_dies_while_it_sends_loses_nothing(hall, receiver):
    receiver.answering.clear()
    await ended_table(hall)
    await hall.tick()
    await asyncio.to_thread(receiver.wait_for)
    await hall.kill(hall.nodes[0])
    receiver.answering.set()
    await hall.start()
    await attempt(hall, PAUSES_MS[0])
    first, second = receiver.posts
    assert first.headers["webhook-id"] == second.headers["webhook-id"]
    assert await undelivered(hall) == []


async def test_a_silent_address_holds_up_no_other(hall, receiver, listen, monkeypatch):
    monkeypatch.setattr("wyrmhall.features.sites.receivers.MAX_CONNECTIONS", 1)
    silent = listen()
    silent.answering.clear()
    configure(hall, webhook_urls=f"{silent.url}, {receiver.url}")
    for name in "abc":
        await ended_table(hall, name)
        await attempt(hall)
    assert len(receiver.posts) == 3
    assert [each["url"] for each in await undelivered(hall)] == [silent.url] * 3


async def test_an_attempt_ends_when_no_answer_comes(hall, receiver, monkeypatch):
    monkeypatch.setattr("wyrmhall.features.sites.receivers.TIMEOUT_SECONDS", 0.01)
    receiver.answering.clear()
    await ended_table(hall)
    await attempt(hall)
    assert (await undelivered(hall))[0]["failure"] == "no answer in 0.01 s"


async def test_an_address_that_was_removed_gets_no_more_and_its_heir_does(hall, receiver, listen):
    receiver.status, heir = 404, listen()
    table = await ended_table(hall)
    await attempt(hall)
    await (await visit(hall)).ask("delete_account")
    await hall.stop(hall.nodes[0])
    await hall.start(webhook_urls=heir.url)
    await attempt(hall, PAUSES_MS[0])
    assert (await undelivered(hall))[0]["failure"] == "no longer in --webhook-urls"
    await admin(hall, "resend-webhook", table["id"])
    await attempt(hall)
    assert (len(receiver.posts), await undelivered(hall)) == (1, [])
    assert heir.posts[0].json["data"]["seats"][0] == {"name": "Deleted user"}
    assert (await admin(hall, "resend-webhook", table["id"])).status_code == 404
