"""Checking that the socket works, and that the client is current."""

from typing import NotRequired, TypedDict

from wyrmhall_protocol.messages import Request


class Time(TypedDict):
    """The server's time, in epoch milliseconds, and the last `seq` of each watched table."""

    time: int
    seqs: NotRequired[dict[str, int]]


class Ping(Request, tag="ping"):
    """Check the link, and read the server's time and how far the watched tables have come."""

    reply = Time
    resend = "safe"
