"""During an upgrade, nodes of 0.1.0 and of today exchange messages. These are 0.1.0's."""

import msgspec
import pytest

from tests.features.tournaments import kit as tournaments
from wyrmhall.features.matchmaking.matcher import ROUND_MS
from wyrmhall.features.matchmaking.tickets import Ticket
from wyrmhall.features.tournaments.running.notices import Seated
from wyrmhall.match.answers import Setup
from wyrmhall.tables.router import Router
from wyrmhall_protocol.topics.seating import MayJoin

USER = {"id": "u", "name": "Ælf"}
TICKET = {"id": "k", "user": USER, "game": "dragonheart", "seats": 2, "options": {}}
TICKET |= {"rating": 1500, "since": 7, "allow_bots": True, "fill_after_ms": 9, "fill_level": "easy"}
ORDERS = [
    {"type": "Look", "table": "t", "since": 3},
    {"type": "End", "table": "t"},
    {"type": "move", "id": 1, "table": "t", "n": 2, "move": {"play": 1}},
]
MESSAGES = [
    *({"type": "Relayed", "sender": "n", "call": 1, "user": USER, "order": o} for o in ORDERS),
    {"type": "Answered", "call": 1, "body": {"seq": 4}},
    {"type": "Answered", "call": 1, "refusal": ["forbidden", "no"], "moved": True},
    {"type": "Update", "table": "t", "seq": 4, "public": {}, "events": [], "personal": {0: {}}}
    | {"reseated": ["u"], "for_players": False, "for_spectators": False, "over": True},
    {"type": "Follow", "sender": "n", "tables": ["t"]},
    {"type": "Heads", "sender": "n", "tables": {"t": [4, 2], "gone": None}},
    {"type": "WatchersChanged", "tables": ["t"]},
    {
        "type": "TablePush",
        "table": "t",
        "for_players": True,
        "message": {"type": "chat", "user": USER},
    },
    {"type": "HallPush", "user": None, "message": {"type": "notice"}},
    {"type": "Queued", "ticket": TICKET},
    {"type": "Matched", "ticket": "k", "user": "u", "table": "t", "seat": 1},
    {"type": "UserChanged", "user": USER},
    {"type": "MuteChanged", "user": "u", "other": "v", "muted": True},
    {"type": "Revoked", "tokens": ["h"], "banned": ["u"]},
    {"type": "BansChanged"},
]


@pytest.mark.parametrize("message", MESSAGES, ids=lambda message: message["type"])
async def test_a_node_reads_and_writes_it_as_the_release_did(hall, message):
    decode = (await hall.start()).cluster.decoder()
    read = decode(msgspec.msgpack.encode(message))
    # A field may be added, since the release ignores those that it does not know.
    assert msgspec.msgpack.decode(msgspec.msgpack.encode(read)).items() >= message.items()


async def test_the_release_leaves_the_queue_to_a_newer_node(hall):
    """It matches only while its id, of 12 hex digits, is the lowest."""
    assert (await hall.start()).cluster.node < "0" * 12


async def test_its_ticket_meets_a_newer_one_that_names_an_option_added_since(hall):
    old, new = await hall.dial(), await hall.dial()
    await new.ask("queue", game="dragonlance", seats=2)
    pool = hall.nodes[0].cluster.pool("tickets", Ticket)
    (ticket,) = await pool.all()
    options = {name: value for name, value in ticket.options.items() if name != "leaders"}
    released = msgspec.structs.replace(ticket, id="k", user=old.user, options=options)
    await pool.put(released, replace=True)
    await hall.advance(ROUND_MS)
    assert old.pushes("matched")


@pytest.fixture
async def released(hall, monkeypatch):
    """A second node, with an id like the release's."""
    await hall.start()
    with monkeypatch.context() as patch:
        patch.setattr("wyrmhall.cluster.base.NODE_PREFIX", "")
        node = await hall.start()
    await hall.tick()
    return node


async def test_it_is_given_none_of_the_queues_tables_whose_rules_it_may_lack(
    hall, released, monkeypatch
):
    is_newer = property(lambda router: router is not released.router)
    monkeypatch.setattr(Router, "has_room", is_newer)
    for _ in range(2):
        for wire in [await hall.dial() for _ in range(2)]:
            await wire.ask("queue", game="dragons-breath", seats=2)
        await hall.tick(2)
        assert hall.owner((await wire.push("matched"))["table"]) is hall.nodes[0]


async def test_the_free_seats_at_its_table_are_found_without_an_order_that_it_drops(hall, released):
    host, invited, stranger = await hall.dial(released), await hall.dial(), await hall.dial()
    reserved = {"1": invited.user["id"]}
    table = (await host.ask("create", game="dragons-breath", seats=3, reserved=reserved))["table"]
    hall.network.loses = lambda message: type(getattr(message, "order", None)) is MayJoin
    for wire, seats in ((stranger, [2]), (invited, [1])):
        await wire.ask("watch", table=table)
        asked = await wire.send("may_join", table=table)
        await hall.advance(0)
        assert {"type": "ok", "id": asked, "seats": seats} in wire.received


async def test_its_clients_cannot_be_told_of_casters_and_so_cannot_sit_down(hall, released):
    host, caster, old = await hall.dial(), await hall.dial(), await hall.dial(released)
    made = await host.ask("create", game="dragonheart", seats=2, casters=[caster.user["id"]])
    assert "see every hand" in (await old.refusal("join", table=made["table"])).message
    await (await hall.dial(token=old.token)).ask("join", table=made["table"])
    assert (await old.ask("join", table=made["table"]))["seat"] == 1


async def test_it_is_told_of_a_tournaments_table_as_of_the_queues(hall, released):
    organiser, old, new = await hall.dial(), await hall.dial(released), await hall.dial()
    hall.network.loses = lambda message: isinstance(message, Seated)
    tournament = await tournaments.create(organiser)
    await tournaments.join(tournament, old, new)
    await tournaments.start(hall, organiser, tournament)
    await hall.run_for(2_000)
    assert old.pushes("matched")


def test_the_setup_of_a_plain_tables_rematch_has_only_fields_that_it_knows():
    setup = Setup("dragonheart", 2, {})
    assert msgspec.to_builtins(setup).keys() == {"game", "seats", "options"}
