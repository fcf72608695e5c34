import json

import pytest

from tests.spec.documents import SPEC
from tests.spec.record import record
from tests.spec.wire import Checker, decode


def messages(lines):
    for line in lines:
        message = decode(line["text"] if "text" in line else bytes.fromhex(line["hex"]))
        assert message == line.get("message", message)
        yield line["from"], message


def outline(lines):
    """The requests and replies with their fields: what does not depend on the deal."""
    return [(each["type"], sorted(each)) for _, each in messages(lines) if "id" in each]


@pytest.mark.parametrize("encoding", ["msgpack", "json"])
def test_a_transcript_fits_the_schema_and_what_a_server_says_today(encoding, server):
    text = (SPEC / "transcripts" / f"{encoding}.jsonl").read_text()
    lines = [json.loads(line) for line in text.splitlines()]
    assert all(("hex" in line) == (encoding == "msgpack") for line in lines)
    checker = Checker()
    for sender, message in messages(lines):
        (checker.sent if sender == "client" else checker.received)(message)
    assert checker.requests == {}
    assert [table["public"]["status"] for table in checker.tables.values()] == ["finished"]
    assert outline(lines) == outline(record(server, encoding)), "run `python -m tests.spec.record`"
