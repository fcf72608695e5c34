"""The base of all messages between nodes, and what the cluster itself says and holds."""

from collections.abc import Sequence

from msgspec import Struct

from wyrmhall.cluster.headcount import count_people


class Message(Struct, tag_field="type", tag=True, omit_defaults=True):
    """Its tag is its class's name. A renamed class must keep the old tag, because nodes of two
    releases run side by side during an upgrade.
    """


class NodeLeft(Message, tag="Left"):
    """A node has stopped, and given up its leases."""

    node: str


class Attendance(Struct, frozen=True, array_like=True, gc=False):
    """Who watches a table: the connected seats, and the number of spectators.

    Nodes of 0.1.0 read and write only those two fields, which must therefore come first.
    """

    seats: tuple[int, ...] = ()
    spectators: int = 0
    users: int = 0
    """How many of one node's spectators are users. The rest are streams, which are anonymous."""
    sample: tuple[str, ...] = ()
    """Of those users, so that one who also watches on another node is counted once."""

    @classmethod
    def total(cls, nodes: Sequence["Attendance"]) -> "Attendance":
        seats = {seat for node in nodes for seat in node.seats}
        anonymous = sum(node.spectators - node.users for node in nodes)
        people = count_people([(node.users, node.sample) for node in nodes])
        return cls(tuple(sorted(seats)), anonymous + people)
