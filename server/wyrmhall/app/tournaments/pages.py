"""Builds what is shown of tournaments."""

from wyrmhall.app.parts import Parts
from wyrmhall.gateway.feature import Feature
from wyrmhall_protocol.topics import tournaments


def build(parts: Parts) -> list[Feature]:
    async def pending(*_):  # type: ignore[no-untyped-def]
        raise NotImplementedError

    return [
        Feature(
            requests=dict.fromkeys(
                [tournaments.TournamentFollow, tournaments.MyTournaments], pending
            ),
            routes=dict.fromkeys(
                [each for name, each in vars(tournaments).items() if name.startswith("GET_")],
                pending,
            ),
        )
    ]
