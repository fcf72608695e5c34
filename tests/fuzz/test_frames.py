"""Damaged messages, websocket frames and HTTP requests."""

import contextlib
import json
import socket
from collections import defaultdict
from urllib.parse import quote, urlencode

import msgpack
from hypothesis import given
from hypothesis import strategies as st
from websockets.frames import Opcode

from tests.fuzz.kit import GAMES, damaged, effort, integers, requests_of, texts, values
from tests.limits.kit import UPGRADE, Raw, frame, request_frame
from wyrmhall.gateway.socket.reader import RequestReader
from wyrmhall_protocol.api import ROUTES
from wyrmhall_protocol.codecs import JSON, MSGPACK, BadFrame, read_request
from wyrmhall_protocol.limits import FrameLimits
from wyrmhall_protocol.requests import REQUESTS

messages = requests_of(*REQUESTS).map(lambda pair: {"type": pair[0], "id": 1, **pair[1]}) | values
payloads = st.one_of(
    st.tuples(st.just(JSON), damaged(messages.map(lambda each: json.dumps(each).encode()))),
    st.tuples(st.just(MSGPACK), damaged(messages.map(msgpack.packb))),
    st.tuples(st.sampled_from([JSON, MSGPACK]), st.binary()),
)


@effort(400)
@given(payloads)
def test_a_payload_is_a_request_or_a_refusal_that_can_be_sent(case):
    codec, data = case
    try:
        assert type(read_request(data, codec, FrameLimits())) in REQUESTS.values()
    except BadFrame as refusal:
        assert refusal.message and codec.encode([refusal.id, refusal.message])


def outcome(read, *arguments):
    try:
        return repr(read(*arguments))
    except BadFrame as refusal:
        return refusal.id, refusal.message


@st.composite
def frames_with_one_move(draw):
    """A move in a plain request, and then in one that differs."""
    codec = draw(st.sampled_from([JSON, MSGPACK]))
    move = draw(st.dictionaries(texts, values, max_size=2) | values)
    plain = {"type": "move", "id": 1, "table": "t", "n": 1, "move": move}
    names = st.sampled_from(["type", "id", "table", "n", "other"])
    changed = plain | draw(st.dictionaries(names, integers | texts | values, max_size=1))
    dropped = draw(st.none() | names)
    second = codec.encode({name: value for name, value in changed.items() if name != dropped})
    return codec, [codec.encode(plain), second, draw(damaged(st.just(second)))]


@effort(200)
@given(frames_with_one_move(), st.sampled_from([FrameLimits(), FrameLimits(depth=2, string=5)]))
def test_a_remembered_move_is_read_as_a_new_one_is(case, limits):
    codec, sent = case
    reader = RequestReader(codec, limits)
    for data in sent:
        assert outcome(reader.read, data) == outcome(read_request, data, codec, limits)


@effort(100)
@given(payloads)
def test_a_server_answers_any_payload_once_and_goes_on(target, case):
    codec, data = case
    opcode = Opcode.BINARY if codec.binary else Opcode.TEXT
    ping = codec.encode({"type": "ping", "id": 987_654_321})
    with Raw(target.port) as client:
        client.upgrade(codec.name).send(frame(data, opcode))
        if not codec.binary and data.decode(errors="ignore").encode() != data:
            assert client.message().code == 1007
            return
        assert codec.decode(client.frame()[1])["type"] in ("ok", "error")
        assert codec.decode(client.send(frame(ping, opcode)).frame()[1])["id"] == 987_654_321


def hung_up_on(client, data):
    """Send the last that this client will. The server must then finish and hang up."""
    with contextlib.suppress(OSError):
        client.send(data).socket.shutdown(socket.SHUT_WR)
    return client.rest()


def any_frame(first, payload):
    return bytes([first, 0x80 + len(payload)]) + bytes(4) + payload


frames = st.builds(
    any_frame,
    st.sampled_from([0x00, 0x01, 0x02, 0x80, 0x81, 0x82, 0x88, 0x89, 0x8A]) | st.integers(0, 255),
    st.sampled_from([b'{"type":"ping","id":2}', b"\x03\xe8"]) | st.binary(max_size=125),
)


@effort(150)
@given(damaged(st.lists(frames, max_size=8).map(b"".join)))
def test_a_server_survives_any_bytes_on_a_websocket(target, data):
    with Raw(target.port) as client:
        assert client.upgrade().send(request_frame("ping")).message()["code"] == "unauthorized"
        hung_up_on(client, data)


HEADERS = ["Authorization", "Origin", "Host", "Last-Event-ID", "X-Forwarded-For", "Range", "Expect"]
ADMIN = ["tables", "end", "ban-user", "reset-password", "announce"]
PATHS = [*(route.path for route in ROUTES), *(f"/api/admin/{each}" for each in ADMIN), "/{user}"]
words = texts | st.sampled_from([*GAMES, "open", "finished"]) | integers.map(str)


@st.composite
def http_requests(draw):
    word = quote(draw(words), safe="")
    path = draw(st.sampled_from(PATHS)).format_map(defaultdict(lambda: word))
    names = st.sampled_from(sorted({name for route in ROUTES for name in route.query}))
    query = urlencode(draw(st.dictionaries(names, words, max_size=2)))
    method = draw(st.sampled_from(["GET", "GET", "GET", "POST", "HEAD", "OPTIONS"]))
    headers = draw(st.dictionaries(st.sampled_from(HEADERS), words, max_size=2))
    body = json.dumps(draw(st.fixed_dictionaries({"target": words}) | values))
    lines = [f"{method} {path}?{query} HTTP/1.1", f"Content-Length: {len(body)}"]
    lines += [f"{name}: {' '.join(value.split())}" for name, value in headers.items()]
    return "\r\n".join([*lines, "", body]).encode()


@effort(200)
@given(http_requests(), st.booleans())
def test_any_http_request_is_answered_and_never_as_the_servers_fault(target, request_, as_admin):
    if as_admin:
        token = (target.data / "admin.token").read_bytes().strip()
        request_ = request_.replace(b"\r\n", b"\r\nAuthorization: Bearer %b\r\n" % token, 1)
    with Raw(target.port) as client:
        assert client.send(request_).status() < 500


@effort(150)
@given(damaged(st.just(UPGRADE.format("json").encode()) | http_requests()))
def test_a_server_survives_a_damaged_handshake_or_request(target, data):
    with Raw(target.port) as client:
        assert not hung_up_on(client, data).startswith(b"HTTP/1.1 500")
