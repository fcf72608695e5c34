"""Builds the features of web_push."""

from wyrmhall.app.parts import Parts
from wyrmhall.gateway.feature import Feature


def build(parts: Parts) -> list[Feature]:
    return []
