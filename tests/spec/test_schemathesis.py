"""Schemathesis, with all of its checks, against a server of the test's own on loopback."""

import json
import os
import re
import subprocess
import sys

import httpx
import pytest

from tests.features.sites.kit import SEATS, jwt_settings
from tests.spec.documents import SPEC
from tests.spec.test_real_frames import ADMIN_TOKEN, play_a_rated_match
from tests.support.servers import Server
from wyrmhall_protocol.topics import ROUTES

pytestmark = [pytest.mark.long, pytest.mark.timeout(900)]

EXAMPLES = 20


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hall")
    with Server(folder, admin_token=ADMIN_TOKEN, **jwt_settings(folder)) as server:
        yield server


@pytest.fixture(scope="module")
def known(hall):
    """Things that exist in the hall, by the names of path parameters, and a secret of each kind."""
    with httpx.Client(base_url=hall.url, timeout=120, trust_env=False) as http:

        def post(path, secret, body):
            headers = {"Authorization": f"Bearer {secret}"}
            return http.post(path, json=body, headers=headers).raise_for_status().json()

        key = post("/api/admin/add-key", ADMIN_TOKEN, {"target": "tests"})["key"]
        opened = post("/api/site/tables", key, {"game": "dragonheart", "seats": SEATS})
    return play_a_rated_match(hall) | {"site": key, "site_table": opened["id"]}


def run(hall, folder, settings=()):
    # A stream never ends, so each would otherwise be read until the request's timeout.
    (folder / "schemathesis.toml").write_text("\n".join(["max-stream-events = 1", *settings]))
    command = [sys.executable, "-m", "schemathesis.cli", "run", SPEC / "openapi.json"]
    command += ["--url", hall.url, "--checks", "all", "--max-examples", str(EXAMPLES)]
    command += ["--seed", os.environ.get("SCHEMATHESIS_SEED", "1"), "--continue-on-failure"]
    done = subprocess.run(
        command, cwd=folder, env=os.environ | {"NO_PROXY": "*"}, capture_output=True, text=True
    )
    print(done.stdout, done.stderr)
    assert done.returncode == 0
    assert int(re.search(r"Tested: (\d+)", done.stdout)[1]) >= len(ROUTES)


def credentials(known):
    return [f'auth.openapi.{name}.bearer = "{known[name]}"' for name in ("token", "key", "site")]


def test_it_finds_nothing_as_a_stranger(hall, tmp_path):
    run(hall, tmp_path)


def test_it_finds_nothing_with_credentials(hall, known, tmp_path):
    run(hall, tmp_path, credentials(known))


def test_it_finds_nothing_about_things_that_exist(hall, known, tmp_path):
    names = ("table", "user", "game", "clan", "tournament")
    settings = [f'parameters."path.{name}" = "{known[name]}"' for name in names]
    settings += [
        # No schema can know a table's seats, and another seat has always been refused with 400.
        'parameters."query.view" = "1"',
        "[[operations]]",
        'include-path-regex = "^/api/site/"',
        f'parameters."path.table" = {json.dumps(known["site_table"])}',
    ]
    run(hall, tmp_path, [*credentials(known), *settings])
