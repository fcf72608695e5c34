"""Builds the Eyrie."""

from typing import Any, NoReturn

from wyrmhall.app.parts import Parts
from wyrmhall.gateway.feature import Feature
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics import REQUESTS, expeditions, eyrie, hoard


async def _closed(*_: Any) -> NoReturn:
    raise Refusal("forbidden", "the Eyrie is switched off in this hall")


def build(parts: Parts) -> list[Feature]:
    topics = {topic.__name__ for topic in (eyrie, expeditions, hoard)}
    requests = [kind for kind in REQUESTS.values() if kind.__module__ in topics]
    routes = [eyrie.GET_MASTER, eyrie.GET_MASTERS]
    return [
        Feature(requests=dict.fromkeys(requests, _closed), routes=dict.fromkeys(routes, _closed))
    ]
