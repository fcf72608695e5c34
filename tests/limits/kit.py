"""Clients that misbehave, and readings of a server process."""

import contextlib
import itertools
import json
import socket
from pathlib import Path

import pytest
from websockets.exceptions import InvalidStatus
from websockets.frames import Close, Frame, Opcode

from tests.support.servers import Server
from tests.support.wire import PATIENCE

needs_proc = pytest.mark.skipif(not Path("/proc/self/fd").is_dir(), reason="needs Linux's /proc")

UPGRADE = (
    "GET /ws HTTP/1.1\r\nHost: hall\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
    "Sec-WebSocket-Protocol: wyrmhall.v1.{}\r\n\r\n"
)

_households = itertools.count(1)


def new_address():
    """One that no other test has put in X-Forwarded-For, from the range for documentation."""
    return f"2001:db8:{next(_households):x}::1"


def forwarded(address):
    return {"X-Forwarded-For": address}


def coming_from(address):
    """Arguments for `dial`."""
    return {"socket": {"additional_headers": forwarded(address)}}


async def turned_away(opening):
    """The status and text with which a handshake must be refused."""
    with pytest.raises(InvalidStatus) as refused:
        await opening
    return refused.value.response.status_code, refused.value.response.body.decode()


def peak_megabytes(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def descriptors(server):
    return len(list(Path(f"/proc/{server.process.pid}/fd").iterdir()))


def complaints(server):
    """The lines of a plain log that report trouble."""
    signs = (" WARNING ", " ERROR ", " CRITICAL ", "Traceback", "Warning:")
    lines = [line for line in server.log.splitlines() if "without its browser app" not in line]
    return [line for line in lines if any(sign in line for sign in signs)]


@contextlib.contextmanager
def quiet_server(tmp_path_factory, expected=(), **settings):
    """A server that must log no trouble but the `expected`, however busy the machine is."""
    with Server(tmp_path_factory.mktemp("hall"), store_timeout_ms=60_000, **settings) as server:
        yield server
    unexpected = [line for line in complaints(server) if not any(x in line for x in expected)]
    assert not unexpected, server.log


def frame(payload, opcode=Opcode.TEXT, fin=True):
    return Frame(opcode, payload, fin).serialize(mask=True)


def request_frame(type, id=1, **fields):
    return frame(json.dumps({"type": type, "id": id, **fields}).encode())


class Raw:
    """A blocking TCP connection that reads only when told to. A `narrow` one holds little."""

    def __init__(self, port, narrow=False):
        self.socket = socket.socket()
        if narrow:
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
            self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
        self.socket.settimeout(PATIENCE)
        self.socket.connect(("127.0.0.1", port))
        self.file = self.socket.makefile("rb")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.file.close()
        self.socket.close()

    def send(self, data):
        self.socket.sendall(data.encode() if isinstance(data, str) else data)
        return self

    def flood(self, data, megabytes=64):
        """Send `data` over and over. Returns whether the server hung up before the last of it."""
        chunk = data * (2**16 // len(data))
        try:
            for _ in range(megabytes * 16):
                self.socket.sendall(chunk)
        except ConnectionError:
            return True
        return False

    def get(self, path):
        return self.send(f"GET {path} HTTP/1.1\r\nHost: hall\r\n\r\n")

    def status(self):
        """Read a response's head."""
        first = self.file.readline()
        while self.file.readline().strip():
            pass
        return int(first.split()[1])

    def rest(self):
        """All that comes until the server hangs up."""
        data = b""
        try:
            while chunk := self.file.read1():
                data += chunk
        except ConnectionResetError:
            pass
        return data

    def upgrade(self, encoding="json"):
        assert self.send(UPGRADE.format(encoding)).status() == 101
        return self

    def frame(self):
        first, length = self.file.read(2)
        if length > 125:
            length = int.from_bytes(self.file.read(2 if length == 126 else 8))
        return Opcode(first & 0x0F), self.file.read(length)

    def message(self):
        """The next JSON message, or the close frame."""
        while True:
            opcode, payload = self.frame()
            if opcode is Opcode.CLOSE:
                return Close.parse(payload)
            if opcode is Opcode.TEXT:
                return json.loads(payload)

    def ask(self, type, **fields):
        self.send(request_frame(type, **fields))
        while (reply := self.message())["type"] not in ("ok", "error"):
            pass
        return reply

    def close_frame(self):
        while not isinstance(last := self.message(), Close):
            pass
        return last
