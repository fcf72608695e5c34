"""Servers pinned to one core, loads pinned to another, and the CPU and memory that they use."""

import contextlib
import json
import os
import resource
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from tests.support.servers import COMMAND, Server, free_port

NODE = Path(__file__).parent / "node"
SERVER_CORE, LOAD_CORE = min(os.sched_getaffinity(0)), max(os.sched_getaffinity(0))


def pinned(core):
    return ["taskset", "--cpu-list", str(core)]


def pin_tree(pid, core):
    """Pin a process and its children, and return their ids."""
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    os.sched_setaffinity(pid, {core})
    return [pid, *(each for child in children for each in pin_tree(int(child), core))]


def install_packages():
    installed, lock = NODE / "node_modules" / ".package-lock.json", NODE / "package-lock.json"
    if not installed.exists() or installed.stat().st_mtime < lock.stat().st_mtime:
        subprocess.run(["npm", "ci", "--no-audit", "--no-fund"], cwd=NODE, check=True)


def cpu_seconds(pid):
    """User and system time of every thread of a process, from the kernel's clock for it."""
    return time.clock_gettime((~pid << 3) | 2)


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]


def resident_bytes(pid):
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * resource.getpagesize()


@dataclass
class Slice:
    moves: int
    matches: int
    latencies: list
    seconds: float
    cpu: list

    @property
    def microseconds(self):
        return sum(self.cpu) / self.moves * 1e6


class Load:
    """A load process, and the ids of the server processes whose CPU time is charged to it."""

    def __init__(self, pids, nice=0, **plan):
        self.pids = pids
        command = [*pinned(LOAD_CORE), "nice", "-n", str(nice), "node", NODE / "load.js"]
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        self.ask("plan", **{"game": "dragonheart", "seats": 2} | plan)

    def tell(self, command, **fields):
        print(json.dumps({"command": command, **fields}), file=self.process.stdin, flush=True)

    def answer(self):
        if not (line := self.process.stdout.readline()):
            raise RuntimeError("the load failed")
        return json.loads(line)

    def ask(self, command, **fields):
        self.tell(command, **fields)
        return self.answer()

    def run(self, **fields):
        began, before = time.monotonic(), [cpu_seconds(pid) for pid in self.pids]
        done = self.ask("run", **fields)
        cpu = [cpu_seconds(pid) - at for pid, at in zip(self.pids, before, strict=True)]
        return Slice(**done, seconds=time.monotonic() - began, cpu=cpu)

    @property
    def memory(self):
        return resident_bytes(self.pids[0])


class Rig(contextlib.ExitStack):
    """Everything that it starts is killed when it is left."""

    def __enter__(self):
        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
        # Under the checkout rather than /tmp, which may be memory and make fsync free.
        build = Path(__file__).parents[2] / "build"
        build.mkdir(exist_ok=True)
        self._folder = Path(self.enter_context(tempfile.TemporaryDirectory(dir=build)))
        return self

    def _own(self, process):
        self.enter_context(process)
        self.callback(process.kill)
        return process

    def server(self, command=COMMAND, **settings):
        command = [*pinned(SERVER_CORE), *command]
        server = Server(tempfile.mkdtemp(dir=self._folder), command=command, **settings)
        self.callback(lambda: server.kill())
        return server.start()

    def load(self, pids, **plan):
        load = Load(pids, **plan)
        self._own(load.process)
        return load

    def wyrmhall(self, server=None, **plan):
        server = server or self.server()
        return self.load([server.process.pid], side="wyrmhall", urls=[server.url], **plan)

    def colyseus(self, **plan):
        port = free_port()
        command = [*pinned(SERVER_CORE), "node", NODE / "colyseus-server.js", str(port)]
        env = os.environ | {"NODE_ENV": "production"}
        process = self._own(subprocess.Popen(command, stdout=subprocess.PIPE, env=env))
        while (line := process.stdout.readline()) != b"ready\n":
            if not line:
                raise RuntimeError("Colyseus did not start")
        return self.load([process.pid], side="colyseus", urls=[f"http://127.0.0.1:{port}"], **plan)
