import contextlib
import json
import tracemalloc

import msgpack
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from wyrmhall_protocol import requests
from wyrmhall_protocol.codecs import JSON, MSGPACK, BadFrame, read_request
from wyrmhall_protocol.limits import MAX_INTEGER, FrameLimits

LIMITS = FrameLimits()
TEXT = st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=8)
SCALARS = st.booleans() | st.integers(-MAX_INTEGER, MAX_INTEGER) | TEXT


def nested(leaves):
    return st.recursive(
        leaves,
        lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
        max_leaves=6,
    )


both = pytest.mark.parametrize("codec", [MSGPACK, JSON], ids=lambda codec: codec.name)
unhurried = settings(deadline=None, suppress_health_check=[HealthCheck.too_slow], max_examples=60)


def read(message, codec):
    """Encode with other libraries than the codecs' own, as a third-party client would."""
    data = msgpack.packb(message) if codec.binary else json.dumps(message).encode()
    return read_request(data, codec, LIMITS)


def refusal(message, codec):
    with pytest.raises(BadFrame) as caught:
        read_request(message, codec, LIMITS) if type(message) is bytes else read(message, codec)
    assert caught.value.code == "bad_request"
    return caught.value


def move(value):
    return {"type": "move", "id": 7, "table": "t", "n": 1, "move": {"x": value}}


def arrays(depth):
    return [arrays(depth - 1)] if depth > 1 else []


@both
@unhurried
@given(nested(SCALARS | st.none()))
def test_other_libraries_read_what_a_codec_writes(codec, value):
    data = codec.encode({"value": value})
    theirs = msgpack.unpackb(data) if codec.binary else json.loads(data)
    assert repr(theirs) == repr(codec.decode(data)) == repr({"value": value})


@both
@unhurried
@given(nested(SCALARS))
def test_a_request_survives_the_wire(codec, value):
    request = requests.Move(7, "t", 1, {"x": value})
    assert repr(read_request(codec.encode(request), codec, LIMITS)) == repr(request)
    assert repr(read(move(value), codec)) == repr(request)


@both
@unhurried
@given(st.binary(max_size=4), st.integers(0, 60), st.integers(0, 4))
def test_a_damaged_frame_is_read_or_refused_and_raises_nothing_else(codec, noise, place, cut):
    data = codec.encode(move([1, "two", {"three": True}]))
    with contextlib.suppress(BadFrame):
        request = read_request(data[:place] + noise + data[place + cut :], codec, LIMITS)
        assert isinstance(request, requests.Request)


@both
@unhurried
@given(st.sampled_from(sorted(requests.REQUESTS)), st.data())
def test_any_values_in_a_requests_fields_are_read_or_refused_under_its_id(codec, name, data):
    names = st.sampled_from([*requests.REQUESTS[name].__struct_fields__])
    fields = data.draw(st.dictionaries(names, nested(SCALARS | st.none() | st.floats(-9, 9))))
    try:
        assert type(read(fields | {"type": name, "id": 3}, codec)) is requests.REQUESTS[name]
    except BadFrame as error:
        assert error.id == 3


@both
def test_a_null_field_counts_as_absent(codec):
    request = {"type": "create", "id": 1, "game": "g", "seats": 2, "options": {"rounds": None}}
    read_back = read(request | {"private": None, "unknown": None}, codec)
    assert read_back == requests.Create(1, "g", 2, options={})


@both
@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ({"type": "dance", "id": 7}, "dance"),
        ({"id": 7}, "`type`"),
        ({"type": "ping", "id": 7, "colour": "red"}, "colour"),
        ({"type": "watch", "id": 7}, "table"),
        ({"type": "watch", "id": 7, "table": 5}, "table"),
        ({"type": "watch", "id": 7, "table": "t", "since": True}, "since"),
        ({"type": "watch", "id": 7, "table": "t", "since": -1}, "since"),
        (move(1.0), "float"),
        (move(MAX_INTEGER + 1), "2^53"),
        (move("a\0b"), "NUL"),
        (move("x" * (LIMITS.string + 1)), "longer"),
        (move({"k" * (LIMITS.string + 1): 1}), "keys"),
        (move(arrays(LIMITS.depth - 1)), "nested"),
    ],
)
def test_a_bad_request_is_refused_under_its_id_with_the_cause(codec, message, cause):
    error = refusal(message, codec)
    assert error.id == 7
    assert cause in error.message


@both
@pytest.mark.parametrize(
    "value",
    [MAX_INTEGER, -MAX_INTEGER, "é" * LIMITS.string, [0] * LIMITS.items, arrays(LIMITS.depth - 2)],
    ids=["highest", "lowest", "string", "items", "depth"],
)
def test_a_value_at_its_limit_is_read(codec, value):
    assert read(move(value), codec).move == {"x": value}


@both
def test_one_item_too_many_is_refused(codec):
    assert str(LIMITS.items) in refusal(move([0] * (LIMITS.items + 1)), codec).message


@both
@pytest.mark.parametrize("request_id", [None, "1", True, 1.0, MAX_INTEGER + 1])
def test_a_request_without_a_usable_id_is_refused_without_one(codec, request_id):
    assert refusal({"type": "ping", "id": request_id}, codec).id is None


@both
def test_what_is_not_one_whole_map_is_refused(codec):
    ping = codec.encode(requests.Ping(1))
    for data in (b"", ping[:-1], ping + ping, codec.encode([1]), codec.encode(None), b"\xc1"):
        assert refusal(data, codec).id is None


@pytest.mark.parametrize(
    "value", [b"bytes", msgpack.ExtType(5, b"x"), msgpack.Timestamp(1), {1: 2}, {b"key": 2}]
)
def test_what_only_msgpack_can_say_is_refused(value):
    assert refusal(move(value), MSGPACK).message


@pytest.mark.parametrize(("codec", "data"), [(MSGPACK, b"\x91" * 9000), (JSON, b"[" * 9000)])
def test_endless_nesting_is_refused(codec, data):
    assert refusal(data, codec).id is None


def test_headers_that_claim_huge_arrays_allocate_little():
    tracemalloc.start()
    try:
        refusal(b"\xdc\x0f\xff" * 1365, MSGPACK)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 1_000_000
