"""The opening handshake as RFC 6455 has it, and the size of a request's head."""

import pytest

from tests.limits.kit import UPGRADE, quiet_server
from wyrmhall.gateway.http.connection import MAX_HEAD_BYTES

HANDSHAKE = UPGRADE.format("json")
GET = "GET /api/server HTTP/1.1\r\nHost: hall\r\n\r\n"


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    with quiet_server(tmp_path_factory) as hall:
        yield hall


def with_headers(head, *lines):
    return "\r\n".join([head.rstrip(), *lines, "", ""])


@pytest.mark.parametrize("version", ["8", "14", "13, 8", ""])
def test_another_version_is_answered_with_ours(hall, raw, version):
    answer = raw(hall).send(HANDSHAKE.replace("Version: 13", f"Version: {version}")).rest()
    assert answer.startswith(b"HTTP/1.1 400") and b"\r\nSec-WebSocket-Version: 13\r\n" in answer


@pytest.mark.parametrize(
    ("right", "wrong", "status", "named"),
    [
        ("GET", "POST", 405, "POST"),
        ("HTTP/1.1", "HTTP/1.0", 400, "HTTP/1.1"),
        ("Host: hall\r\n", "", 400, "Host"),
        ("Host: hall\r\n", "Host: hall\r\nHost: other\r\n", 400, "Host"),
        ("AAAAAAAAAAAAAAAAAAAAAA==", "AAAA", 400, "Sec-WebSocket-Key"),
        ("Upgrade: websocket", "Upgrade: h2c", 400, "only websocket"),
    ],
)
def test_a_broken_handshake_is_refused_with_its_cause(hall, raw, right, wrong, status, named):
    head = with_headers(HANDSHAKE.replace(right, wrong))
    client = raw(hall).send(head.replace("Connection: Upgrade", "Connection: close, Upgrade"))
    assert client.status() == status and named in client.rest().decode()


@pytest.mark.parametrize("target", ["/ws?from=app", "http://hall/ws"])
def test_the_target_may_have_a_query_or_be_absolute(hall, raw, target):
    assert raw(hall).send(HANDSHAKE.replace("/ws", target)).status() == 101


@pytest.mark.parametrize(("head", "status"), [(HANDSHAKE, 101), (GET, 200)], ids=["ws", "http"])
def test_cookies_may_fill_the_head_up_to_its_limit(hall, raw, head, status):
    one = with_headers(head, "Cookie: a=" + "x" * (MAX_HEAD_BYTES - 300))
    many = with_headers(head, *(f"Cookie: c{number}={'x' * 60}" for number in range(200)))
    assert [raw(hall).send(each).status() for each in (one, many)] == [status, status]

    client = raw(hall).send(with_headers(head, "Cookie: a=" + "x" * MAX_HEAD_BYTES))
    assert client.status() == 431 and b"32768 bytes" in client.rest()


def test_a_head_that_never_ends_is_cut_off(hall, raw):
    assert raw(hall).send("GET / HTTP/1.1\r\nCookie: ").flood(b"x")
