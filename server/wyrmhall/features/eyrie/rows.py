"""Reads and writes masters, and the receipts that make a deed safe to resend."""

from typing import NamedTuple

import msgspec
from sqlalchemy import Connection, delete, insert, select, update

from wyrmhall.features.eyrie.care import accrue
from wyrmhall.features.eyrie.master import Master
from wyrmhall.features.eyrie.mastery import mastery_of
from wyrmhall.features.eyrie.schema import masters, receipts
from wyrmhall.ids import hashed
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.fields import DAY_MS
from wyrmhall_protocol.messages import Request
from wyrmhall_protocol.topics.eyrie import DeedOutcome

KEY_MS = DAY_MS

decode_master = msgspec.json.Decoder(Master).decode


class StoredMaster(NamedTuple):
    master: Master
    version: int
    """It is 0 for a newcomer, who has no row."""


def load(connection: Connection, user: str, now: int) -> StoredMaster:
    """Their care is brought up to date."""
    row = connection.execute(select(masters).where(masters.c.user_id == user)).first()
    master = decode_master(row.document) if row else Master(began_at=now)
    accrue(master, now)
    return StoredMaster(master, row.version if row else 0)


def save(connection: Connection, user: str, master: Master, version: int) -> None:
    """The caller has locked the user."""
    values = {
        "version": version,
        "mastery": mastery_of(master)["points"],
        "document": msgspec.json.encode(master),
    }
    change = update(masters).where(masters.c.user_id == user).values(values)
    if not connection.execute(change).rowcount:
        connection.execute(insert(masters).values(user_id=user, **values))


class Receipt:
    """The record of one request that has a key."""

    def __init__(self, user: str, key: str, request: Request) -> None:
        self._row = {"user_id": user, "key": hashed(key)}
        # A resend has a new `id`.
        asked = msgspec.json.encode(msgspec.structs.replace(request, id=0))
        self._request = hashed(asked.decode())

    def earlier_outcome(self, connection: Connection, now: int) -> DeedOutcome | None:
        expired = delete(receipts).where(receipts.c.done_at < now - KEY_MS)
        connection.execute(expired.filter_by(user_id=self._row["user_id"]))
        row = connection.execute(select(receipts).filter_by(**self._row)).first()
        if row is None:
            return None
        if row.request != self._request:
            raise Refusal("bad_request", "that key has been used for a different request")
        return msgspec.json.decode(row.outcome, type=DeedOutcome)

    def store(self, connection: Connection, outcome: DeedOutcome, now: int) -> None:
        values = {"request": self._request, "outcome": msgspec.json.encode(outcome), "done_at": now}
        connection.execute(insert(receipts).values(self._row | values))
