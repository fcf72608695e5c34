"""A pytest plug-in that fails a test when a server logs an error that the test did not expect.

It reads the log of every `Server`, whoever started it and however it ended, and it listens to the
server's loggers in this process. A test that provokes an error names it:

    @pytest.mark.expect_errors("the database is unavailable: disk I/O error")

Each argument is a regular expression that must match at the start of an error's summary. A summary
is the logged message, followed by " | " and the exception if there is one. The marker permits an
error and does not require it.
"""

import json
import logging
import re
from dataclasses import dataclass

import pytest

_RECORD = re.compile(r"\d{4}-\d\d-\d\d [\d:,]+ (?P<level>[A-Z]+) (?P<message>.*)")
_TRACEBACK = re.compile(
    r"(?:  \+ Exception Group )?Traceback \(most recent call last\):|[\w.]+\._RemoteTraceback:"
)
_CHAINED = (
    "During handling of the above exception",
    "The above exception was the direct cause",
    '"""',  # What a worker process raised is quoted.
)
_CRASH = ("Fatal Python error", "Exception ignored")
_ERROR_LEVELS = ("ERROR", "CRITICAL")


@dataclass(frozen=True)
class LoggedError:
    summary: str
    text: str


def errors_in(log):
    """The errors in a plain or JSON log: error records, tracebacks and Python's own crashes."""
    return [error for lines in _entries(log) if (error := _error_of(lines))]


def _entries(log):
    """Group the lines, so that a traceback stays with the record that it belongs to."""
    entries = []
    for line in filter(None, log.split("\n")):
        if entries and _continues(entries[-1], line):
            entries[-1].append(line)
        else:
            entries.append([line])
    return entries


def _continues(entry, line):
    if _RECORD.match(line) or line.startswith(('{"', *_CRASH)):
        return False
    if _TRACEBACK.match(line):
        has_none = not any(map(_TRACEBACK.match, entry))
        return entry[-1].startswith(_CHAINED) or (has_none and bool(_RECORD.match(entry[0])))
    return any(map(_TRACEBACK.match, entry))


def _error_of(lines):
    text = "\n".join(lines)
    if record := _RECORD.match(lines[0]):
        return _error(record["level"], record["message"], "\n".join(lines[1:]))
    if _TRACEBACK.match(lines[0]):
        return LoggedError(_exception_of(text), text)
    if text.startswith(_CRASH):
        return LoggedError(text, text)
    if text.startswith('{"'):
        try:
            record = json.loads(text)
        except ValueError:
            # The server was killed while it wrote this line.
            return LoggedError(text, text) if re.search('"level": "(error|crit)', text) else None
        return _error(record["level"].upper(), record["message"], record.get("exception"))
    return None


def _error(level, message, traceback):
    if traceback:
        summary = f"{message} | {_exception_of(traceback)}"
        return LoggedError(summary, f"{level} {message}\n{traceback}")
    return LoggedError(message, f"{level} {message}") if level in _ERROR_LEVELS else None


def _exception_of(traceback):
    """The line that names the last exception, such as `KeyError: 'seat'`."""
    last = _TRACEBACK.split(traceback)[-1].splitlines()
    return next((line for line in last if line[:1].strip()), "an exception")


class _Watcher(logging.Handler):
    """Gathers errors from log files, and from the loggers to which it is added."""

    def __init__(self):
        super().__init__(logging.WARNING)
        self._read_up_to = {}
        self._processes = {}
        self._errors = []

    def follow(self, path, process):
        self._read_up_to.setdefault(path, 0)
        self._processes[path] = process

    def emit(self, record):
        traceback = record.exc_info and logging.Formatter().formatException(record.exc_info)
        if error := _error(record.levelname, record.getMessage(), traceback):
            self._errors.append((f"the logger {record.name}", error))

    def read(self, path):
        """Gather the errors that a file has gained. Call it before the file is deleted."""
        if path not in self._processes:
            return
        running = self._processes[path].poll() is None
        with path.open("rb") as file:
            file.seek(self._read_up_to[path])
            new = file.read()
        if running:
            new = new[: new.rfind(b"\n") + 1]
        else:
            del self._processes[path]
        self._read_up_to[path] += len(new)
        self._errors += [(path, error) for error in errors_in(new.decode(errors="replace"))]

    def take(self):
        """Each error since the last call, with where it was logged."""
        for path in list(self._processes):
            self.read(path)
        errors, self._errors = self._errors, []
        return errors


watcher = _Watcher()


def pytest_configure():
    for name in ("wyrmhall", "uvicorn"):
        logging.getLogger(name).addHandler(watcher)


def _expected_by(item):
    return [pattern for mark in item.iter_markers("expect_errors") for pattern in mark.args]


def pytest_runtest_setup(item):
    for pattern in _expected_by(item):
        if re.match(pattern, "?"):
            pytest.fail(f"expect_errors({pattern!r}) would hide every error", pytrace=False)


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if call.when == "setup":
        return report
    expected = _expected_by(item)
    unexpected = [
        f"In {source}:\n{error.text}"
        for source, error in watcher.take()
        if not any(re.match(pattern, error.summary) for pattern in expected)
    ]
    if unexpected:
        heading = "A server logged errors that this test does not name in `expect_errors`"
        text = "\n\n".join(unexpected[:20])
        if report.failed:
            report.sections.append((heading, text))
        else:
            report.outcome, report.longrepr = "failed", f"{heading}.\n\n{text}"
    return report
