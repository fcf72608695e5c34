"""How the other nodes are doing, as their answers to our probes show.

A lease says only that a process lives. An answer shows that its event loop runs, that it can serve,
and that all which it relayed before has arrived.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from wyrmhall.clock import Clock
from wyrmhall.cluster import Cluster
from wyrmhall.health.monitor import Health
from wyrmhall.settings import Settings
from wyrmhall.tables.messages import Follow, LatestSeqs
from wyrmhall.tables.stopwatch import NOTICEABLE_MS

SILENT_MS = 1_000
"""A node that leaves a probe unanswered for this long is not serving its players."""


@dataclass(slots=True)
class _Peer:
    heard_at: int
    """When we sent the last probe that it has answered."""
    asked_at: int | None = None
    """When we sent the first probe since then."""
    round_trip_ms: int = 0
    full: bool = False
    lapses: int | None = None
    """Its count of lost messages plus ours, as of its last answer."""
    unreliable_since: int | None = None
    """Set until the next tick if messages were lost, since one may have been a player's move."""
    waiting: list[tuple[int, Callable[[], None]]] = field(default_factory=list)

    def is_silent(self, now: int) -> bool:
        unanswered = self.asked_at is not None and now - self.asked_at >= SILENT_MS
        return unanswered or self.unreliable_since is not None

    def is_late(self, now: int) -> bool:
        waited_ms = 0 if self.asked_at is None else now - self.asked_at
        return waited_ms > self.round_trip_ms + NOTICEABLE_MS


class Peers:
    """Its times are the clock's steady ones."""

    def __init__(self, clock: Clock, cluster: Cluster, health: Health) -> None:
        self._clock = clock
        self._cluster = cluster
        self._health = health
        self._peers: dict[str, _Peer] = {}
        self.silent: dict[str, int] = {}
        """When each node was last heard that does not answer, has just gone or lost messages."""
        self._hung_since: dict[str, int] = {}
        self.hindered_at: int | None = None
        """When a node last hung, unknown to its clients, or kept arrivals waiting."""
        self._crowded_at: int | None = None

    def in_trouble(self, settings: Settings) -> bool:
        """Whether players may be unable to reach their tables, through no fault of their own."""
        lately = self._clock.steady() - SILENT_MS - 2 * settings.tick_ms
        crowded = self._crowded_at is not None and self._crowded_at >= lately
        return crowded or self._health.crowded or self.hung_within(settings.hung_ms)

    def hung_within(self, ms: int) -> bool:
        """Whether a node hangs that began to less than `ms` ago."""
        now = self._clock.steady()
        return any(now - self._hung_since.get(node, now) < ms for node in self._hung())

    def _hung(self) -> frozenset[str]:
        return self._cluster.hung | self._cluster.nodes.intersection(self.silent)

    def probe(self, node: str, following: Sequence[str] = ()) -> None:
        now = self._clock.steady()
        peer = self._peers.setdefault(node, _Peer(now))
        if peer.asked_at is None:
            peer.asked_at = now
        self._cluster.send(node, Follow(self._cluster.node, list(following), now))

    def when_heard(self, node: str, callback: Callable[[], None]) -> None:
        """Call back when all that a node has relayed until now is here, or when it is silent."""
        now = self._clock.steady()
        self.probe(node)
        self._peers[node].waiting.append((now, callback))

    def answered(self, message: LatestSeqs) -> None:
        if message.echo == 0 or (peer := self._peers.get(message.sender)) is None:
            return
        now = self._clock.steady()
        sent_at = now if message.echo is None else message.echo
        lapses = message.lapses + self._cluster.lapses
        if peer.lapses not in (None, lapses) and peer.unreliable_since is None:
            peer.unreliable_since = peer.heard_at
        peer.heard_at, peer.asked_at, peer.lapses = sent_at, None, lapses
        peer.round_trip_ms, peer.full = now - sent_at, message.full
        if message.crowded:
            self.hindered_at = self._crowded_at = now
        self._health.saw_another_serve()
        if peer.unreliable_since is None:
            self._call_back(peer, sent_at)

    def round_trip_ms(self, node: str) -> int:
        """A probe that is still on its way shows first that a link has become slow."""
        if (peer := self._peers.get(node)) is None:
            return 0
        waited_ms = 0 if peer.asked_at is None else self._clock.steady() - peer.asked_at
        return max(peer.round_trip_ms, min(waited_ms, SILENT_MS))

    def failing_since(self, node: str) -> int | None:
        """When a node was last heard, if it shows trouble, however briefly."""
        if (peer := self._peers.get(node)) is None:
            return None
        if node not in self._cluster.nodes or peer.is_late(self._clock.steady()):
            return peer.heard_at
        return peer.unreliable_since

    def with_room(self) -> list[str]:
        """The other nodes that could take another table."""
        return sorted(
            node
            for node, peer in self._peers.items()
            if not peer.full and node not in self.silent and node in self._cluster.nodes
        )

    def tick(self) -> None:
        now, members = self._clock.steady(), self._cluster.nodes
        self.silent = {}
        for node, peer in list(self._peers.items()):
            if node not in members:
                del self._peers[node]
            elif not peer.is_silent(now):
                continue
            since, peer.unreliable_since = peer.unreliable_since, None
            self.silent[node] = peer.heard_at if since is None else since
            self._call_back(peer, now)
        self._hung_since = {node: self._hung_since.get(node, now) for node in self._hung()}
        if self._hung_since or self._health.crowded:
            self.hindered_at = now

    def _call_back(self, peer: _Peer, until: int) -> None:
        waiting, peer.waiting = peer.waiting, []
        for asked_at, callback in waiting:
            if asked_at <= until:
                callback()
            else:
                peer.waiting.append((asked_at, callback))
