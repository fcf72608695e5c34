"""No statement costs more as the store grows.

A real node on a large store is taken through every request, route and timer. Each statement that
it ran is then run again and its work is counted, so a new feature's queries need no entry here.
"""

import itertools
import json
import re
import sqlite3
import sys
from contextlib import closing, suppress
from pathlib import Path

import httpx
import psycopg
import pytest

from tests.spec import test_real_frames as tour
from tests.spec.wire import Wire
from tests.store import large_store
from tests.store.large_store import BUSY_USER, NEW_GAME, OLD_GAME, RARE_GAME, ROWS
from tests.support.occasions import names_from
from tests.support.servers import wait_until
from tests.support.stores import opened
from wyrmhall.store.schema import metadata
from wyrmhall_protocol.api import ROUTES

MOST_WORK = {"sqlite": ROWS, "postgresql": ROWS // 8}
"""In steps of SQLite's machine, of which a row takes at least three, and in rows for PostgreSQL."""

QUERY_VALUES = {
    "game": [OLD_GAME, NEW_GAME, RARE_GAME, "dragons-breath"],
    "status": ["waiting", "playing", "finished"],
    "after": [ROWS * 9 // 10],
    "limit": [100],
    "bots": ["true"],
    "clan": ["clan7"],
    "search": ["name1"],
    "user": [BUSY_USER],
}
RATED_BO = {"name": "Rated Bo", "password": "long enough"}
RECORDING_SERVER = [sys.executable, "-P", str(Path(__file__).with_name("recording_server.py"))]


def play_a_rated_match(ada, bo):
    for wire, name in ((ada, "Rated Ada"), (bo, "Rated Bo")):
        wire.ask("hello")
        wire.ask("register", name=name, password="long enough")
    table = ada.ask("create", game=OLD_GAME, seats=2, rated=True, clock=tour.CLOCK)["table"]
    bo.ask("join", table=table)
    ada.ask("tv", game=OLD_GAME)
    for _ in range(6):
        seq = max(wire.checker.tables[table]["seq"] for wire in (ada, bo))
        state = ada.until(table, lambda it, seq=seq: it["seq"] >= seq)
        mover = (ada, bo)[state["public"]["to_move"][0]]
        prompt = mover.prompt(table)
        mover.ask("move", table=table, n=prompt["n"], move=prompt["moves"][0])
    ada.ask("resign", table=table)
    ada.until(table, lambda it: "result" in it["public"])
    return table


def visit_every_route(http, names, secrets):
    """With every combination of its filters."""
    for route in ROUTES:
        path = route.path.format(user=BUSY_USER, game=OLD_GAME, **names)
        secret = secrets.get(route.access)
        headers = {"Authorization": f"Bearer {secret}"} if secret else {}
        choices = [[None, *QUERY_VALUES.get(name, ())] for name in route.query]
        for values in itertools.product(*choices):
            query = {name: value for name, value in zip(route.query, values, strict=True) if value}
            with http.stream("GET", path, params=query, headers=headers) as response:
                # Past tournaments are asked for with a status, and the others without.
                unknown = "tournaments" in path and query.get("status") in ("waiting", "playing")
                assert response.status_code == (400 if unknown else 200), (path, query)


def use_the_admin_routes(http):
    http.headers["Authorization"] = f"Bearer {tour.ADMIN_TOKEN}"
    http.get("/api/admin/tables").raise_for_status()
    for name, target in (("ban-user", "u11"), ("ban-address", "203.0.113.9")):
        for lift in (False, True):
            http.post(
                f"/api/admin/{name}", json={"target": target, "lift": lift}
            ).raise_for_status()
    http.post("/api/admin/reset-password", json={"target": "u11"}).raise_for_status()


def connect(kind, url):
    if kind == "sqlite":
        return closing(sqlite3.connect(url.removeprefix("sqlite:///"), 60, isolation_level=None))
    return psycopg.connect(url, autocommit=True)


def run_every_timer(database):
    """Those of the large store's own making are set for later than any that a node sets."""
    database.execute("UPDATE scheduled SET due_at = 0 WHERE due_at < 4000000000000")
    # A timer that has set itself again has no attempts.
    claimed = "key != '' AND attempts > 0 AND due_at < 4000000000000"
    waiting = f"SELECT 1 FROM scheduled WHERE due_at = 0 OR ({claimed})"
    wait_until(lambda: not database.execute(waiting).fetchall(), "the timers")
    expired = "SELECT 1 FROM users WHERE id = 'u2'"
    wait_until(lambda: not database.execute(expired).fetchall(), "the old guests to be deleted")


def steps_taken(database, statement):
    hundreds = itertools.count()
    database.set_progress_handler(lambda: next(hundreds) < 0, 100)
    database.execute(statement).fetchall()
    return 100 * next(hundreds)


def rows_visited(database, statement):
    def most(node):
        rows = node["Actual Rows"] + sum(n for key, n in node.items() if "Rows Removed" in key)
        return max([rows * node["Actual Loops"], *map(most, node.get("Plans", ()))])

    (plan,) = database.execute(f"EXPLAIN (ANALYZE, FORMAT JSON) {statement}").fetchone()[0]
    return most(plan["Plan"])


def work_of(kind, database, statement):
    database.execute("BEGIN")
    try:
        # An insert of rows that are there by now.
        with suppress(sqlite3.IntegrityError, psycopg.IntegrityError):
            return (steps_taken if kind == "sqlite" else rows_visited)(database, statement)
        return 0
    finally:
        database.execute("ROLLBACK")


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["sqlite", pytest.param("postgresql", marks=pytest.mark.long)])
async def test_no_statement_costs_more_as_the_store_grows(kind, empty_url, start_server, tmp_path):
    async with opened(empty_url) as store:
        await store.write(large_store.fill)
    recorded, servers = tmp_path / "statements", []

    def start(**settings):
        settings |= {"database": empty_url, "store_timeout_ms": 60_000, "tick_ms": 100}
        settings |= {"sweep_ms": 500, "cleanup_ms": 500, "env": {"STATEMENTS": str(recorded)}}
        servers.append(start_server(command=RECORDING_SERVER, **settings))
        return servers[0]

    # That test fails unless it sends every request of the protocol.
    tour.test_every_request_and_push_fits(start)
    (server,) = servers
    with connect(kind, empty_url) as database:
        with (
            Wire(server) as ada,
            Wire(server) as bo,
            httpx.Client(base_url=server.url, timeout=120, trust_env=False) as http,
        ):
            table = play_a_rated_match(ada, bo)
            wait_until(lambda: http.get("/api/users/Rated Bo").json()["ratings"], "the ratings")
            bo.ask("transfer_code")
            secrets = {"token": bo.ask("login", **RATED_BO)["token"], "key": bo.ask("desk")["key"]}
            visit_every_route(http, {"table": table, **names_from(bo)}, secrets)
            use_the_admin_routes(http)
            run_every_timer(database)
        server.stop()

        ours = re.compile(
            rf"(SELECT|INSERT|UPDATE|DELETE|WITH)\b.*\b({'|'.join(metadata.tables)})\b", re.S
        )
        statements = set(filter(ours.match, map(json.loads, recorded.read_text().splitlines())))
        work = {statement: work_of(kind, database, statement) for statement in statements}
        assert work_of(kind, database, "SELECT max(mu) FROM ratings") > MOST_WORK[kind]

    untouched = {name for name in metadata.tables if not any(name in each for each in statements)}
    assert not untouched
    costly = {
        re.sub(r"\d+", "", each): f"{cost:,} for {each}"
        for each, cost in work.items()
        if cost > MOST_WORK[kind]
    }
    if costly:
        pytest.fail("\n\n".join(costly.values()), pytrace=False)
