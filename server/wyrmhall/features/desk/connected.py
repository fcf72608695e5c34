"""The overlays that are connected to this node.

News of a change makes a node read the desk at once. It also reads all its overlays' desks at every
tick, so a lost message, a ban or a new password holds nothing open for longer than that.
"""

from collections.abc import Callable, Sequence

from starlette.requests import Request
from starlette.types import ASGIApp

from wyrmhall.cluster.guesses import Guesses
from wyrmhall.features.desk.overlay import Overlay
from wyrmhall.features.desk.rows import DeskRows, OwnedDesk
from wyrmhall.gateway.admission import limit_key
from wyrmhall.gateway.http.responses import bearer_token
from wyrmhall.gateway.http.streams import Stream, Streams
from wyrmhall_protocol.errors import Refusal


class ConnectedOverlays:
    def __init__(
        self,
        rows: DeskRows,
        streams: Streams,
        guesses: Guesses,
        make: Callable[[OwnedDesk], Overlay],
    ) -> None:
        self._rows = rows
        self._streams = streams
        self._guesses = guesses
        self._make = make
        self._by_key: dict[str, Overlay] = {}

    async def get_stream(self, request: Request) -> ASGIApp:
        if not (key := bearer_token(request)):
            raise Refusal("unauthorized", "this needs an overlay's key, in `Authorization: Bearer`")
        # Counted apart from passwords, so that a forgotten overlay keeps nobody from signing in.
        async with self._guesses.code(f"overlay:{limit_key(request.state.address)}"):
            if (owned := (await self._rows.by_keys([key])).get(key)) is None:
                raise Refusal("unauthorized", "the overlay's key is unknown or revoked")

        async def begin(stream: Stream) -> bool:
            if key not in self._by_key:
                self._by_key[key] = self._make(owned)
            self._by_key[key].add(stream)
            # News that came since the key was looked up found no overlay here.
            await self._refresh([key])
            return True

        return self._streams.response(begin, ends_with_table=False)

    async def tick(self) -> None:
        for key in [key for key, overlay in self._by_key.items() if not overlay.has_streams()]:
            self._end(key)
        await self._refresh(list(self._by_key))

    async def refresh_user(self, user: str) -> None:
        await self._refresh([key for key, each in self._by_key.items() if each.user == user])

    async def _refresh(self, keys: Sequence[str]) -> None:
        try:
            found = await self._rows.by_keys(keys)
        except Refusal:
            # A key that cannot be checked may have been revoked. Its overlay connects again.
            found = {}
        for key in keys:
            if key not in found:
                self._end(key)
            elif overlay := self._by_key.get(key):
                overlay.show(found[key].desk)

    def _end(self, key: str) -> None:
        if overlay := self._by_key.pop(key, None):
            overlay.end()
