"""Builds clans."""

from wyrmhall.app.parts import Parts
from wyrmhall.gateway.feature import Feature


def build(parts: Parts) -> list[Feature]:
    return []
