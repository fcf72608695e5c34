"""Lets a job leave work for the event loop, to be done only if its transaction commits."""

from collections.abc import Callable
from typing import Generic, TypeVar

from sqlalchemy import Connection

from wyrmhall.store.database import Job

T = TypeVar("T")

_CALLBACKS = "after_commit"


def after_commit(connection: Connection, callback: Callable[[], object]) -> None:
    """Call it in a job of `Store.write`. A crash or a timeout may lose the callback."""
    connection.info[_CALLBACKS].append(callback)


class Transaction(Generic[T]):
    """A job, with the callbacks that its last run left."""

    def __init__(self, job: Job[T]) -> None:
        self._job = job
        self.callbacks: list[Callable[[], object]] = []

    def __call__(self, connection: Connection) -> T:
        connection.info[_CALLBACKS] = self.callbacks = []
        return self._job(connection)
