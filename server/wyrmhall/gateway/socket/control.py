"""A websocket's control frames. They are rare, so the library's protocol makes and reads them."""

from websockets.protocol import State
from websockets.server import ServerProtocol

_MAX_REASON_BYTES = 123


def close_frame(code: int, reason: str) -> bytes:
    protocol = ServerProtocol(state=State.OPEN)
    protocol.send_close(code, reason.encode()[:_MAX_REASON_BYTES].decode(errors="ignore"))
    return b"".join(protocol.data_to_send())


def answer(frame: bytes) -> tuple[bytes, bool]:
    """The answer to a whole frame that is a control frame or invalid, and whether it is a close."""
    protocol = ServerProtocol(state=State.OPEN)
    protocol.receive_data(frame)
    return b"".join(protocol.data_to_send()), protocol.close_expected()
