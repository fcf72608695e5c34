"""Several nodes in one process. tests/cluster holds this to the same contract as Redis."""

import asyncio
from contextlib import contextmanager
from functools import partial

import msgspec

from wyrmhall.cluster.base import is_of_first_release
from wyrmhall.cluster.local import LocalCluster
from wyrmhall.cluster.messages import Attendance


class Network:
    """What the nodes share. A message for which `loses` is true never arrives."""

    def __init__(self, clock, lease_ms):
        self.clock, self.lease_ms = clock, lease_ms
        self.members = {}
        self.shared = LocalCluster(clock, lease_ms)
        self.loses = lambda message: False
        self._held = {}
        self.unshared = {}
        """For each node whose heartbeats are held: its changes, and those who wait for them."""

    @contextmanager
    def holding_heartbeats(self, node):
        """The others learn of no change to its viewers until the end."""
        self.unshared[node.cluster] = []
        yield
        for step in self.unshared.pop(node.cluster):
            step()

    def stall(self, node):
        """Hold back all messages to and from a node, as if it were frozen, until `resume`."""
        self._held[node.cluster.node] = []

    def resume(self, node):
        for receiver, message in self._held.pop(node.cluster.node):
            asyncio.get_running_loop().call_soon(receiver.deliver, message)

    def carry(self, sender, receiver, message):
        for end in (sender, receiver):
            if end.node in self._held:
                self._held[end.node].append((receiver, message))
                return
        asyncio.get_running_loop().call_soon(receiver.deliver, message)

    def add(self, cluster):
        self.members[cluster.node] = cluster
        self._count()

    def remove(self, cluster):
        """The others see the node as dead, and it is told nothing."""
        if self.members.pop(cluster.node, None):
            self._count()
            for other in self.members.values():
                for callback in other.on_nodes_gone:
                    callback(frozenset([cluster.node]))

    def _count(self):
        for each in self.members.values():
            each.nodes = frozenset(self.members)


class MemoryCluster(LocalCluster):
    """Each node keeps its own leases and presence, and a question is put to all of them."""

    shared = True

    def __init__(self, network):
        super().__init__(network.clock, network.lease_ms)
        self._network = network
        self._members = network.members.values()
        self.pool, self.count = network.shared.pool, network.shared.count

    async def start(self):
        self._network.add(self)

    async def close(self):
        self._network.remove(self)

    def connected(self):
        return self.node in self._network.members

    def disconnect(self):
        self._network.remove(self)
        self._leases.clear()
        for callback in self.on_disconnect:
            callback()

    def rejoin(self):
        self._network.add(self)
        for callback in self.on_rejoin:
            callback()

    def send(self, node, message):
        receiver = self._network.members.get(node)
        if receiver and self.connected() and not self._network.loses(message):
            copy = receiver.decoder()(msgspec.msgpack.encode(message))
            self._network.carry(self, receiver, copy)

    def broadcast(self, message):
        for node in self.nodes - {self.node}:
            self.send(node, message)
        self.deliver(message)

    def multicast(self, interests, message):
        """As in Redis, it goes to all while a node of 0.1.0 is there."""
        to_all = any(map(is_of_first_release, self.nodes))
        for other in list(self._members):
            if other is not self and (to_all or any(other._has(*each) for each in interests)):
                self.send(other.node, message)
        self.deliver(message)

    def set_attendance(self, table, attendance):
        self.when_shared(partial(super().set_attendance, table, attendance))

    def when_shared(self, callback):
        if self in self._network.unshared:
            self._network.unshared[self].append(callback)
        else:
            callback()

    def _has(self, kind, name):
        held = {"users": self._online, "watchers": self._attendance, "leases": self._leases}
        return name in held[kind]

    def _holder(self, table):
        return next((each.node for each in self._members if table in each._leases), None)

    async def claim(self, table):
        return self._holder(table) or await super().claim(table)

    async def unowned(self, tables):
        return [table for table in tables if self._holder(table) is None]

    async def online(self, users):
        return [user for user in users if any(user in each._online for each in self._members)]

    async def online_count(self):
        return len({user for each in self._members for user in each._online})

    async def attendance(self, tables):
        return {table: self._attendance_at(table) for table in tables}

    def _attendance_at(self, table):
        parts = [each._attendance.get(table, Attendance()) for each in self._members]
        return Attendance.total(parts)
