"""Builds what an organiser can do at a table."""

from wyrmhall.app.parts import Parts
from wyrmhall.gateway.feature import Feature


def build(parts: Parts) -> list[Feature]:
    return []
