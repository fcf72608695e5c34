"""The base of all messages between nodes, and what the cluster itself says and holds."""

from msgspec import Struct


class Message(Struct, tag_field="type", tag=True, omit_defaults=True):
    """Its tag is its class's name. A renamed class must keep the old tag, because nodes of two
    releases run side by side during an upgrade.
    """


class NodeLeft(Message, tag="Left"):
    """A node has stopped, and given up its leases."""

    node: str


class Attendance(Struct, frozen=True, array_like=True, gc=False):
    """Who watches a table: the connected seats, and the number of spectators."""

    seats: tuple[int, ...] = ()
    spectators: int = 0
