"""A real server treats a repeat of each request as the request's `resend` rule promises."""

import asyncio
from functools import partial

import pytest

from tests.client.helpers import PASSWORD, unique
from tests.operations.admin import admin
from tests.support import tours
from tests.support.wire import mover, start_table
from wyrmhall_protocol.requests import REQUESTS


class Repeater:
    """Sends requests twice, and notes their types in `repeated`."""

    def __init__(self):
        self.repeated = set()

    async def both(self, wire, type, **fields):
        self.repeated.add(type)
        return [await wire.ask(type, **fields) for _ in range(2)]

    async def same(self, wire, type, **fields):
        """The repeat must get the first answer again, and add no entry to any watched table."""
        self.repeated.add(type)
        first = await wire.ask(type, **fields)
        before = {table: view.seq for table, view in wire.views.items()}
        assert await wire.ask(type, **fields) == first, type
        assert {table: view.seq for table, view in wire.views.items()} == before, type
        return first


@pytest.fixture
def own_server(start_server):
    with tours.services() as settings:
        yield start_server(**{"absence_ms": 1000, "reconnect_ms": 0, "tick_ms": 50} | settings)


async def test_every_request_that_may_be_resent_takes_effect_once(own_server, dial):
    server, twice = own_server, Repeater()
    ann, bo = await dial(server), await dial(server)
    await repeat_in_the_hall(twice, ann, bo)
    await repeat_before_a_match(twice, ann, bo)
    await repeat_in_a_match(twice, ann, bo)
    await repeat_a_claim(twice, ann, bo)
    await repeat_for_an_account(twice, ann, await dial(server, hello=False))
    await twice.both(ann, "carry_over", token=(await dial(server)).token)
    await repeat_as_a_moderator(twice, server, ann, bo)
    for repeat in tours.parts("repeat"):
        await repeat(twice, partial(dial, server))
    for wire, type in ((ann, "logout"), (bo, "delete_account")):
        # These cannot act twice, because a repeat would need the token that they revoke.
        await wire.send(type)
        await wire.closed()
        again = await dial(server, hello=False)
        assert (await again.refusal("hello", token=wire.token)).code == "unauthorized"
        twice.repeated.add(type)
    assert twice.repeated == {tag for tag, kind in REQUESTS.items() if kind.resend != "never"}


async def repeat_in_the_hall(twice, ann, bo):
    await twice.both(ann, "ping")
    await twice.same(ann, "online", users=[bo.user["id"]])
    await twice.same(ann, "mute", user=bo.user["id"])
    await twice.same(ann, "block", user=bo.user["id"])
    await twice.same(ann, "list_blocks")
    await twice.same(ann, "block", user=bo.user["id"], blocked=False)
    await twice.same(ann, "tv", game="dragonheart")
    await twice.same(ann, "queue", game="dragonheart", seats=2)
    await twice.same(ann, "lobby")
    waiting = await ann.until(lambda: [each for each in ann.pushes("lobby") if each["queues"]])
    assert [queue["waiting"] for queue in waiting[0]["queues"]] == [1]
    await twice.same(ann, "find_ticket")
    assert await twice.same(ann, "unqueue") == {}


async def repeat_before_a_match(twice, ann, bo):
    table = (await twice.same(ann, "create", game="hero-realms", seats=4, key="a"))["table"]
    await twice.same(ann, "add_bot", table=table, key="b")
    await twice.same(bo, "watch", table=table)
    await twice.same(bo, "may_join", table=table)
    await twice.same(bo, "join", table=table, entropy="ember")
    await twice.same(bo, "my_tables")
    await twice.same(bo, "ready", table=table, entropy="frost")
    said = await twice.same(bo, "chat", table=table, text="Hello", key="c")
    assert await twice.same(bo, "chat_history", table=table) == {"lines": [said["line"]]}
    await twice.same(bo, "unwatch", table=table)
    await twice.same(ann, "resign", table=table)
    private = await ann.ask("create", game="dragonheart", seats=2, private=True)
    await twice.same(ann, "get_invite", table=private["table"])
    await ann.ask("resign", table=private["table"])


async def repeat_in_a_match(twice, ann, bo):
    table = await start_table([ann, bo], "hero-realms")
    player = await mover([ann, bo], table)
    await twice.both(player, "hint", table=table)
    prompt = player.views[table].prompt
    move = next(move for move in prompt["moves"] if move["do"] == "play")
    await twice.same(player, "move", table=table, n=prompt["n"], move=move)
    await twice.same(player, "undo", table=table, n=player.views[table].prompt["n"])
    await twice.same(ann, "pause", table=table)
    # The pause keeps the stand-in from moving, so every entry comes from a request.
    await bo.ask("unwatch", table=table)
    await ann.ask("hand_over", table=table, seat=1)
    await bo.ask("watch", table=table)
    await twice.same(bo, "reclaim", table=table)
    await twice.same(ann, "pause", table=table, paused=False)
    await twice.same(bo, "resign", table=table)
    following = (await twice.same(bo, "rematch", table=table))["table"]
    await twice.same(ann, "list_rematches")
    await twice.same(ann, "decline_rematch", next=following)


async def repeat_a_claim(twice, ann, bo):
    table = await start_table([ann, bo])
    await bo.ask("pause", table=table)
    await bo.ask("unwatch", table=table)
    told = await ann.push("absence", table=table, seats=[1])
    await asyncio.sleep((told["claim_at"] + 10 - (await ann.ask("ping"))["time"]) / 1000)
    await twice.same(ann, "claim", table=table, outcome="win")


async def repeat_for_an_account(twice, ann, stranger):
    await twice.same(ann, "rename", name="Anna")
    lost, kept = await twice.both(ann, "transfer_code")
    assert (await stranger.refusal("redeem", code=lost["code"])).code == "unauthorized"
    await stranger.ask("redeem", code=kept["code"])
    await ann.ask("register", name=unique("Ann"), password=PASSWORD)
    lost, kept = await twice.both(ann, "bot_token", name=unique("Bot"))
    assert await twice.same(ann, "list_bots") == {"bots": [kept["user"]]}
    assert (await stranger.refusal("hello", token=lost["token"])).code == "unauthorized"
    await stranger.hello(token=kept["token"])


async def repeat_as_a_moderator(twice, server, ann, bo):
    user = bo.user["id"]
    admin(server, "add-moderator", ann.user["id"])
    await twice.same(ann, "report", user=user, reason="spam", text="Links")
    (report,) = (await twice.same(ann, "mod_reports"))["reports"]
    assert (await twice.same(ann, "mod_report", report=report["id"]))["texts"] == ["Links"]
    await ann.ask("mod_act", action="warn", target=user, reason="No links")
    (warning,) = (await twice.same(ann, "mod_user", user=user))["sanctions"]
    await twice.same(bo, "acknowledge", sanction=warning["id"])
    await twice.same(ann, "mod_search", text=user)
    await twice.both(ann, "mod_tables")
    await twice.same(ann, "mod_log")


async def test_a_repeated_resign_before_the_start_finds_no_seat(server, dial):
    ann, bo = await dial(server), await dial(server)
    table = (await ann.ask("create", game="hero-realms", seats=4))["table"]
    await bo.ask("join", table=table)
    await bo.ask("resign", table=table)
    assert (await bo.refusal("resign", table=table)).code == "not_seated"
