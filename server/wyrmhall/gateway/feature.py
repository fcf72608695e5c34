"""What a feature declares to a node, and the check that all features' declarations fit together."""

from collections import Counter
from collections.abc import Callable, Coroutine, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any

from wyrmhall.background import Step
from wyrmhall.cluster.messages import Message
from wyrmhall.gateway.guards import Guard, guarded
from wyrmhall.gateway.http.admin import AdminRoute
from wyrmhall.gateway.http.responses import Endpoint
from wyrmhall.gateway.socket.session import Handler
from wyrmhall.settings import StartError
from wyrmhall.store.events import EventHandler
from wyrmhall.store.timers import RepeatingTimer, Timer
from wyrmhall.tables.loadouts import Supplier
from wyrmhall_protocol.messages import Request, Route
from wyrmhall_protocol.topics import REQUESTS, ROUTES
from wyrmhall_protocol.topics.connection import Ping


@dataclass(frozen=True, slots=True, kw_only=True)
class Feature:
    requests: Mapping[type[Request], Handler] = field(default_factory=dict)
    routes: Mapping[Route, Endpoint] = field(default_factory=dict)
    route_guards: Sequence[Callable[[Route, Endpoint], Endpoint]] = ()
    """Each is given every feature's routes in turn, and returns the endpoint to serve instead."""
    admin_routes: Mapping[AdminRoute, Endpoint] = field(default_factory=dict)
    guards: Sequence[tuple[type[Request] | Route, Guard]] = ()
    """Its rules for requests and routes that other features handle."""
    messages: Mapping[type[Message], Callable[[Any], None]] = field(default_factory=dict)
    """The handlers of its own messages between nodes."""
    events: Sequence[EventHandler[Any]] = ()
    timers: Sequence[Timer | RepeatingTimer] = ()
    loops: Sequence[tuple[int, Step]] = ()
    """Steps that every node repeats, each with its pause in milliseconds."""
    repairs: Sequence[Callable[[], Coroutine[Any, Any, None]]] = ()
    """Steps that read again from the store what a lost message would have said.

    They run before the node listens, after each `cleanup_ms`, and when it rejoins the cluster.
    """
    loadouts: Mapping[str, Supplier] = field(default_factory=dict)
    """For a game's id, what gives the loadouts of the users who sit down to it."""
    on_offline: Sequence[Callable[[str], None]] = ()
    """Called with a user whose last socket on this node has closed."""
    on_close: Sequence[Callable[[], None]] = ()
    capabilities: Sequence[str] = ()
    """What it adds to `server.features`, beside the names of its requests."""


def combine(features: Sequence[Feature]) -> Feature:
    """All features as one. Each request and route of the protocol must have exactly one handler."""
    whole: dict[str, Any] = {}
    for name in (each.name for each in fields(Feature)):
        parts = [getattr(feature, name) for feature in features]
        listed = [item for part in parts for item in part]
        if isinstance(parts[0], Mapping):
            _refuse("two handlers", (key for key, count in Counter(listed).items() if count > 1))
            whole[name] = {key: value for part in parts for key, value in part.items()}
        else:
            whole[name] = listed
    # The session answers `ping` itself.
    handled, declared = {*whole["requests"], *whole["routes"], Ping}, {*REQUESTS.values(), *ROUTES}
    _refuse("no handler", declared - handled)
    _refuse("a handler, but no place in the protocol", handled - declared)
    for key, guard in whole["guards"]:
        handlers = whole["routes" if isinstance(key, Route) else "requests"]
        handlers[key] = guarded(handlers[key], guard)
    return Feature(**whole)


def _refuse(fault: str, keys: Iterable[Hashable]) -> None:
    if names := sorted(str(getattr(key, "__name__", getattr(key, "path", key))) for key in keys):
        raise StartError(f"these have {fault}: {', '.join(names)}")
