"""Keeping another user away."""

from typing import TypedDict

from wyrmhall_protocol.documents import User
from wyrmhall_protocol.fields import Id
from wyrmhall_protocol.messages import Request


class Blocks(TypedDict):
    """The users whom you have blocked, by name."""

    users: list[User]


class Block(Request, tag="block"):
    """Keep a user, given by id or registered name, away from you; or with `false` stop that."""

    user: Id
    blocked: bool = True
    resend = "safe"


class ListBlocks(Request, tag="list_blocks"):
    """Ask whom you have blocked."""

    reply = Blocks
    resend = "safe"
