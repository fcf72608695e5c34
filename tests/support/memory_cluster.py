"""Several nodes in one process. tests/cluster holds this to the same contract as Redis."""

import asyncio

import msgspec

from wyrmhall.cluster.headcount import count_people, sample_of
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

    def _holder(self, table):
        return next((each.node for each in self._members if table in each._leases), None)

    async def claim(self, table):
        return self._holder(table) or await super().claim(table)

    async def unowned(self, tables):
        return [table for table in tables if self._holder(table) is None]

    async def online(self, users):
        return [user for user in users if any(user in each._online for each in self._members)]

    async def online_count(self):
        return count_people(
            [(len(each._online), sample_of(each._online)) for each in self._members]
        )

    async def attendance(self, tables):
        return {table: self._attendance_at(table) for table in tables}

    def _attendance_at(self, table):
        parts = [each._attendance.get(table, Attendance()) for each in self._members]
        return Attendance.total(parts)
