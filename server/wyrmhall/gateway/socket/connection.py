"""The websocket, as a uvicorn protocol class: frames go straight to the session and back."""

import asyncio
from dataclasses import dataclass, field
from typing import Any, cast

from websockets.exceptions import ProtocolError

# Undocumented, so pyproject.toml bounds the version. The documented reader is eight times slower.
from websockets.frames import apply_mask  # type: ignore[attr-defined]

from wyrmhall import metrics
from wyrmhall.gateway import framing
from wyrmhall.gateway.admission import Admission
from wyrmhall.gateway.socket import control
from wyrmhall.gateway.socket.handshake import shake_hands
from wyrmhall.gateway.socket.online import OnlineUsers
from wyrmhall.gateway.socket.session import Session, SessionContext
from wyrmhall.gateway.socket.write_batch import WriteBatch
from wyrmhall_protocol.errors import Close

CLOSE_SECONDS = 3.0
_OVERFLOW = 16
"""A socket that holds this many times the buffer limit, replies included, is cut off."""
_FRAMES_PER_TURN = 64
_PING = bytes((framing.FINAL | framing.PING, 0))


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
        self._fragments: list[tuple[int, bytes]] | None = None
        """The opcodes and payloads of an unfinished message."""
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
                payload = apply_mask(data[begin:end], data[begin - 4 : begin])
                if first == framing.BINARY_START and not self._fragments:
                    session.receive(payload, True)
                elif first == framing.TEXT_START and not self._fragments and payload.isascii():
                    session.receive(payload, False)
                elif first & ~framing.FINAL <= framing.BINARY:
                    self._read_data(first, payload, session)
                else:
                    self._read_control(data[start:end], payload, session)
                start, session, turns = end, self._session, turns - 1
        except ProtocolError as error:
            self.close(Close.PROTOCOL_ERROR, str(error))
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

    def _read_data(self, first: int, payload: bytes, session: Session) -> None:
        """Take a fragment, or a whole message whose text has to be checked."""
        opcode, settings = first & ~framing.FINAL, self._context.settings
        if (opcode == framing.CONTINUATION) != bool(self._fragments):
            raise ProtocolError("fragments came out of order")
        fragments = self._fragments = [*(self._fragments or ()), (opcode, payload)]
        if len(fragments) > settings.max_fragments:
            self.close(Close.TOO_BIG, f"a message may have {settings.max_fragments} fragments")
        elif sum(len(part) for _, part in fragments) > settings.max_frame_bytes:
            self._too_big()
        elif first & framing.FINAL:
            self._fragments = None
            message = b"".join(part for _, part in fragments)
            binary = fragments[0][0] == framing.BINARY
            if binary or _is_utf8(message):
                session.receive(message, binary)
            else:
                self.close(Close.INVALID_TEXT, "a text message must be UTF-8")

    def _read_control(self, frame: bytes, payload: bytes, session: Session) -> None:
        if frame[0] == framing.FINAL | framing.PONG and not payload:
            # Every socket sends this heartbeat, so it is spared the library's parser.
            session.within_rate()
        elif frame[0] == framing.FINAL | framing.CLOSE and not payload:
            self.close(Close.NORMAL)
        else:
            answer, closes = control.answer(frame)
            if closes:
                self._close_with(answer)
            else:
                self.write(answer)
                session.within_rate()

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
        if not self._closing:
            self._close_with(control.close_frame(code, reason))

    def _close_with(self, frame: bytes) -> None:
        self.write(frame)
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


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True
