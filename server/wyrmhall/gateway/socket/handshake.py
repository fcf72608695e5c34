"""The websocket's opening handshake."""

from collections.abc import Sequence

from websockets.exceptions import NegotiationError
from websockets.http11 import Request
from websockets.server import ServerProtocol
from websockets.typing import Subprotocol

from wyrmhall import metrics
from wyrmhall.gateway.admission import Address, Admission
from wyrmhall.gateway.http.responses import STATUS
from wyrmhall_protocol.codecs import CODECS, MSGPACK, Codec
from wyrmhall_protocol.errors import Refusal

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
        if request.path.partition("?")[0] != "/ws":
            raise Refusal("not_found", "the socket is at /ws")
        admission.check_request(address)
        response = protocol.accept(request)
        if response.status_code != 101:
            return response.serialize(), None
        admission.check_origin(
            request.headers.get("Origin"), ",".join(request.headers.get_all("Host"))
        )
        admission.enter(address)
    except Refusal as refusal:
        metrics.REFUSALS.labels(refusal.code).inc()
        return protocol.reject(STATUS[refusal.code], refusal.message + "\n").serialize(), None
    return response.serialize(), (CODECS.get(protocol.subprotocol or "", MSGPACK), address)


def _choose(_: ServerProtocol, offered: Sequence[Subprotocol]) -> Subprotocol | None:
    known = [name for name in offered if name in CODECS]
    if offered and not known:
        raise NegotiationError(f"the subprotocols are {' and '.join(CODECS)}")
    return known[0] if known else None
