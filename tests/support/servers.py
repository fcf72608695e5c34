"""Real `wyrmhall` processes: commands, and servers on free loopback ports."""

import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

from tests.support.launcher import Fork, can_fork
from tests.support.logs import watcher

COMMAND = [sys.executable, "-m", "wyrmhall"]


def free_port():
    """A port below the ephemeral range, so that no client takes it while a server restarts."""
    for _ in range(1000):
        port = 10_000 + int.from_bytes(os.urandom(2)) % 20_000
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                continue
        return port
    raise RuntimeError("found no free port")


def wait_until(condition, what, timeout=60):
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting for {what}")
        time.sleep(0.02)
    return value


def _without_settings():
    return {key: value for key, value in os.environ.items() if "WYRMHALL_" not in key}


def wyrmhall(*arguments, env=None, cwd=None, input=""):
    """Run a command to its end, and return a `CompletedProcess`. `env` adds variables."""
    with tempfile.TemporaryDirectory() as folder:
        streams = {name: Path(folder, name) for name in ("stdin", "stdout", "stderr")}
        for name, path in streams.items():
            path.write_text(input if name == "stdin" else "")
        process = Fork(arguments, env=_without_settings() | (env or {}), cwd=cwd, **streams)
        try:
            status = process.wait()
        finally:
            process.kill()
        output = streams["stdout"].read_text(), streams["stderr"].read_text()
    return subprocess.CompletedProcess(arguments, status, *output)


class Server:
    """`wyrmhall serve`. Keyword settings become `WYRMHALL_*` variables.

    An error in its log fails the running test; see `tests.support.logs`. It is forked from
    a launcher, unless it has a `command` or one of Python's own variables.
    """

    def __init__(self, folder, *flags, limits=False, env=None, command=None, **settings):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.data = self.folder / "data"
        self.log_file = self.folder / "server.log"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.ws_url = f"ws://127.0.0.1:{self.port}/ws"
        self.command = command
        self.arguments = ["serve", "--port", str(self.port), "--data", str(self.data)]
        self.arguments += [*flags] if limits else [*flags, "--no-rate-limits"]
        self.env = _without_settings()
        self.env |= {f"WYRMHALL_{key.upper()}": str(value) for key, value in settings.items()}
        self.env |= env or {}
        self.process = None

    @property
    def log(self):
        return self.log_file.read_text()

    def launch(self):
        with self.log_file.open("a") as log:
            if self.command is None and can_fork(self.env):
                self.process = Fork(self.arguments, stdout=log.name, stderr=log.name, env=self.env)
            else:
                command = [*(self.command or COMMAND), *self.arguments]
                self.process = subprocess.Popen(
                    command, stdout=log, stderr=log, stdin=subprocess.DEVNULL, env=self.env
                )
        watcher.follow(self.log_file, self.process)
        return self

    def start(self):
        return self.launch().wait_ready()

    def wait_ready(self):
        wait_until(self.ready, "the server to be ready")
        return self

    def ready(self):
        if self.process.poll() is not None:
            raise RuntimeError(f"the server exited:\n{self.log}")
        try:
            with urllib.request.urlopen(f"{self.url}/readyz", timeout=10):
                return True
        except urllib.error.HTTPError as error:
            error.close()
        except OSError:
            pass
        return False

    def stop(self):
        """SIGTERM, as a deploy sends it. Returns the exit status."""
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGCONT)
            self.process.terminate()
        try:
            return self.process.wait(30)
        finally:
            self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()
        watcher.read(self.log_file)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
