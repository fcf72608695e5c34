"""The suite's own check that servers log no unexpected errors."""

import json
import os
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.support.logs import errors_in

ROOT = Path(__file__).parents[2]
AT = "2026-01-02 03:04:05,678"
TRACEBACK = 'Traceback (most recent call last):\n  File "a.py", line 1, in f\n    f()\n'
CAUSED = "\nThe above exception was the direct cause of the following exception:\n\n"


def json_line(level, message, **more):
    return json.dumps({"time": "t", "level": level, "logger": "a", "message": message, **more})


LOGS = {
    "quiet": (f"Wyrmhall is ready\n{AT} INFO hello\n{AT} WARNING slow\n", []),
    "quoted": (f"{AT} INFO admin: announce {AT} ERROR Traceback (most recent call last):", []),
    "quoted in JSON": (json_line("info", f'"level": "error"\n{TRACEBACK}'), []),
    "levels": (f"{AT} ERROR one\n{AT} INFO two\n{AT} CRITICAL three\n", ["one", "three"]),
    "JSON levels": (f"{json_line('error', 'one')}\n{json_line('critical', 'two')}", ["one", "two"]),
    "exception": (f"{AT} ERROR one\n{TRACEBACK}KeyError: 1\nmore\n", ["one | KeyError: 1"]),
    "JSON exception": (json_line("info", "one", exception=f"{TRACEBACK}E: 1"), ["one | E: 1"]),
    "warning with traceback": (f"{AT} WARNING one\n{TRACEBACK}E: 1\n", ["one | E: 1"]),
    "chained": (f"{AT} ERROR one\n{TRACEBACK}E: 1\n{CAUSED}{TRACEBACK}F: 2\n", ["one | F: 2"]),
    "crash": (f"Wyrmhall is ready\n{TRACEBACK}E: 1\n", ["E: 1"]),
    "crash after an error": (
        f"{AT} ERROR one\n{TRACEBACK}E: 1\n{TRACEBACK}F: 2\n",
        ["one | E: 1", "F: 2"],
    ),
    "crash in a JSON log": (f"{json_line('info', 'one')}\n{TRACEBACK}E: 1\n", ["E: 1"]),
    "group": (
        "  + Exception Group Traceback (most recent call last):\n  | ExceptionGroup: a\n",
        ["an exception"],
    ),
    "fatal": ("Fatal Python error: Aborted\n", ["Fatal Python error: Aborted"]),
    "cut short": ('{"level": "error", "mess', ['{"level": "error", "mess']),
}


@pytest.mark.parametrize(("log", "summaries"), LOGS.values(), ids=LOGS)
def test_each_error_in_a_log_is_found_once(log, summaries):
    assert [error.summary for error in errors_in(log)] == summaries


# A real server that logs an error on SIGUSR1, and another as it exits.
NOISY = """
import atexit, logging, signal
from wyrmhall.cli import main
log = logging.getLogger("wyrmhall.noisy")
signal.signal(signal.SIGUSR1, lambda *_: log.error("provoked", exc_info=KeyError("seat")))
atexit.register(log.error, "last words")
main()
"""
SUITE = f"""
import logging, shutil, signal, sys
import pytest
from tests.support.servers import Server, wait_until

COMMAND = [sys.executable, "-c", {NOISY!r}]

def provoke(server):
    before = server.log.count("provoked")
    server.process.send_signal(signal.SIGUSR1)
    wait_until(lambda: server.log.count("provoked") > before, "the error")

@pytest.fixture(scope="session")
def shared(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("shared"), command=COMMAND) as server:
        yield server

def test_before(shared): pass

def test_provokes(shared): provoke(shared)

def test_after(shared): pass

@pytest.mark.expect_errors("provoked")
def test_expects(shared): provoke(shared)

@pytest.mark.expect_errors("seat", "last words")
def test_expects_another(shared): provoke(shared)

@pytest.mark.expect_errors(".*")
def test_expects_anything(): pass

def test_fails_anyway(shared):
    provoke(shared)
    raise ValueError("its own failure")

def test_restarted_and_deleted(tmp_path):
    server = Server(tmp_path, command=COMMAND, json_logs=True).start()
    provoke(server)
    server.kill()
    server.launch().kill()
    shutil.rmtree(tmp_path)

def test_in_process(): logging.getLogger("wyrmhall.tables").error("from this process")

def test_last(shared): pass
"""


def test_an_unexpected_error_fails_the_test_during_which_it_was_logged(tmp_path):
    (tmp_path / "test_inner.py").write_text(SUITE)
    flags = ["-p", "tests.support.logs", "--basetemp", "temp", "--junitxml", "report.xml"]
    env = os.environ | {"PYTHONPATH": str(ROOT), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    command = [sys.executable, "-m", "pytest", *flags]
    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)

    cases = list(ElementTree.parse(tmp_path / "report.xml").iter("testcase"))
    failures = {case.get("name"): problem.text for case in cases for problem in case}
    causes = {
        "test_provokes": "ERROR provoked",
        "test_expects_another": "ERROR provoked",
        "test_expects_anything": "would hide every error",
        "test_fails_anyway": "its own failure",
        "test_restarted_and_deleted": "KeyError: 'seat'",
        "test_in_process": "from this process",
        "test_last": "ERROR last words",
    }
    assert (len(cases), failures.keys()) == (10, causes.keys()), done.stdout
    assert [name for name, cause in causes.items() if cause not in failures[name]] == []
    assert done.returncode == pytest.ExitCode.TESTS_FAILED
