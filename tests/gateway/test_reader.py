import pytest

from wyrmhall.gateway.socket.reader import LONGEST_KEPT, MOVES_KEPT, RequestReader
from wyrmhall_protocol.codecs import JSON, MSGPACK, BadFrame
from wyrmhall_protocol.limits import FrameLimits
from wyrmhall_protocol.requests import Move


@pytest.fixture(params=[MSGPACK, JSON], ids=lambda codec: codec.name)
def read(request):
    reader = RequestReader(request.param, FrameLimits(string=32))

    def read(move, **fields):
        message = {"type": "move", "id": 1, "table": "t", "n": 1, "move": move} | fields
        return reader.read(request.param.encode(message))

    return read


def test_a_move_that_comes_again_is_not_built_again(read):
    first = read({"play": "troll", "take": None})
    again = read({"play": "troll", "take": None}, id=7, table="other", n=3)
    assert again == Move(7, "other", 3, {"play": "troll"})
    assert again.move is first.move


def test_true_is_not_taken_for_a_remembered_one(read):
    read({"cards": 1})
    assert read({"cards": True}).move["cards"] is True


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"table": "a\0"}, "NUL"),
        ({"table": "t" * 33}, "longer than 32"),
        ({"n": 2**53 + 1}, "outside"),
        ({"n": True}, "got `bool`"),
        ({"id": 2**53 + 1}, "integer `id`"),
        ({"type": "undo"}, "unknown field `move`"),
        ({"seat": 0}, "unknown field `seat`"),
    ],
)
def test_a_remembered_move_excuses_no_other_field(read, fields, cause):
    read({"play": "troll"})
    with pytest.raises(BadFrame, match=cause):
        read({"play": "troll"}, **fields)


def test_a_remembered_move_excuses_no_earlier_value_of_its_key():
    reader, plain = (
        RequestReader(JSON, FrameLimits()),
        b'"type":"move","id":1,"table":"t","n":1,"move":{}}',
    )
    reader.read(b"{" + plain)
    with pytest.raises(BadFrame, match="not valid json"):
        reader.read(b'{"move":1e999,' + plain)


def test_a_refused_move_is_refused_every_time(read):
    for _ in range(2):
        with pytest.raises(BadFrame, match="a float"):
            read({"cards": 1.5})


def test_strangers_cannot_fill_the_memory(read):
    long = {"cards": [0] * LONGEST_KEPT}
    assert read(long).move is not read(long).move
    first = read({"cards": -1}).move
    for count in range(MOVES_KEPT):
        read({"cards": count})
    assert read({"cards": -1}).move is not first
