"""Builds tournaments."""

from collections.abc import Callable, Sequence

from sqlalchemy import Connection

from wyrmhall.app.parts import Parts
from wyrmhall.app.tournaments import organising, pages, running
from wyrmhall.features.ratings.rows import RatingRows
from wyrmhall.gateway.feature import Feature


def build(parts: Parts, stop_searching: Callable[[str], None]) -> list[Feature]:
    ratings = RatingRows(parts.core.store)

    def ratings_in(connection: Connection, game: str, ids: Sequence[str]) -> dict[str, int]:
        return {user: skill.rating for user, skill in ratings.read(connection, game, ids).items()}

    runner = running.build(parts, ratings_in, stop_searching)
    return [
        *organising.build(parts, runner.changes, ratings_in),
        runner.declare(),
        *pages.build(parts),
    ]
