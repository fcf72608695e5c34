"""`client.tournaments` and the terminal, against a real server."""

import asyncio

import pytest

from tests.client.helpers import PASSWORD, unique
from tests.client.test_inbox_commands import Terminal
from wyrmhall_client import Address, errors
from wyrmhall_client.address import tournament_id
from wyrmhall_client.bot.acceptor import Acceptor, Capacity
from wyrmhall_client.bot.rule import Rule
from wyrmhall_client.terminal.arguments import UsageError
from wyrmhall_client.terminal.inbox import InboxView
from wyrmhall_client.terminal.playing import play_at
from wyrmhall_client.terminal.tasks import beside
from wyrmhall_client.terminal.tournaments import Enrolment, show_tournament


async def entered(*clients, format="swiss", **terms):
    """The first of them organises it."""
    terms = {"break_ms": 0, **terms}
    event = await clients[0].tournaments.create("Club night", "dragonheart", 2, format, **terms)
    for client in clients:
        await client.tournaments.join(event)
    return event


async def resign_all(client, event):
    return [await table.resign() or table.id async for table in client.tournaments.play(event)]


async def sit_through(client, event):
    return [(await table.result()) and table.id async for table in client.tournaments.play(event)]


@pytest.mark.parametrize(
    "pasted",
    [
        " k3x9\n",
        "`k3x9`.",
        "[Club night](https://example.org/tournaments/k3x9?code=a)",
        "localhost:8000/tournaments/k3x9",
        "<https://example.org/hall/tournaments/k3x9/standings?round=2>.",
    ],
)
def test_a_tournament_is_named_by_its_id_or_its_link(pasted):
    assert tournament_id(pasted) == "k3x9"


def test_other_links_name_no_tournament():
    assert Address.parse("(example.org/clans/k3x9/chat)") == Address.parse("example.org")
    for link in ("example.org/tournaments/t/k3x9", "example.org/tournaments/ws"):
        assert Address.parse(link).prefix == "/tournaments"
        with pytest.raises(errors.BadAddress, match="names no tournament"):
            tournament_id(link)


async def test_the_link_for_players_is_enough_to_enter(user):
    ann, bo = await user(), await user()
    event = await entered(ann, code="Glühwein & co")
    link = f"<{ann.address.http}/tournaments/{event}?code=Gl%C3%BChwein+%26+co&fbclid=x>."
    assert await bo.tournaments.join(link) == 2
    assert Enrolment.asked_for(Address.parse(link), None, None, None).code == "Glühwein & co"
    assert Enrolment.asked_for(ann.address, link, None, None).code == "Glühwein & co"


async def test_a_program_that_only_queues_is_given_the_tournaments_tables(user):
    ann, bo = await user(), await user()
    event, called = await entered(ann, bo, rounds=2), ann.pushes("matched")
    playing = asyncio.create_task(sit_through(bo, event))
    waiting = await ann.queue("dragonheart")
    await ann.tournaments.start(event)
    await (first := await waiting).resign()
    # The second table opens while it has no ticket.
    while (await anext(called))["table"] == first.id:
        pass
    await (second := await (await ann.queue("dragonheart"))).resign()
    assert await playing == [first.id, second.id]
    assert await ann.find_ticket() is None


async def test_a_bot_that_waits_for_challenges_plays_the_tournaments_tables(user):
    ann, bo = await user(), await user()
    event = await entered(ann, bo, rounds=2)
    acceptor = Acceptor(ann, Rule(), Capacity(), lambda table: table.resign(), print)
    async with beside(acceptor.run()):
        await ann.tournaments.start(event)
        assert len(await sit_through(bo, event)) == 2


async def test_play_leaves_a_bot_accounts_ticket_alone(user):
    owner, bo = await user(), await user()
    await owner.account.register(unique("Ann"), PASSWORD)
    ann = await user(token=(await owner.account.bot_token(unique("Annbot")))["token"])
    ticket, event = await ann.queue("dragonlance", 5), await entered(bo, ann)
    # Bo's client passes the ready check without `play`.
    table, _ = await asyncio.gather(anext(ann.tournaments.play(event)), bo.tournaments.start(event))
    assert table.public["status"] == "playing"
    assert (ticket.open, ticket.table_id) == (True, None)


async def test_play_finds_a_table_that_opened_while_the_socket_was_down(user, relay):
    ann, bo = await user(), await user(at=relay)
    event, called = await entered(ann, bo, rounds=2), ann.pushes("matched")
    playing = asyncio.gather(resign_all(ann, event), sit_through(bo, event))
    relay.down = lambda message: [] if message["type"] == "matched" else [message]
    relay.open.clear()
    relay.cut()
    await ann.tournaments.start(event)
    await anext(called)
    relay.open.set()
    anns, bos = await playing
    assert anns == bos
    assert [line["points"] for line in (await ann.api.tournament(event))["standings"]] == [2, 0]


async def test_play_comes_back_after_a_no_show_and_ends_on_withdrawing(user):
    ann, bo, cy = await user(), await user(), await user()
    event = await entered(ann, bo, cy, rounds=5, no_show_ms=1000, break_ms=600_000)
    await bo.close()
    await ann.tournaments.start(event)

    async def until_bo_is(state):
        async for each in ann.tournaments.follow(event):
            if any(it["entrant"] == 2 and it["state"] == state for it in each["standings"]):
                return

    await until_bo_is("no_show")
    bo = await user(token=bo.token)
    playing = asyncio.create_task(sit_through(bo, event))
    await until_bo_is("active")
    await bo.tournaments.withdraw(event)
    assert await playing == []
    with pytest.raises(errors.Forbidden, match="not entered"):
        await sit_through(await user(), event)


async def test_following_outlives_a_lost_socket_and_another_reader(user, relay):
    ann, bo = await user(), await user(at=relay)
    event = await entered(ann)
    followed = bo.tournaments.follow(event)
    assert (await anext(followed))["status"] == "waiting"
    assert await bo.tournaments.own_part(event) == {}
    relay.cut()
    await ann.tournaments.cancel(event)
    assert [each["status"] async for each in followed][-1] == "cancelled"


async def test_a_person_plays_a_tournament_in_the_terminal(user):
    ann, bo, terminal = await user("Ann"), await user("Bo"), Terminal()
    event = await entered(ann, format="knockout", code="ember")

    async def at_table(table):
        await play_at(bo, table, terminal.console, terminal)

    entry = Enrolment(event, "ember", None)
    playing = asyncio.create_task(entry.play(bo, terminal.console, at_table, terminal))
    await terminal.expect("Bo has entered Club night")
    await ann.tournaments.start(event)
    async for each in ann.tournaments.follow(event):
        if each["rounds"] and (table := each["rounds"][0]["games"][0].get("table")):
            break
    show_tournament(each, ann, (watcher := Terminal()).console)
    await watcher.expect(f"/t/{table}  Ann and Bo")
    await resign_all(ann, event)
    await terminal.expect("won by Bo. Your place is 1 of 2")
    await playing


def test_a_tournament_takes_no_other_way_of_finding_a_game():
    server = Address.parse("localhost:8000")
    with pytest.raises(UsageError, match="already settles"):
        Enrolment.asked_for(server, "k3x9", None, None, "dragonheart")
    with pytest.raises(UsageError, match="need --tournament"):
        Enrolment.asked_for(server, None, "ember", None)


async def test_the_terminals_inbox_links_to_a_tournament_and_answers_for_a_clan(user):
    ann, bo, terminal = await user(), await user(), Terminal()
    for client in (ann, bo):
        await client.account.register(unique("Member"), PASSWORD)
    event = await entered(bo, ann)
    await bo.tournaments.remove(event, ann.user["id"])
    running = asyncio.create_task(InboxView(ann, terminal.console).run(terminal))
    await terminal.expect(f"/tournaments/{event}")
    await bo.clans.join(clan := await ann.clans.create(unique("Embers"), open=False))
    await terminal.expect(f"/clans/{clan}")
    await terminal.answers("accept 2", "Accepted.")
    assert await bo.clans.join(f"<{bo.address.http}/clans/{clan}/chat>") == "member"
    terminal.type("quit")
    await running
