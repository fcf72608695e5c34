"""During an upgrade, nodes of 0.1.0 and of today exchange messages. These are 0.1.0's."""

import msgspec
import pytest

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
