"""Builds the features of turns."""

from wyrmhall.app.parts import Parts
from wyrmhall.gateway.feature import Feature


def build(parts: Parts) -> list[Feature]:
    return []
