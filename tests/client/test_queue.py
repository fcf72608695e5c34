import asyncio
import itertools

import pytest

from tests.client.helpers import any_move
from tests.client.relay import Relay
from wyrmhall_client import errors

_ROUNDS = itertools.count(71)


@pytest.fixture
def queue():
    """Join a queue that no other test of the shared server uses."""
    options = {"max_rounds": next(_ROUNDS)}
    return lambda client, **more: client.queue("hero-realms", options=options, **more)


async def test_two_tickets_pass_the_ready_check_by_themselves(user, queue):
    first, second = await asyncio.gather(await queue(await user()), await queue(await user()))
    assert first.id == second.id and first.public["status"] == "playing"
    await first.resign()
    for table in (first, second):
        assert "your entropy is in" in (await table.fair_deal()).detail


async def test_bots_fill_the_seats_after_a_wait(user):
    ticket = await (await user()).queue("dragons-breath", 4, fill_after_ms=0, fill_level="easy")
    assert (await (await ticket).play(any_move))["winners"]


async def test_another_connection_finds_a_ticket_and_cancels_it(user, queue):
    client = await user()
    ticket, other = await queue(client, keep=True), await user(token=client.token)
    assert (await other.find_ticket())["game"] == "hero-realms"
    await other.unqueue()
    with pytest.raises(errors.Closed, match="another connection"):
        await ticket
    assert await client.find_ticket() is None


async def test_a_cancelled_ticket_ends_its_wait_and_a_bad_one_is_refused(user, queue):
    client = await user()
    ticket = await queue(client)
    assert await client.unqueue() is None
    with pytest.raises(errors.Closed, match="cancelled"):
        await ticket
    with pytest.raises(errors.NotFound):
        await client.queue("chess")


async def test_a_ticket_outlives_its_socket(user, relay, queue):
    client = await user(at=relay)
    ticket, links = await queue(client), client.pushes("link")
    relay.cut()
    assert [(await anext(links))["connected"] for _ in range(2)] == [False, True]
    first, second = await asyncio.gather(ticket, await queue(await user()))
    assert first.id == second.id
    assert len(relay.sent("queue")) == 2


async def test_a_match_made_while_away_is_found_and_not_asked_for_again(user, relay, queue):
    ticket = await queue(await user(at=relay))
    relay.once("down", lambda message: message["type"] == "matched", relay.cut)
    first, second = await asyncio.gather(ticket, await queue(await user()))
    assert first.id == second.id
    assert len(relay.sent("queue")) == 1


async def test_a_failed_ready_check_leads_to_the_next_opponent(user, start_server, stack, queue):
    server = start_server(ready_check_ms=1500)
    relay = await stack.enter_async_context(Relay(server))
    relay.up = lambda message: [] if message["type"] == "ready" else [message]
    ann, absent = await user(at=server), await user(at=relay)
    requeued, ticket = ann.pushes("requeued"), await queue(ann)
    await queue(absent)
    failed = (await anext(requeued))["table"]
    await absent.close()
    first, second = await asyncio.gather(ticket, await queue(await user(at=server)))
    assert first.id == second.id != failed


async def test_a_game_over_days_that_began_while_away_is_not_the_match(user, relay, queue):
    ann, options = await user(at=relay), {"max_rounds": next(_ROUNDS)}
    await ann.slow_queue.enter("hero-realms", days=1, options=options)
    ticket, phone = await queue(ann), await user(token=ann.token)
    relay.open.clear()
    relay.cut()
    await (await user()).slow_queue.enter("hero-realms", days=1, options=options)
    slow = (await anext(phone.inbox.follow()))["table"]
    relay.open.set()
    first, second = await asyncio.gather(ticket, await queue(await user()))
    assert first.id == second.id != slow
    assert slow not in ann.tables


async def test_a_member_finds_the_partys_match_that_was_made_while_away(user, relay, queue):
    leader, member = await user(), await user(at=relay)
    await member.party.join(await leader.party.invite(member.user["id"]))
    relay.once("down", lambda message: "table" in message, relay.cut)
    first, second = await asyncio.gather(await queue(leader), member.party.next_table())
    assert first.id == second.id
    assert len(relay.sent("hello")) == 2
