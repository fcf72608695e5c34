"""Log output, as plain lines or as JSON."""

import json
import logging
from datetime import UTC, datetime


class PlainFormatter(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:
        # Escaped, so that nothing a user wrote can forge a line or drive a terminal.
        text = "".join(c if c.isprintable() else repr(c)[1:-1] for c in record.message)
        return f"{self.formatTime(record)} {record.levelname} {text}"


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
        }
        if record.exc_info:
            line["exception"] = self.formatException(record.exc_info)
        return json.dumps(line)


def configure(as_json: bool) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter() if as_json else PlainFormatter())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("wyrmhall").setLevel(logging.INFO)
    # Its warnings are about strangers' malformed requests, which would let anyone fill the log.
    logging.getLogger("uvicorn.error").setLevel(logging.ERROR)
