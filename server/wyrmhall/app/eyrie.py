"""Builds the Eyrie."""

from typing import Any, NoReturn

from wyrmhall.app.parts import Parts
from wyrmhall.features.eyrie.deeds import Deeds
from wyrmhall.features.eyrie.feature import EyrieFeature
from wyrmhall.gateway.feature import Feature
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics import REQUESTS, expeditions, eyrie, hoard


async def _closed(*_: Any) -> NoReturn:
    raise Refusal("forbidden", "the Eyrie is switched off in this hall")


def build(parts: Parts) -> list[Feature]:
    core = parts.core
    deeds = Deeds(core.settings, core.clock, core.store, core.cluster, core.gateway.online)
    built = [
        EyrieFeature(deeds).declare(),
    ]
    return [*built, _unbuilt(built)]


def _unbuilt(built: list[Feature]) -> Feature:
    topics = {topic.__name__ for topic in (eyrie, expeditions, hoard)}
    handled = {kind for feature in built for kind in feature.requests}
    requests = [kind for kind in REQUESTS.values() if kind.__module__ in topics]
    routes = [eyrie.GET_MASTER, eyrie.GET_MASTERS]
    return Feature(
        requests={kind: _closed for kind in requests if kind not in handled},
        routes=dict.fromkeys(routes, _closed),
    )
