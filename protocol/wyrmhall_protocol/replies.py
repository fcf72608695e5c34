"""Re-exports the replies from `topics`, so that imports written for 0.1.0 keep working."""

from wyrmhall_protocol.messages import Done, Error
from wyrmhall_protocol.topics.accounts import Account, Bots, Code, Credentials, Welcome
from wyrmhall_protocol.topics.connection import Time
from wyrmhall_protocol.topics.lobby import OnlineReply as Online
from wyrmhall_protocol.topics.matchmaking import Unqueued
from wyrmhall_protocol.topics.play import Seated, SeatNumber, Stored, Suggestion

__all__ = [
    "Account",
    "Bots",
    "Code",
    "Credentials",
    "Done",
    "Error",
    "Online",
    "SeatNumber",
    "Seated",
    "Stored",
    "Suggestion",
    "Time",
    "Unqueued",
    "Welcome",
]
