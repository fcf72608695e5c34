"""Makes every `unavailable` refusal, so that each has a cause in the log and in a metric."""

import logging
from typing import Literal, get_args

from prometheus_client import Counter

from wyrmhall_protocol.errors import Refusal

Cause = Literal[
    "database",
    "redis",
    "other_node",
    "stopping",
    "full",
    "busy",
    "reloading",
    "rules",
    "worker",
    "disconnected",
    "internal",
]

_REPEAT_SECONDS = 10
_UNAVAILABLE = Counter("wyrmhall_unavailable", "Failures that mean `unavailable`", ["cause"])
for _cause in get_args(Cause):
    _UNAVAILABLE.labels(_cause)


class Repeats(logging.Filter):
    """Lets through one line of a kind every ten seconds, with a count of those it held back.

    A line's kind is its `kind` attribute, or else its format string.
    """

    def __init__(self) -> None:
        super().__init__()
        self._last: dict[str, tuple[float, int]] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        kind = getattr(record, "kind", record.msg)
        logged_at, held = self._last.get(kind, (0.0, 0))
        if 0 <= record.created - logged_at < _REPEAT_SECONDS:
            self._last[kind] = (logged_at, held + 1)
            return False
        self._last[kind] = (record.created, 0)
        if held:
            record.msg += f" ({held} more since the last such line)"
        return True


log = logging.getLogger(__name__)
"""For what may happen thousands of times a second."""
log.addFilter(Repeats())


def unavailable(cause: Cause, message: str, detail: str = "") -> Refusal:
    """The client is told `message`. The log gets `detail`, if there is more to say."""
    _UNAVAILABLE.labels(cause).inc()
    # A client that has left hears no refusal, and anyone could fill the log by leaving.
    level = logging.DEBUG if cause == "disconnected" else logging.WARNING
    log.log(level, "unavailable (%s): %s", cause, detail or message, extra={"kind": cause})
    return Refusal("unavailable", message)
