"""The systemd unit's sandbox, as far as it can be imitated without systemd."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import psycopg
import pytest

from tests.support.servers import wait_until
from tests.support.services import Postgres, program

UNIT = (Path(__file__).parents[2] / "deploy" / "wyrmhall.service").read_text()
HOME_MODES = {"yes": 0o000, "tmpfs": 0o555}
"""The mode of the empty folder that each value of ProtectHome puts in place of /home."""

# Root may look into any folder, so the client gives that up once it has its modules.
CLIENT = """
import os, sys, psycopg
if os.geteuid() == 0:
    os.setuid(65534)
print(psycopg.connect(sys.argv[1]).pgconn.ssl_in_use)
"""


@pytest.fixture
def tls_database(services):
    def offers_tls():
        with psycopg.connect(url) as connection:
            return connection.pgconn.ssl_in_use

    with Postgres(fsync=False) as postgres:
        url = postgres.new_url()
        with psycopg.connect(url, autocommit=True) as connection:
            folder = Path(connection.execute("SHOW data_directory").fetchone()[0])
            certify = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=db"
            certify += " -keyout server.key -out server.crt"
            subprocess.run(
                [program("openssl", "openssl"), *certify.split()], cwd=folder, check=True
            )
            for name in ("server.key", "server.crt"):
                shutil.chown(folder / name, folder.owner())
            connection.execute("ALTER SYSTEM SET ssl = on")
            connection.execute("SELECT pg_reload_conf()")
        wait_until(offers_tls, "PostgreSQL to offer TLS")
        yield url


def uses_tls(url, protect_home):
    with tempfile.TemporaryDirectory() as home:
        os.chmod(home, HOME_MODES[protect_home])
        env = os.environ | {"HOME": f"{home}/wyrmhall"}
        return subprocess.check_output([sys.executable, "-c", CLIENT, url], env=env) == b"True\n"


@pytest.mark.services
def test_hiding_the_home_folders_leaves_postgresql_its_tls(tls_database):
    assert uses_tls(tls_database, re.search(r"^ProtectHome=(\w+)$", UNIT, re.MULTILINE)[1])
    assert not uses_tls(tls_database, "yes"), "the imitation does not show the fault"
