"""The terminal's inbox, challenges and rematches, in the test's own process."""

import asyncio

import pytest
from rich.console import Console

from tests.client.helpers import dealt
from wyrmhall_client.terminal.inbox import InboxView
from wyrmhall_client.terminal.playing import play_at
from wyrmhall_protocol.fields import DAY_MS


class Terminal:
    """A keyboard, and the file to which a console prints."""

    interactive = True

    def __init__(self):
        self.console = Console(file=self, markup=False, soft_wrap=True)
        self._typed, self._printed = asyncio.Queue(), asyncio.Queue()
        self.line = self._typed.get
        self.type, self.write = self._typed.put_nowait, self._printed.put_nowait

    def flush(self):
        pass

    async def expect(self, text):
        async with asyncio.timeout(60):
            while text not in await self._printed.get():
                pass

    async def answers(self, line, text):
        self.type(line)
        await self.expect(text)


@pytest.fixture
def terminal():
    return Terminal()


async def test_the_inbox_lists_and_answers_challenges(user, terminal):
    ann, bo, cy = await user("Ann"), await user("[red]Bo"), await user("Cy")
    days = {"turn_ms": 3 * DAY_MS, "bank_ms": 0}
    declined = await bo.challenges.send(
        ann.user["id"], "hero-realms", clock=days, options={"max_rounds": 9}
    )
    own = await ann.challenges.send(cy.user["id"], "dragonheart")
    running = asyncio.create_task(InboxView(ann, terminal.console).run(terminal))
    await terminal.expect("1 * [red]Bo challenges you")
    await terminal.expect("from a guest; 2 seats, casual, 3 days a turn, max rounds: 9; 13d")
    await terminal.expect("2   Your challenge to Dragonheart, for Cy (no answer yet)")
    await terminal.answers("accept 7", "a number from the list")
    await terminal.answers("withdraw 1", "`accept 1`, or `decline 1`")
    await terminal.answers("decline 1 never", "The reasons are")
    await terminal.answers("decline 1 too_slow", "Declined.")
    await terminal.answers("accept 1", "Refused")
    await terminal.answers("withdraw 2", "Withdrawn.")
    assert [(await each.result())["reason"] for each in (declined, own)] == [
        "declined",
        "cancelled",
    ]
    assert "faster clock" in (await bo.inbox.items())[0]["text"]

    accepted = await cy.challenges.send(ann.user["id"], "dragonheart")
    await terminal.expect("3 * Cy challenges you")
    terminal.type("accept 3")
    table = await running
    assert (table.id, table.seat) == (accepted.id, 1)
    playing = asyncio.create_task(play_at(ann, table, terminal.console, terminal))
    await accepted.ready()
    await terminal.expect("The match began")
    terminal.type("quit")
    await playing


@pytest.mark.parametrize("ending", ["declined", "cancelled"])
async def test_a_challenger_hears_why_not_or_withdraws(user, terminal, ending):
    ann, bo = await user("Ann"), await user("Bo")
    table = await ann.challenges.send(bo.user["id"], "dragonheart")
    playing = asyncio.create_task(play_at(ann, table, terminal.console, terminal))
    await terminal.expect("Seat 1: kept for Bo")
    if ending == "declined":
        await bo.challenges.decline(table.id, "later")
        await terminal.expect("Now is not a good time")
    else:
        terminal.type("withdraw")
    await playing
    assert table.public["result"]["reason"] == ending


async def test_a_rematch_is_offered_then_accepted_and_then_declined(user, terminal):
    ann, bo = await user("Ann"), await user("Bo")
    table = (await dealt(ann, bo))[0].id
    playing = asyncio.create_task(play_at(ann, ann.tables[table], terminal.console, terminal))

    async def resign(table):
        await table.until(lambda table: table.public["status"] == "playing")
        await table.resign()
        await terminal.expect("Type `rematch`")

    await resign(bo.tables[table])
    await terminal.answers("rematch", "Waiting for Bo")
    (offer,) = await bo.rematch_offers()
    await resign(second := await bo.join(offer["next"]))
    third = await bo.rematch(second)
    await terminal.expect("Bo wants a rematch")
    terminal.type("accept")
    await resign(third)
    fourth = await bo.rematch(third)
    await terminal.expect("Bo wants a rematch")
    terminal.type("decline")
    await playing
    assert (await fourth.result())["reason"] == "declined"


async def test_the_command_ends_if_a_rematch_is_declined_before_its_maker_sits_down(
    user, relay, terminal
):
    ann, bo = await user("Ann", at=relay), await user("Bo")
    table = ann.tables[(await dealt(ann, bo))[0].id]
    await table.resign()
    held, offers = asyncio.Queue(), bo.pushes("rematch_offer")
    relay.once(
        "down",
        lambda reply: reply["type"] == "ok" and reply.get("table"),
        lambda reply: held.put_nowait(reply) or [],
    )
    playing = asyncio.create_task(play_at(ann, table, terminal.console, terminal))
    await terminal.expect("Type `rematch`")
    terminal.type("rematch")
    offer = (await anext(offers))["offer"]
    await bo.decline_rematch(offer)
    await (await bo.watch(offer["next"])).result()
    await relay.push(await held.get())
    await terminal.expect("There is no rematch")
    await playing


async def test_following_an_inbox_gives_what_came_while_the_connection_was_down(user, relay):
    ann, bo = await user("Ann", at=relay), await user("Bo")
    items = ann.inbox.follow()
    first = await bo.create("dragonheart", reserved={1: ann.user["id"]})
    assert (await anext(items))["table"] == first.id
    relay.once("down", lambda push: push.get("item", {}).get("game") == "hero-realms", relay.cut)
    missed = await bo.create("hero-realms", reserved={1: ann.user["id"]})
    assert (await anext(items))["table"] == missed.id
    assert len(relay.sent("hello")) == 2
    await items.aclose()
