"""A real Redis primary and its replica, with or without a Sentinel. Every method blocks."""

import subprocess

import redis

from tests.support.servers import free_port, wait_until
from tests.support.services import program

SERVICE = "hall"


class _Process:
    def __init__(self, folder):
        self.port = free_port()
        self._folder = folder
        self._process = None

    def start(self, *lines, flags=()):
        self._folder.mkdir(parents=True, exist_ok=True)
        # A replica saves what it is first sent, and must not come back with that.
        (self._folder / "dump.rdb").unlink(missing_ok=True)
        config = self._folder / "redis.conf"
        common = (f"port {self.port}", "bind 127.0.0.1", f'dir "{self._folder}"', "logfile log")
        config.write_text("\n".join([*common, *lines, ""]))
        command = [program("redis-server", "redis-server"), config, *flags]
        self._process = subprocess.Popen(command)
        wait_until(self._answers, "Redis")

    def client(self):
        return redis.Redis.from_url(f"redis://127.0.0.1:{self.port}", decode_responses=True)

    def _answers(self):
        try:
            with self.client() as client:
                return client.ping()
        except redis.RedisError:
            return False

    def kill(self):
        if self._process is not None:
            self._process.kill()
            self._process.wait()


class _Store(_Process):
    def serve(self, primary=None):
        follows = [f"replicaof 127.0.0.1 {primary.port}"] if primary else []
        self.start('save ""', "repl-diskless-sync-delay 0", *follows)

    def follow(self, primary):
        """`None` makes it a primary. Either way, its clients stay connected."""
        with self.client() as client:
            client.replicaof(*(("127.0.0.1", primary.port) if primary else ("NO", "ONE")))

    def in_step(self):
        with self.client() as client:
            return client.info("replication").get("master_link_status") == "up"


class _Sentinel(_Process):
    def watch(self, primary):
        self.start(
            f"sentinel monitor {SERVICE} 127.0.0.1 {primary.port} 1",
            f"sentinel down-after-milliseconds {SERVICE} 700",
            f"sentinel failover-timeout {SERVICE} 3000",
            flags=["--sentinel"],
        )

    def primary_port(self):
        with self.client() as client:
            return client.sentinel_master(SERVICE)["port"]

    def has_a_candidate(self):
        with self.client() as client:
            return any(
                (each["flags"], each.get("master-link-status")) == ("slave", "ok")
                for each in client.sentinel_slaves(SERVICE)
            )

    def fail_over(self):
        with self.client() as client:
            client.sentinel_failover(SERVICE)


class RedisPair:
    """Nothing is kept on disk, so `stop` and `start` leave it empty."""

    def __init__(self, folder, *, sentinel=False):
        self.primary, self.replica = _Store(folder / "redis-a"), _Store(folder / "redis-b")
        self.sentinel = _Sentinel(folder / "sentinel") if sentinel else None

    def start(self):
        self.primary.serve()
        self.replica.serve(self.primary)
        if self.sentinel:
            # Sentinel looks for replicas as it starts, and then only every ten seconds.
            wait_until(self.replica.in_step, "the replica")
            self.sentinel.watch(self.primary)

    def stop(self):
        for each in filter(None, (self.sentinel, self.replica, self.primary)):
            each.kill()

    def await_replica(self):
        """Wait until a failover is possible."""
        if self.sentinel:
            wait_until(self.sentinel.has_a_candidate, "Sentinel to know the replica")
            # On a starved machine, Sentinel may have failed over unasked.
            if self.sentinel.primary_port() != self.primary.port:
                self.primary, self.replica = self.replica, self.primary
        wait_until(self.replica.in_step, "the replica")

    def fail_over(self, *, crash):
        """Promote the replica. The old primary becomes its replica, after a `crash` or live."""
        old, new = self.primary, self.replica
        if crash:
            old.kill()
        if self.sentinel is None:
            new.follow(None)
        else:
            if not crash:
                self.sentinel.fail_over()
            wait_until(lambda: self.sentinel.primary_port() == new.port, "Sentinel's failover")
        self.primary, self.replica = new, old
        if crash:
            old.serve(new)
        else:
            old.follow(new)
