"""Builds the feature of standing answers."""

from wyrmhall.app.parts import Parts
from wyrmhall.features.standing.feature import StandingFeature
from wyrmhall.gateway.feature import Feature


def build(parts: Parts) -> list[Feature]:
    core = parts.core
    return [StandingFeature(core.settings, core.cluster, core.router).declare()]
