"""Builds tournaments."""

from wyrmhall.app.parts import Parts
from wyrmhall.app.tournaments import organising, pages, running
from wyrmhall.gateway.feature import Feature


def build(parts: Parts) -> list[Feature]:
    return [*organising.build(parts), *running.build(parts), *pages.build(parts)]
