"""What a database's failure means, and what the operator and the client are told of it."""

import logging
from enum import Enum, auto
from typing import Literal

from sqlalchemy.exc import StatementError

from wyrmhall import trouble
from wyrmhall_protocol.errors import Refusal

Access = Literal["reads", "writes"]

log = logging.getLogger(__name__)


class Failure(Enum):
    OUTAGE = auto()
    """The database is unreachable, too slow, full or read-only."""
    DAMAGE = auto()
    """What it has stored is corrupt."""
    CONFLICT = auto()
    """One job lost to another, as in a deadlock. It may be tried again."""
    BUG = auto()
    """One job broke a constraint, or gave a bad statement or value."""


class Condition:
    """Logs one error when the database falls ill, and one line when it recovers."""

    def __init__(self) -> None:
        self.outages: set[Access] = set()
        self.damaged: str | None = None
        """The first corruption that was seen. It is never cleared."""

    def failed(self, access: Access, cause: str) -> None:
        if not self.outages and self.damaged is None:
            log.error("the database is unavailable: %s", cause)
        self.outages.add(access)

    def recovered(self, access: Access) -> None:
        if self.outages == {access} and self.damaged is None:
            log.info("the database is back")
        self.outages.discard(access)

    def found_damage(self, cause: str) -> None:
        if self.damaged is None:
            log.error("the store is damaged: %s; restore a backup (see docs/databases.md)", cause)
            self.damaged = cause

    def refusal(self, failure: Failure, error: Exception, *, all_writes: bool) -> Refusal:
        """`all_writes` means that a write failed, and that none succeeded while it ran."""
        cause = cause_of(error)
        if failure is Failure.BUG:
            # Without its traceback, in which PostgreSQL would quote the row and its secrets.
            statement = error.statement if isinstance(error, StatementError) else None
            trouble.log.error("a database job failed: %s, in %.200r", cause, statement or "?")
            return trouble.unavailable("internal", "the server failed on this request", cause)
        if failure is Failure.CONFLICT:
            return trouble.unavailable("busy", "another change came first; try again", cause)
        if failure is Failure.DAMAGE:
            self.found_damage(cause)
        elif all_writes:
            # One slow read is no outage. The readiness probe decides whether reads work.
            self.failed("writes", cause)
        return trouble.unavailable("database", "the database is unavailable; try again", cause)


def original(error: BaseException) -> BaseException:
    """The driver's error, if SQLAlchemy has wrapped one."""
    return (error.orig if isinstance(error, StatementError) else None) or error


def cause_of(error: BaseException) -> str:
    """Only the first line, since later ones may hold a row's values."""
    return str(original(error)).partition("\n")[0] or "it did not answer in time"
