"""Redis with a replica, and a sentinel that watches them, on free loopback ports."""

import subprocess

import redis

from tests.support.servers import free_port, wait_until
from tests.support.services import program

SERVICE = "hall"


class Configured:
    """A Redis server or sentinel with these lines in its configuration."""

    def __init__(self, folder, *lines, password=None, sentinel=False):
        self.port = free_port()
        self.client = redis.Redis("127.0.0.1", self.port, password=password, retry=None)
        lines = [f"port {self.port}", "bind 127.0.0.1", f"dir {folder}", *lines]
        lines += [f"requirepass {password}"] if password else []
        path = folder / f"{self.port}.conf"
        path.write_text("\n".join(lines))
        command = [program("redis-server", "redis-server"), path, *["--sentinel"] * sentinel]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)

    def __enter__(self):
        try:
            wait_until(self._answers, "Redis")
        except BaseException:
            self.stop()
            raise
        return self

    def _answers(self):
        try:
            return self.client.ping()
        except redis.ConnectionError:
            return False

    def stop(self):
        self.client.close()
        self.process.kill()
        self.process.wait()

    def __exit__(self, *_):
        self.stop()


def start_pair(stack, folder, password=None):
    """A primary and a replica that has copied it. `stack` is an ExitStack, which stops them."""
    lines = ['save ""', "repl-diskless-sync-delay 0"]
    lines += [f"masterauth {password}"] if password else []
    primary = stack.enter_context(Configured(folder, *lines, password=password))
    lines.append(f"replicaof 127.0.0.1 {primary.port}")
    replica = stack.enter_context(Configured(folder, *lines, password=password))
    wait_until(lambda: replica.client.info()["master_link_status"] == "up", "the replica")
    return primary, replica


def start_sentinel(stack, folder, primary, password=None, own_password=None):
    """One sentinel, which is its own quorum. It is ready to fail over when this returns."""
    lines = [f"sentinel monitor {SERVICE} 127.0.0.1 {primary.port} 1"]
    lines += [f"sentinel auth-pass {SERVICE} {password}"] if password else []
    # By default a failover that finds the replica busy is not tried again for six minutes.
    lines += [f"sentinel failover-timeout {SERVICE} 5000"]
    sentinel = Configured(folder, *lines, password=own_password, sentinel=True)
    stack.enter_context(sentinel)

    def knows_the_replica():
        replicas = sentinel.client.sentinel_slaves(SERVICE)
        return any(each["master-link-status"] == "ok" for each in replicas)

    wait_until(knows_the_replica, "the sentinel to find the replica")
    return sentinel
