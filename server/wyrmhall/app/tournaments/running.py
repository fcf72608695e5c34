"""Builds the running of tournaments."""

from wyrmhall.app.parts import Parts
from wyrmhall.gateway.feature import Feature
from wyrmhall_protocol.topics import tournaments


def build(parts: Parts) -> list[Feature]:
    async def pending(*_):  # type: ignore[no-untyped-def]
        raise NotImplementedError

    return [
        Feature(
            requests=dict.fromkeys([tournaments.TournamentCheckIn], pending),
            routes=dict.fromkeys([], pending),
        )
    ]
