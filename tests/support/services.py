"""Real Redis, PostgreSQL and PgBouncer servers on free loopback ports."""

import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg
import redis

from tests.support.servers import free_port, wait_until


def program(name, package):
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    path = os.pathsep.join([*map(str, debian), os.environ["PATH"], "/usr/sbin"])
    if found := shutil.which(name, path=path):
        return found
    raise RuntimeError(f"The tests need {name}: apt-get install {package}")


class Redis:
    """It keeps nothing on disk, so a restart leaves it empty."""

    def __init__(self):
        self.port = free_port()
        self._numbers = itertools.count()

    def new_url(self):
        """The address of a database that no other test uses."""
        return f"redis://127.0.0.1:{self.port}/{next(self._numbers)}"

    def start(self):
        flags = [
            "--port",
            str(self.port),
            "--bind",
            "127.0.0.1",
            "--save",
            "",
            "--databases",
            "999",
        ]
        command = [program("redis-server", "redis-server"), *flags]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        wait_until(self._answers, "Redis")
        return self

    def _answers(self):
        try:
            with redis.Redis.from_url(f"redis://127.0.0.1:{self.port}") as client:
                return client.ping()
        except redis.RedisError:
            return False

    def stop(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()


class Postgres:
    def __init__(self, fsync=True):
        self._fsync = fsync
        self.port = free_port()
        self._numbers = itertools.count()
        self._folder = Path(tempfile.mkdtemp(prefix="wyrmhall-postgres-"))
        self.socket_folder = str(self._folder)
        # PostgreSQL refuses to run as root.
        self._as = {"user": "postgres"} if os.geteuid() == 0 else {}
        if self._as:
            shutil.chown(self._folder, "postgres")
        flags = ["-U", "wyrmhall", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"]
        command = [program("initdb", "postgresql"), "-D", self._folder, *flags]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, cwd="/", **self._as)

    def _url(self, name):
        return f"postgresql://wyrmhall@127.0.0.1:{self.port}/{name}"

    def new_url(self, options=""):
        """The address of a new, empty database. `options` are those of CREATE DATABASE."""
        name = f"hall{next(self._numbers)}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} {options}")
        return self._url(name)

    def start(self):
        flags = ["-p", str(self.port), "-h", "127.0.0.1", "-k", self.socket_folder]
        flags += ["-c", f"fsync={self._fsync}"]
        command = [program("postgres", "postgresql"), "-D", self._folder, *flags]
        self.process = subprocess.Popen(command, stderr=subprocess.DEVNULL, cwd="/", **self._as)
        wait_until(self._answers, "PostgreSQL")
        return self

    def _answers(self):
        try:
            psycopg.connect(self._url("postgres")).close()
        except psycopg.OperationalError:
            return False
        return True

    def stop(self):
        """An immediate shutdown: the next start recovers from the log, as after a crash."""
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGQUIT)
        self.process.wait(60)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)


class PgBouncer:
    """In front of every database of a `Postgres`. Other settings keep their defaults."""

    def __init__(self, postgres, **settings):
        self.port = free_port()
        self._postgres = postgres
        self._folder = Path(tempfile.mkdtemp(prefix="wyrmhall-pgbouncer-"))
        self._folder.chmod(0o755)
        (self._folder / "users").write_text('"wyrmhall" ""\n')
        settings |= {"listen_addr": "127.0.0.1", "listen_port": self.port, "unix_socket_dir": ""}
        settings |= {"auth_type": "trust", "auth_file": self._folder / "users"}
        lines = ["[databases]", f"* = host=127.0.0.1 port={postgres.port}", "[pgbouncer]"]
        lines += [f"{name} = {value}" for name, value in settings.items()]
        (self._folder / "pgbouncer.ini").write_text("\n".join(lines) + "\n")

    def url(self, direct):
        """The way through the pooler to the database at `direct`."""
        return direct.replace(f":{self._postgres.port}/", f":{self.port}/")

    def _listens(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def __enter__(self):
        command = [program("pgbouncer", "pgbouncer"), self._folder / "pgbouncer.ini"]
        # It refuses to run as root.
        user = "postgres" if os.geteuid() == 0 else None
        self.process = subprocess.Popen(command, stderr=subprocess.DEVNULL, cwd="/", user=user)
        wait_until(self._listens, "PgBouncer")
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        shutil.rmtree(self._folder)
