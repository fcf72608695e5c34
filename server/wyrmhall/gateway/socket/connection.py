"""The websocket, as a uvicorn protocol class: frames go straight to the session and back."""

import asyncio
from dataclasses import dataclass, field
from typing import Any, cast

from websockets.exceptions import ProtocolError
from websockets.frames import Close as CloseFrame
from websockets.frames import Frame, Opcode, apply_mask  # type: ignore[attr-defined]

from wyrmhall import metrics
from wyrmhall.gateway import framing
from wyrmhall.gateway.admission import Admission
from wyrmhall.gateway.socket.handshake import shake_hands
from wyrmhall.gateway.socket.online import OnlineUsers
from wyrmhall.gateway.socket.session import Session, SessionContext
from wyrmhall.gateway.socket.write_batch import WriteBatch
from wyrmhall_protocol.errors import Close

CLOSE_SECONDS = 3.0
_OVERFLOW = 16
"""A socket that holds this many times the buffer limit, replies included, is cut off."""
_FRAMES_PER_TURN = 64
_PING = Frame(Opcode.PING, b"").serialize(mask=False)


@dataclass(frozen=True, slots=True)
class SocketContext(SessionContext):
    admission: Admission
    online: OnlineUsers
    batch: WriteBatch = field(default_factory=WriteBatch)
    open: set["Socket"] = field(default_factory=set)


class Socket(asyncio.Protocol):
    __slots__ = (
        "_closing",
        "_context",
        "_fragments",
        "_heard",
        "_held",
        "_paused",
        "_session",
        "_transport",
        "_unread",
        "check_at",
    )

    def __init__(self, context: SocketContext, **_: Any) -> None:
        self._context = context
        self._session: Session | None = None
        self._unread = self._held = b""
        self._fragments: list[Frame] | None = None
        self._paused = self._closing = False
        self._heard = True
        self.check_at = context.clock.monotonic() + context.settings.hello_ms / 1000
        """When `check` is next due."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(self._context.settings.max_buffer_bytes)
        self._context.open.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._context.open.discard(self)
        self._end_session()

    def data_received(self, data: bytes) -> None:
        self._heard = True
        if self._session is not None:
            self._unread = self._unread + data if self._unread else data
            self.read_on()
        elif not self._closing:
            self._open(data)

    def _open(self, request: bytes) -> None:
        peer = self._transport.get_extra_info("peername") or ("",)
        response, admitted = shake_hands(request, str(peer[0]), self._context.admission)
        self._transport.write(response)
        if admitted is None:
            self._hang_up()
        else:
            self._session = Session(self._context, self, *admitted)

    def read_on(self) -> None:
        """Take frames until the session wants no more. The kernel then holds back the rest."""
        data, start, session = self._unread, 0, self._session
        turns = _FRAMES_PER_TURN
        try:
            while start < len(data) and session is not None and session.wants_more and turns:
                if (bounds := framing.measure(data, start)) is None:
                    break
                begin, length = bounds
                if length > self._context.settings.max_frame_bytes:
                    self._too_big()
                    return
                end, first = begin + length, data[start]
                if end > len(data):
                    break
                if first in (framing.BINARY_START, framing.TEXT_START) and not self._fragments:
                    payload = apply_mask(data[begin:end], data[begin - 4 : begin])
                    session.receive(payload, first == framing.BINARY_START)
                else:
                    self._read_unusual(framing.parse(data[start:end]), session)
                start, session, turns = end, self._session, turns - 1
        except (ProtocolError, UnicodeDecodeError) as error:
            self.close(Close.PROTOCOL_ERROR, str(error)[:100])
        if self._session is None:
            return
        self._unread = data[start:]
        if not turns:
            asyncio.get_running_loop().call_soon(self.read_on)
        pause = start < len(data) and not (turns and self._session.wants_more)
        if pause != self._paused:
            self._pause_reading(pause)

    def _pause_reading(self, pause: bool) -> None:
        self._paused = pause
        if not self._transport.is_closing():
            (self._transport.pause_reading if pause else self._transport.resume_reading)()

    def wake(self) -> None:
        if self._paused:
            asyncio.get_running_loop().call_soon(self.read_on)

    def _read_unusual(self, frame: Frame, session: Session) -> None:
        if frame.opcode is Opcode.CLOSE:
            code = CloseFrame.parse(frame.data).code
            self.close(Close.NORMAL if code == 1005 else code)
        elif frame.opcode in (Opcode.PING, Opcode.PONG):
            if session.within_rate() and frame.opcode is Opcode.PING:
                self.write(Frame(Opcode.PONG, frame.data).serialize(mask=False))
        elif (frame.opcode is Opcode.CONT) != bool(self._fragments):
            raise ProtocolError("fragments came out of order")
        else:
            self._fragment(frame, session)

    def _fragment(self, frame: Frame, session: Session) -> None:
        fragments = self._fragments = [*(self._fragments or ()), frame]
        settings = self._context.settings
        if len(fragments) > settings.max_fragments:
            self.close(Close.TOO_BIG, f"a message may have {settings.max_fragments} fragments")
        elif sum(len(each.data) for each in fragments) > settings.max_frame_bytes:
            self._too_big()
        elif frame.fin:
            self._fragments = None
            payload = b"".join(each.data for each in fragments)
            session.receive(payload, fragments[0].opcode is Opcode.BINARY)

    def _too_big(self) -> None:
        self.close(
            Close.TOO_BIG, f"a message may have {self._context.settings.max_frame_bytes} bytes"
        )

    def write_soon(self, frame: bytes) -> None:
        if not self._held:
            self._context.batch.add(self.write)
        self._held += frame

    def write(self, frame: bytes) -> None:
        if self._held:
            frame, self._held = self._held + frame, b""
        if self._closing or self._transport.is_closing():
            return
        self._transport.write(frame)
        if self._session is not None and self._session.behind:
            limit = _OVERFLOW * self._context.settings.max_buffer_bytes
            if self._transport.get_write_buffer_size() > limit:
                self._cut_off()

    def pause_writing(self) -> None:
        if self._session is not None:
            metrics.SKIPPED_READERS.inc()
            self._session.behind = True
            self.check_at = self._context.clock.monotonic() + self._context.settings.stall_ms / 1000

    def resume_writing(self) -> None:
        if self._session is not None:
            self._heard = True
            self._context.fanout.caught_up(self._session)
            self.wake()

    def check(self, now: float) -> None:
        """Send a ping, or end a socket that is silent, stalled, slow to greet or slow to close."""
        session = self._session
        if session is None:
            self.abort()
        elif session.behind:
            self._cut_off()
        elif session.user is None and not session.pending:
            self.close(Close.POLICY, "no hello in time")
        elif not self._heard and not self._paused:
            self.close(Close.SILENT, "no answer to a ping")
        else:
            self._heard = False
            self.check_at = now + self._context.settings.ping_ms / 1000
            self.write(_PING)

    def end_if_banned(self) -> None:
        if self._session is not None and self._context.admission.is_banned(self._session.address):
            self._session.dismiss(Close.BANNED, "this address is banned")

    def _cut_off(self) -> None:
        # A polite close would wait for ever behind the output that is not being read.
        metrics.STALLED_READERS.inc()
        self.abort()

    def abort(self) -> None:
        self._closing = True
        self._transport.abort()

    def close(self, code: int, reason: str = "") -> None:
        if self._closing:
            return
        self.write(Frame(Opcode.CLOSE, CloseFrame(code, reason).serialize()).serialize(mask=False))
        self._end_session()
        self._hang_up()

    def _hang_up(self) -> None:
        """Close our half but go on reading, or the kernel would reset and drop our last frames."""
        self._closing, self._unread = True, b""
        self.check_at = self._context.clock.monotonic() + CLOSE_SECONDS
        self._pause_reading(False)
        if not self._transport.is_closing():
            self._transport.write_eof()

    def _end_session(self) -> None:
        session, self._session = self._session, None
        if session is not None:
            self._context.fanout.leave(session)
            self._context.online.leave(session)
            self._context.admission.leave(session.address)
