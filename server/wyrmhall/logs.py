"""Log output, as plain lines or as JSON."""

import json
import logging
from datetime import UTC, datetime


class _Formatter(logging.Formatter):
    def __init__(self, process: int | None = None) -> None:
        """`process` is the node's number among those that share a port and a log."""
        super().__init__()
        self._process = process


class PlainFormatter(_Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:
        # Escaped, so that nothing a user wrote can forge a line or drive a terminal.
        text = "".join(c if c.isprintable() else repr(c)[1:-1] for c in record.message)
        source = f" (process {self._process})" if self._process else ""
        return f"{self.formatTime(record)} {record.levelname} {text}{source}"


class JsonFormatter(_Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, str | int] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
        }
        if self._process:
            line["process"] = self._process
        if record.exc_info:
            line["exception"] = self.formatException(record.exc_info)
        return json.dumps(line)


def configure(as_json: bool, process: int | None = None) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter(process) if as_json else PlainFormatter(process))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("wyrmhall").setLevel(logging.INFO)
    # Its warnings are about strangers' malformed requests, which would let anyone fill the log.
    logging.getLogger("uvicorn.error").setLevel(logging.ERROR)
