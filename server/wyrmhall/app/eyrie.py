"""Builds the Eyrie."""

from typing import Any, NoReturn

from wyrmhall.app.parts import Parts
from wyrmhall.core import Core
from wyrmhall.features.eyrie.deed_runner import DeedRunner
from wyrmhall.features.eyrie.feature import EyrieFeature
from wyrmhall.features.eyrie.hoard.closing import Closing
from wyrmhall.features.eyrie.hoard.feature import HoardFeature
from wyrmhall.features.eyrie.numbers import ARENA
from wyrmhall.features.eyrie.public import PublicFeature
from wyrmhall.features.eyrie.upkeep import Upkeep
from wyrmhall.features.eyrie.world.endings import FightEndings
from wyrmhall.features.eyrie.world.feature import WorldFeature
from wyrmhall.features.eyrie.world.fights import Fights
from wyrmhall.features.eyrie.world.shared_map import count_shared
from wyrmhall.gateway.feature import Feature
from wyrmhall.settings import Settings
from wyrmhall.users.inbox import Inbox
from wyrmhall_protocol import topics
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics import expeditions, eyrie, hoard

_TOPICS = {topic.__name__ for topic in (eyrie, expeditions, hoard)}
REQUESTS = {tag: kind for tag, kind in topics.REQUESTS.items() if kind.__module__ in _TOPICS}


def is_on(settings: Settings) -> bool:
    """Its fights and battles are matches in the arena."""
    return not settings.no_eyrie and settings.offers(ARENA)


def build(parts: Parts) -> list[Feature]:
    core = parts.core
    features = _switched_on(parts) if is_on(core.settings) else [_switched_off()]
    endings = FightEndings(core.store, _deeds(core), core.router)
    return [*features, upkeep(core).declare(), endings.declare()]


def upkeep(core: Core) -> Upkeep:
    """Also for accounts and moderation, which are built before the Eyrie."""
    deeds, inbox = _deeds(core), Inbox(core.clock, core.store, core.events)
    return Upkeep(core.clock, deeds, Closing(core.clock, core.store, inbox, deeds))


def _switched_on(parts: Parts) -> list[Feature]:
    core, deeds = parts.core, _deeds(parts.core)
    clock, store, online = core.clock, core.store, core.gateway.online
    fights = Fights(clock, store, deeds, parts.opener, parts.quota)
    return [
        EyrieFeature(deeds).declare(),
        HoardFeature(clock, store, core.cluster, online, deeds, count_shared).declare(),
        PublicFeature(clock, store, parts.users, parts.ratings.ratings_in).declare(),
        WorldFeature(store, core.events, deeds, fights).declare(),
    ]


def _switched_off() -> Feature:
    return Feature(
        requests=dict.fromkeys(REQUESTS.values(), _refuse),
        routes=dict.fromkeys([eyrie.GET_MASTER, eyrie.GET_MASTERS], _refuse),
    )


async def _refuse(*_: Any) -> NoReturn:
    raise Refusal("forbidden", "the Eyrie is switched off in this hall")


def _deeds(core: Core) -> DeedRunner:
    return DeedRunner(core.settings, core.clock, core.store, core.cluster, core.gateway.online)
