"""The Python SDK. Start with `connect`."""

from wyrmhall_client import errors
from wyrmhall_client.accounts import Account, login, redeem
from wyrmhall_client.address import Address
from wyrmhall_client.api import Api
from wyrmhall_client.chat import ChatLog
from wyrmhall_client.client import Client, connect
from wyrmhall_client.errors import LinkError, Refused, WyrmhallError
from wyrmhall_client.fairness import FairDeal
from wyrmhall_client.feeds import Feed
from wyrmhall_client.table import Bot, Event, Move, Table, Turn, Update
from wyrmhall_client.tickets import Ticket

__all__ = [
    "Account",
    "Address",
    "Api",
    "Bot",
    "ChatLog",
    "Client",
    "Event",
    "FairDeal",
    "Feed",
    "LinkError",
    "Move",
    "Refused",
    "Table",
    "Ticket",
    "Turn",
    "Update",
    "WyrmhallError",
    "connect",
    "errors",
    "login",
    "redeem",
]
