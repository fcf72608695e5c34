"""What a stranger can put on a socket, against the default size limits."""

import json

import msgpack
import pytest
from websockets.frames import Close, Opcode

from tests.limits.kit import Raw, frame, quiet_server, request_frame
from tests.support.wire import mover, start_table
from wyrmhall.gateway.socket.control import close_frame

PING = b'{"type":"ping","id":7}'


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    with quiet_server(tmp_path_factory) as hall:
        yield hall


@pytest.fixture(autouse=True)
async def next_table(hall, dial):
    """Whatever the test sends, a match that began before it takes a move after it."""
    players = [await dial(hall), await dial(hall)]
    table = await start_table(players)
    yield
    await (await mover(players, table)).move(table)


@pytest.fixture
def client(hall, raw):
    client = raw(hall).upgrade()
    assert client.ask("hello")["type"] == "ok"
    return client


def nested(depth):
    return {} if depth == 1 else {"in": nested(depth - 1)}


def move(move):
    return {"type": "move", "id": 5, "table": "none", "n": 1, "move": move}


async def answer_to(wire, data):
    seen = len(wire.received)
    await wire.socket.send(data, text=wire.encoding == "json")
    await wire.ask("ping")
    await wire.until(lambda: len(wire.received) == seen + 2)
    return next(reply for reply in wire.received[seen:] if "time" not in reply)


def encode(message, encoding):
    return json.dumps(message).encode() if encoding == "json" else msgpack.packb(message)


@pytest.mark.parametrize(
    ("message", "request_id", "named"),
    [
        ({"type": "dance", "id": 5}, 5, "dance"),
        ({"type": "ping", "id": 5, "colour": "red"}, 5, "colour"),
        ({"id": 5}, 5, "`type`"),
        ({"type": "watch", "id": 5}, 5, "`table`"),
        ({"type": "ping", "id": None}, None, "`id`"),
        ({"type": "ping", "id": 5.0}, None, "`id`"),
        ({"type": "ping", "id": True}, None, "`id`"),
        ([{"type": "ping", "id": 5}], None, "map"),
        ({"type": "create", "id": 5, "game": "dragonheart", "seats": 2.0}, 5, "`seats` is a float"),
        (move({"n": 2**53 + 1}), 5, "2^53"),
        (move(nested(16)), 5, "16 deep"),
        (move({"cards": [0] * 257}), 5, "256"),
        (move({"card": "x" * 1025}), 5, "1024"),
        (move({"card": "a\0b"}), 5, "NUL"),
    ],
)
async def test_a_bad_request_names_its_fault(hall, dial, message, request_id, named):
    for encoding in ("json", "msgpack"):
        reply = await answer_to(await dial(hall, encoding), encode(message, encoding))
        assert reply["code"] == "bad_request" and named in reply["message"]
        assert reply["id"] == request_id


@pytest.mark.parametrize("encoding", ["json", "msgpack"])
async def test_a_request_at_each_limit_is_read(hall, dial, encoding):
    message = move(nested(15) | {"cards": [2**53] * 256, "card": "é" * 1024})
    reply = await answer_to(await dial(hall, encoding), encode(message, encoding))
    assert reply["code"] == "not_found"


@pytest.mark.parametrize(
    ("encoding", "frames"),
    [
        ("json", [PING[:end] for end in range(len(PING))]),
        ("json", [b"[" * 16_000, b'{"a":' * 3000, b'"\\ud800"', b"9" * 9000]),
        ("msgpack", [msgpack.packb(move({}))[:end] for end in range(30)]),
        ("msgpack", [b"\x91" * 16_000, b"\xdd\xff\xff\xff\xff" * 3000, b"\xc1", b"\x81\x01\x01"]),
    ],
    ids=["json cut short", "json deep or odd", "msgpack cut short", "msgpack deep or odd"],
)
async def test_an_unreadable_frame_gets_an_error_with_no_id(hall, dial, encoding, frames):
    wire = await dial(hall, encoding)
    for data in frames:
        reply = await answer_to(wire, data)
        assert (reply["code"], reply["id"]) == ("bad_request", None), data


def test_a_frame_of_the_other_encodings_kind_is_refused(client):
    reply = client.send(frame(PING, Opcode.BINARY)).message()
    assert reply["id"] is None and "takes text frames" in reply["message"]
    assert client.ask("ping")["type"] == "ok"


def test_a_frame_over_16_kib_closes_the_socket(client):
    assert client.send(frame(PING.ljust(16_384))).message()["type"] == "ok"
    closed = client.send(frame(PING.ljust(16_385))).message()
    assert closed.code == 1009 and "16384 bytes" in closed.reason


def test_a_header_that_claims_too_much_is_refused_before_its_payload(client):
    assert client.send(b"\x81\xff" + b"\x7f" * 8).message().code == 1009


def fragments(payload, count):
    size = -(-len(payload) // count)
    return [
        frame(payload[i * size : (i + 1) * size], Opcode.CONT if i else Opcode.TEXT, i == count - 1)
        for i in range(count)
    ]


def test_fragments_make_one_message_with_a_ping_among_them(client):
    parts = fragments(PING, 64)
    client.send(b"".join([parts[0], frame(b"hi", Opcode.PING), *parts[1:]]))
    assert client.frame() == (Opcode.PONG, b"hi")
    assert client.message()["id"] == 7


@pytest.mark.parametrize(
    ("frames", "code", "named"),
    [
        (fragments(PING, 65), 1009, "64 fragments"),
        (fragments(PING.ljust(16_385), 2), 1009, "16384 bytes"),
        (fragments(PING, 2)[1:], 1002, "out of order"),
        ([fragments(PING, 2)[0], frame(PING)], 1002, "out of order"),
        ([b"\x81\x02{}"], 1002, "mask"),
        ([b"\xc1\x80\0\0\0\0"], 1002, "reserved"),
        ([b"\x83\x80\0\0\0\0"], 1002, "opcode"),
        ([b"\x09\x80\0\0\0\0"], 1002, "fragmented control"),
        ([b"\x89\xfe\0\x7e" + bytes(130)], 1002, "too long"),
        ([frame(b"\x03", Opcode.CLOSE)], 1002, "too short"),
        ([frame((1005).to_bytes(2), Opcode.CLOSE)], 1002, "status code"),
        ([frame(b"\x03\xe8\xff", Opcode.CLOSE)], 1007, "invalid start byte"),
        ([frame(b'"\xff"')], 1007, "UTF-8"),
        ([frame(b'"\xed\xa0\x80"')], 1007, "UTF-8"),
        ([frame(b'"\xc0\xaf"')], 1007, "UTF-8"),
        (fragments(b'"a\xe2\x82', 2), 1007, "UTF-8"),
    ],
)
def test_a_broken_websocket_is_closed_with_its_cause(client, frames, code, named):
    closed = client.send(b"".join(frames)).message()
    assert closed.code == code and named in closed.reason
    assert client.rest() == b""


def test_text_must_be_utf8_where_the_encoding_is_binary_too(hall, raw):
    assert raw(hall).upgrade("msgpack").send(frame(b"\xff")).message().code == 1007


def test_a_character_may_be_split_between_fragments(client):
    request = '{"type":"rename","id":7,"name":"Zoë €"}'.encode()
    reply = client.send(b"".join(fragments(request, len(request)))).message()
    assert reply["user"]["name"] == "Zoë €"


def test_a_frame_may_arrive_a_byte_at_a_time_or_never_end(hall, client):
    for byte in frame(PING.ljust(200)):
        client.send(bytes([byte]))
    assert client.message()["id"] == 7
    with Raw(hall.port) as other:
        other.upgrade().send(frame(PING)[:-3])


def test_thousands_of_requests_in_one_write_are_each_answered_once(client):
    kinds = [("ping", {}), ("watch", {"table": "none"}), ("online", {"users": []})]
    client.send(b"".join(request_frame(kinds[i % 3][0], i, **kinds[i % 3][1]) for i in range(1500)))
    assert sorted(client.message()["id"] for _ in range(1500)) == list(range(1500))


async def test_the_size_limits_are_settings(start_server, dial, http):
    limits = {"max_depth": 3, "max_items": 8, "max_string": 50, "max_frame_bytes": 300}
    small = start_server(max_fragments=2, max_body_bytes=10, **limits)
    wire = await dial(small, "json")
    assert limits.items() <= wire.welcome["server"]["limits"].items()
    for bad, named in [
        (nested(3), "3 deep"),
        ({"a": [0] * 9}, "8 items"),
        ({"a": "x" * 51}, "50 characters"),
    ]:
        assert named in (await wire.refusal("move", table="none", n=1, move=bad)).message
    for data in (frame(PING.ljust(301)), b"".join(fragments(PING, 3))):
        with Raw(small.port) as client:
            assert client.upgrade().send(data).message().code == 1009
    assert (await http.post(f"{small.url}/api/admin/end", content=b"x" * 11)).status_code == 413


def test_a_long_reason_is_cut_to_fit_a_close_frame_between_characters():
    sent = close_frame(1012, "é" * 100)
    assert Close.parse(sent[2:]) == Close(1012, "é" * 61)
