"""The SDK resends what the protocol declares safe to resend, and nothing else."""

import json

import msgspec
import pytest
from websockets.asyncio.server import serve

from tests.client.helpers import PASSWORD, unique
from wyrmhall_client import Address, errors, link, redeem
from wyrmhall_protocol.codecs import JSON
from wyrmhall_protocol.requests import REQUESTS, Hello

CASES = [(tag, {}, kind.resend == "safe") for tag, kind in REQUESTS.items() if tag != "hello"]
CASES += [(tag, {"key": "k"}, True) for tag, kind in REQUESTS.items() if kind.resend == "with_key"]


@pytest.mark.parametrize(
    ("fault", "error"), [("drop", errors.Interrupted), ("unavailable", errors.Unavailable)]
)
@pytest.mark.parametrize(("tag", "fields", "resent"), CASES)
async def test_a_request_is_resent_as_it_declares(
    stack, monkeypatch, tag, fields, resent, fault, error
):
    monkeypatch.setattr(link, "backoff", lambda attempt: 0)
    seen = []

    async def fail_once(socket):
        async for frame in socket:
            request = json.loads(frame)
            reply = {"type": "ok", "id": request["id"], "token": "t"}
            if request["type"] == tag:
                seen.append(request)
                if len(seen) == 1 and fault == "drop":
                    return
                if len(seen) == 1:
                    reply |= {"type": "error", "code": fault}
            await socket.send(json.dumps(reply))

    server = await stack.enter_async_context(serve(fail_once, "127.0.0.1", 0))
    line = link.Link(Address(*server.sockets[0].getsockname()), JSON, None)
    await line.open(Hello(1))
    stack.push_async_callback(line.close)
    # This server reads no field, so the required ones may hold anything.
    required = {each.name: 0 for each in msgspec.structs.fields(REQUESTS[tag]) if each.required}
    answer = line.request(REQUESTS[tag](**required, **fields))
    if resent:
        await answer
    else:
        with pytest.raises(error):
            await answer
    assert seen == [seen[0]] * (2 if resent else 1)


def lose_next_answer(relay):
    relay.once("down", lambda message: message["type"] == "ok", relay.cut)


async def test_account_requests_whose_answers_are_lost_still_work(user, relay, server):
    client, bot = await user(at=relay), unique("Bot")
    lose_next_answer(relay)
    assert (await client.account.rename("Anna"))["name"] == "Anna"
    lose_next_answer(relay)
    code = (await client.account.transfer_code())["code"]
    assert (await redeem(server.url, code))["user"] == client.user
    await client.account.register(unique("Owner"), PASSWORD)
    lose_next_answer(relay)
    token = (await client.account.bot_token(bot))["token"]
    assert await client.account.bots() == [(await user(token=token)).user]
    assert [len(relay.sent(tag)) for tag in ("rename", "transfer_code", "bot_token")] == [2, 2, 2]


@pytest.mark.parametrize("method", ["logout", "delete"])
async def test_leaving_succeeds_when_its_answer_is_lost(user, relay, method):
    client = await user(at=relay)
    lose_next_answer(relay)
    await getattr(client.account, method)()
    with pytest.raises(errors.Unauthorized):
        await user(token=client.token)
