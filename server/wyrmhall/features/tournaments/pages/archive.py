"""A tournament's replay files as a ZIP archive, which is sent while it is made."""

import io
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from zipfile import ZIP_DEFLATED, ZipFile

from wyrmhall.features.tournaments.pages.sheet import Played

ReplayOf = Callable[[str], Awaitable[bytes | None]]
"""A table's replay file, or `None` while its spectators have not seen the end."""


class _Outlet(io.RawIOBase):
    """Holds what has been written until it is taken. `ZipFile` never seeks in such a stream."""

    def __init__(self) -> None:
        self._written: list[bytes] = []

    def write(self, data: object) -> int:
        assert isinstance(data, bytes)
        self._written.append(data)
        return len(data)

    def take(self) -> bytes:
        data, self._written = b"".join(self._written), []
        return data


async def archive_of(games: Sequence[Played], replay_of: ReplayOf) -> AsyncIterator[bytes]:
    outlet = _Outlet()
    with ZipFile(outlet, "w", ZIP_DEFLATED) as archive:
        for round_number, game in games:
            if "table" in game and "places" in game and (file := await replay_of(game["table"])):
                name = f"round-{round_number:02}/board-{game['board']:03}-{game['number']}.json"
                archive.writestr(name, file)
                yield outlet.take()
    yield outlet.take()
