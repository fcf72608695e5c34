"""One key's streams on this node, which are kept in step with its desk."""

import asyncio
import contextlib
from dataclasses import dataclass
from typing import Any, NamedTuple

from wyrmhall.background import Background
from wyrmhall.clock import Clock
from wyrmhall.features.desk.footage import Footage, Shot
from wyrmhall.features.desk.rows import OwnedDesk
from wyrmhall.features.desk.scenes import TournamentOf, event_for
from wyrmhall.features.desk.stills import Still
from wyrmhall.gateway.framing import server_sent_event
from wyrmhall.gateway.http.streams import Stream
from wyrmhall.gateway.viewers.viewer import Viewer
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.desk import Desk, Hold, Scene


class _Held(NamedTuple):
    shot: Shot
    asked_seq: int
    still: Still


@dataclass(slots=True)
class _Sent:
    scene: Scene | None = None
    held: _Held | None = None


def _without_chat(message: Any) -> bytes:
    """A table's other pushes are not on the overlay, so its key does not give them."""
    return server_sent_event(message) if message["type"] in ("scene", "snapshot", "patch") else b""


def _source(desk: Desk) -> tuple[str | None, bool, bool]:
    """What decides which frames a stream may get."""
    return desk.get("table"), desk["hands"], "seq" in desk


class Overlay:
    def __init__(
        self,
        owned: OwnedDesk,
        clock: Clock,
        background: Background,
        footage: Footage,
        tournament_of: TournamentOf,
    ) -> None:
        self.user, self._desk = owned
        self._clock = clock
        self._background = background
        self._footage = footage
        self._tournament_of = tournament_of
        self._streams: dict[Stream, _Sent] = {}
        self._shot: Shot | None = None
        self._held: _Held | None = None
        self._lookout = Viewer(lambda _: b"", lambda _: None)
        """It watches a held table, to learn how far the game has gone on."""
        self._drawing: asyncio.Task[None] | None = None
        self._outdated = False

    def add(self, stream: Stream) -> None:
        stream.frame = _without_chat
        self._streams[stream] = _Sent()

    def has_streams(self) -> bool:
        self._streams = {each: sent for each, sent in self._streams.items() if not each.closed}
        return bool(self._streams)

    def end(self) -> None:
        self._stop()
        for stream in self._streams:
            stream.end()

    def show(self, desk: Desk) -> None:
        """What the desk no longer shows stops at once. What it now shows follows."""
        if desk["version"] > self._desk["version"]:
            if _source(desk) != _source(self._desk):
                self._stop()
            self._desk = desk
        self._outdated = True
        if self._drawing is None or self._drawing.done():
            self._drawing = self._background.spawn(self._draw_until_current())

    def _stop(self) -> None:
        if self._drawing is not None:
            self._drawing.cancel()
        self._drawing = self._shot = None
        for viewer in (*self._streams, self._lookout):
            self._footage.unfollow(viewer)
        for sent in self._streams.values():
            sent.held = None

    async def _draw_until_current(self) -> None:
        """What is refused, as by a busy node, is tried again at the next tick."""
        while self._outdated:
            self._outdated, desk = False, self._desk
            shot = self._shot = self._shot or await self._footage.shot_for(self.user, desk)
            scene = await self._scene(desk, shot)
            if shot is not None and "seq" in desk:
                # The scene is sent even if the table cannot be, since it may hide the hands.
                with contextlib.suppress(Refusal):
                    scene["held"] = await self._hold(shot, desk["seq"])
            ready = self._send(scene)
            if shot is not None and "seq" not in desk:
                for stream in (each for each in ready if not each.closed):
                    await self._footage.follow(stream, shot)

    async def _scene(self, desk: Desk, shot: Shot | None) -> Scene:
        hands = shot is not None and shot.caster is not None
        scene = Scene(type="scene", time=0, hands=hands, names=desk["names"], score=desk["score"])
        if shot is not None:
            scene["table"] = shot.table
        if "tournament" in desk:
            try:
                scene["event"] = event_for(desk, await self._tournament_of(desk["tournament"]))
            except Refusal as refusal:
                if refusal.code != "not_found":
                    raise
        return scene

    async def _hold(self, shot: Shot, seq: int) -> Hold:
        last = await self._footage.follow(self._lookout, Shot(shot.table))
        if self._held is None or (self._held.shot, self._held.asked_seq) != (shot, seq):
            self._held = _Held(shot, seq, await self._footage.still(shot, seq, last))
        still = self._held.still
        return Hold(seq=still.seq, at=still.at, first=still.dealt_at, last=last)

    def _send(self, scene: Scene) -> list[Stream]:
        """Returns the streams that have the scene. One that is behind gets it at a later tick."""
        held = self._held if "held" in scene else None
        ready = {stream: sent for stream, sent in self._streams.items() if not stream.behind}
        for stream, sent in ready.items():
            if scene != sent.scene:
                stream.send({**scene, "time": self._clock.now()})
            if held is not None and held is not sent.held:
                is_step = sent.held is not None and _is_next(sent.held, held)
                for frame in held.still.patches if is_step else [held.still.snapshot]:
                    stream.send(frame)
            sent.scene, sent.held = scene, held
        return list(ready)


def _is_next(before: _Held, after: _Held) -> bool:
    return before.shot == after.shot and before.still.seq + 1 == after.still.patches[0]["seq"]
