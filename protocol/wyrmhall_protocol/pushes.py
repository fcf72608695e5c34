"""Re-exports the pushes from `topics`, so that imports written for 0.1.0 keep working."""

from wyrmhall_protocol.topics import PUSHES
from wyrmhall_protocol.topics.chat import Said
from wyrmhall_protocol.topics.lobby import LobbyFeed
from wyrmhall_protocol.topics.matchmaking import Matched, Requeued
from wyrmhall_protocol.topics.moderation import Notice
from wyrmhall_protocol.topics.play import Patch, Presence, Snapshot
from wyrmhall_protocol.topics.rematches import RematchOffered
from wyrmhall_protocol.topics.tv import Featured

__all__ = [
    "PUSHES",
    "Featured",
    "LobbyFeed",
    "Matched",
    "Notice",
    "Patch",
    "Presence",
    "RematchOffered",
    "Requeued",
    "Said",
    "Snapshot",
]
