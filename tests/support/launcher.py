"""Runs `python -m wyrmhall` in a new process without importing everything again.

Imports are most of the time that a server or a command needs to start, and the tests start
hundreds. A launcher is a process that imports once and then forks for each of them. A fork has its
own arguments, variables, folder and output, and it takes signals and exits as any process does.
Its password hashes are cheap ones.
"""

import atexit
import contextlib
import gc
import importlib
import io
import itertools
import json
import os
import runpy
import signal
import subprocess
import sys
import threading
import time
from importlib.metadata import entry_points

# The server imports these only when it needs them, so `--help` does not load them.
_LATE_IMPORTS = (
    "alembic.command",
    "alembic.config",
    "psycopg",
    "redis.asyncio",
    "sqlalchemy.dialects.postgresql",
    "sqlalchemy.dialects.sqlite",
    "uvloop",
    "wyrmhall.app",
    "zxcvbn.matching",
)


class _Launcher:
    def __init__(self):
        self._lock = threading.Lock()
        self._process = None

    def ask(self, **request):
        with self._lock:
            if self._process is None:
                # -P keeps this folder, whose modules have everyday names, off the import path.
                self._process = subprocess.Popen(
                    [sys.executable, "-P", __file__], stdin=subprocess.PIPE, stdout=subprocess.PIPE
                )
                atexit.register(self._process.communicate)
            self._process.stdin.write(json.dumps(request).encode() + b"\n")
            self._process.stdin.flush()
            if not (answer := self._process.stdout.readline()):
                raise RuntimeError("the launcher exited; does `wyrmhall --help` work?")
            return json.loads(answer)


# A fork inherits its launcher's hash seed. Two launchers take turns, so that the nodes of a
# cluster, and a server before and after a restart, iterate their sets in different orders.
_launchers = itertools.cycle([_Launcher(), _Launcher()])


def can_fork(env):
    """Whether a fork can honour `env`. Python reads its own variables only as it starts."""
    names = {name for name in {*env, *os.environ} if name.startswith("PYTHON")} - {"PYTHONPATH"}
    return all(env.get(name) == os.environ.get(name) for name in names)


class Fork:
    """A running `wyrmhall` command, with the methods of `subprocess.Popen` that tests use.

    The three streams are paths, and output is appended.
    """

    def __init__(self, arguments, *, env, stdout, stderr, stdin=os.devnull, cwd=None):
        self.args = [*map(str, arguments)]
        self.returncode = None
        self._lock = threading.RLock()
        self._launcher = next(_launchers)
        streams = [*map(str, (stdin, stdout, stderr))]
        cwd = str(cwd or os.getcwd())
        self.pid = self._launcher.ask(arguments=self.args, env=env, streams=streams, cwd=cwd)

    def poll(self):
        with self._lock:
            if self.returncode is None:
                self.returncode = self._launcher.ask(poll=self.pid)
            return self.returncode

    def wait(self, timeout=None):
        began = time.monotonic()
        while self.poll() is None:
            if timeout is not None and time.monotonic() - began > timeout:
                raise subprocess.TimeoutExpired(self.args, timeout)
            time.sleep(0.01)
        return self.returncode

    def send_signal(self, number):
        # The launcher reaps a process only when it is polled, so the id cannot have been reused.
        with self._lock:
            if self.poll() is None:
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _run_wyrmhall(arguments):
    sys.argv[1:] = arguments
    runpy.run_module("wyrmhall", run_name="__main__", alter_sys=True)


def _import_everything():
    with contextlib.redirect_stdout(io.StringIO()), contextlib.suppress(SystemExit):
        _run_wyrmhall(["--help"])
    for name in _LATE_IMPORTS:
        importlib.import_module(name)
    for game in entry_points(group="wyrmhall.games"):
        game.load()
    runpy.run_path(os.path.join(os.path.dirname(__file__), "hashes.py"))["hash_cheaply"]()
    # Otherwise a fork's first collection would write to, and so copy, every page.
    gc.freeze()


def _serve_requests():
    """Returns its request in each fork, and None in the launcher once the tests have ended."""
    running = set()
    with open(0, "rb", closefd=False) as requests:
        for request in map(json.loads, requests):
            if "poll" in request:
                ended, status = os.waitpid(request["poll"], os.WNOHANG)
                running.discard(ended)
                answer = os.waitstatus_to_exitcode(status) if ended else None
            elif answer := os.fork():
                running.add(answer)
            else:
                return request
            os.write(1, json.dumps(answer).encode() + b"\n")
    for pid in running:
        os.kill(pid, signal.SIGKILL)
    return None


def _become(arguments, env, streams, cwd):
    for number, path in enumerate(streams):
        opened = os.open(path, os.O_WRONLY | os.O_APPEND if number else os.O_RDONLY)
        os.dup2(opened, number)
        os.close(opened)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    sys.path[:0] = [cwd, *filter(None, env.get("PYTHONPATH", "").split(os.pathsep))]
    _run_wyrmhall(arguments)


if __name__ == "__main__":
    # After Ctrl-C, the tests still need the launcher to stop their servers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.disable()
    _import_everything()
    gc.enable()
    if request := _serve_requests():
        _become(**request)
