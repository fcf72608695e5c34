"""Builds the making and entering of tournaments."""

from wyrmhall.app.parts import Parts
from wyrmhall.gateway.feature import Feature
from wyrmhall_protocol.topics import organising, tournaments


def build(parts: Parts) -> list[Feature]:
    async def pending(*_):  # type: ignore[no-untyped-def]
        raise NotImplementedError

    return [
        Feature(
            requests=dict.fromkeys(
                [
                    tournaments.TournamentJoin,
                    tournaments.TournamentWithdraw,
                    *(
                        each
                        for name, each in vars(organising).items()
                        if name.startswith("Tournament") and name != "TournamentId"
                    ),
                ],
                pending,
            ),
            routes=dict.fromkeys([], pending),
        )
    ]
