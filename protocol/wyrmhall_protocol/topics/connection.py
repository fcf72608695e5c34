"""Checking that the socket works."""

from typing import TypedDict

from wyrmhall_protocol.messages import Request


class Time(TypedDict):
    """The server's time, in epoch milliseconds."""

    time: int


class Ping(Request, tag="ping"):
    """Check the link and read the server's time."""

    reply = Time
    resend = "safe"
