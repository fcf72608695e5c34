"""The websocket's opening handshake."""

import re
from collections.abc import Sequence

from websockets.exceptions import NegotiationError
from websockets.http11 import Request, Response
from websockets.server import ServerProtocol
from websockets.typing import Subprotocol

from wyrmhall import metrics
from wyrmhall.gateway.admission import Address, Admission
from wyrmhall.gateway.http.responses import STATUS
from wyrmhall_protocol.codecs import CODECS, MSGPACK, Codec
from wyrmhall_protocol.errors import Refusal

_TARGET = re.compile(r"(?i:https?://[^/?#]+)?/ws(\?.*)?")
_BAD_REQUEST = b"HTTP/1.1 400 Bad Request\r\nConnection: close\r\nContent-Length: 0\r\n\r\n"


def shake_hands(
    data: bytes, peer: str, admission: Admission
) -> tuple[bytes, tuple[Codec, Address] | None]:
    """Returns the response, and the codec and address of a client that is admitted."""
    protocol = ServerProtocol(select_subprotocol=_choose)
    protocol.receive_data(data)
    request = next(iter(protocol.events_received()), None)
    if not isinstance(request, Request):
        return b"".join(protocol.data_to_send()) or _BAD_REQUEST, None
    address = admission.client_address(peer, request.headers.get_all("X-Forwarded-For"))
    try:
        if not _TARGET.fullmatch(request.path):
            raise Refusal("not_found", "the socket is at /ws")
        admission.check_request(address)
        if len(request.headers.get_all("Host")) != 1:
            raise Refusal("bad_request", "a handshake needs one Host header")
        response = protocol.accept(request)
        if response.status_code != 101:
            response.headers["Sec-WebSocket-Version"] = "13"
            return _as_bytes(protocol, response), None
        admission.check_origin(request.headers.get("Origin"), request.headers["Host"])
        admission.enter(address)
    except Refusal as refusal:
        metrics.REFUSALS.labels(refusal.code).inc()
        response = protocol.reject(STATUS[refusal.code], refusal.message + "\n")
        return _as_bytes(protocol, response), None
    codec = CODECS.get(response.headers.get("Sec-WebSocket-Protocol", ""), MSGPACK)
    return _as_bytes(protocol, response), (codec, address)


def _as_bytes(protocol: ServerProtocol, response: Response) -> bytes:
    protocol.send_response(response)
    return b"".join(protocol.data_to_send())


def _choose(_: ServerProtocol, offered: Sequence[Subprotocol]) -> Subprotocol | None:
    known = [name for name in offered if name in CODECS]
    if offered and not known:
        raise NegotiationError(f"the subprotocols are {' and '.join(CODECS)}")
    return known[0] if known else None
