"""A Redis that answers, but is full, forbids something, or belongs to another store."""

import asyncio
import re
from pathlib import Path

import pytest
import redis

from tests.cluster.watching import DISCONNECT, REJOIN, events_of, until
from tests.support.services import Redis
from wyrmhall.cluster import scripts
from wyrmhall.cluster.messages import Attendance
from wyrmhall.features.matchmaking.tickets import Ticket
from wyrmhall.gateway.socket.online import UserPush
from wyrmhall.settings import StartError
from wyrmhall_protocol.errors import Refusal

pytestmark = pytest.mark.services
loses_the_cluster = pytest.mark.expect_errors("lost the cluster")

MANUAL = (Path(__file__).parents[2] / "docs" / "redis.md").read_text()
LEAST_ACL = re.search(r"^ACL SETUSER wyrmhall on >PASSWORD (.*)$", MANUAL, re.MULTILINE)[1].split()
SQLITE = "sqlite:///unused"


@pytest.fixture(scope="module")
def own_redis(services):
    with Redis() as server:
        yield server


@pytest.fixture
def admin(own_redis):
    with redis.Redis("127.0.0.1", own_redis.port) as client:
        yield client
        client.config_set("maxmemory", 0)


@pytest.fixture
def restricted(own_redis, admin):
    """The address of a new database, for a user with the manual's ACL and then these rules."""

    def restricted(*rules):
        admin.execute_command("ACL", "SETUSER", "me", "reset", "on", ">sesame", *LEAST_ACL, *rules)
        return own_redis.new_url().replace("//", "//me:sesame@")

    own_redis.new_url()  # Number 0 needs no SELECT.
    return restricted


async def test_the_manuals_acl_is_enough(join, restricted, admin, caplog):
    admin.acl_log_reset()
    url, heard = restricted(), asyncio.Queue()
    here, there = await join(url), await join(url, handlers={UserPush: heard.put_nowait})
    here.set_attendance("t", Attendance((0,), 1))
    here.send(there.node, UserPush("a", {}))
    assert await here.claim("t") == here.node and (await heard.get()).user == "a"
    pool, ticket = (
        here.pool("tickets", Ticket),
        Ticket("t", {"id": "a", "name": "A"}, "g", 2, {}, 1, 1),
    )
    await pool.put(ticket, replace=True)
    assert await pool.all() == [ticket] and await pool.claim([ticket])
    await here.close()
    assert admin.acl_log() == [] and caplog.text == ""


def test_the_manuals_acl_has_every_command_of_every_script():
    used = set(re.findall(r"call\('(\w+)'", Path(scripts.__file__).read_text()))
    assert len(used) > 10
    assert {f"+{name.lower()}" for name in used} <= {rule.partition("|")[0] for rule in LEAST_ACL}


@pytest.mark.parametrize(
    "needed", [rule[1:] for rule in LEAST_ACL if rule[0] == "+" and "pubsub" not in rule]
)
async def test_a_missing_command_is_named_at_the_start(join, restricted, needed):
    with pytest.raises(StartError, match=f"(?i)cannot use Redis at .*\\b{needed}\\b") as error:
        await join(restricted(f"-{needed}"))
    assert "sesame" not in str(error.value)


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("resetchannels", r"refuses SUBSCRIBE to wyrmhall:\d+:to:\*"),
        ("resetkeys", "refuses DEL.*keys"),
    ],
)
async def test_missing_channels_or_keys_are_named_at_the_start(join, restricted, rule, cause):
    with pytest.raises(StartError, match=cause):
        await join(restricted(rule))


@loses_the_cluster
async def test_without_pubsub_a_killed_node_goes_when_its_lease_ends(
    join, route, restricted, caplog
):
    url = restricted("-pubsub")
    way = await route(url)
    survivor, killed = await join(url), await join(way.url, 900)
    assert "does not answer PUBSUB NUMSUB" in caplog.text
    await survivor.flush()
    way.cut()
    await until(lambda: killed.node not in survivor.nodes, "the lease to end", survivor)
    assert survivor.connected() and not survivor.hung


@loses_the_cluster
async def test_a_node_that_may_no_longer_publish_steps_down(join, restricted, caplog):
    node = await join(restricted())
    events = events_of(node)
    restricted("-publish")
    node.broadcast(UserPush("a secret", {}))
    assert await events.get() == DISCONNECT
    await until(lambda: "yet: it refuses PUBLISH" in caplog.text, "a try to join")
    restricted()
    assert await events.get() == REJOIN
    assert "a secret" not in caplog.text


@loses_the_cluster
async def test_a_node_is_not_connected_while_redis_is_full(join, own_redis, admin, caplog):
    url = own_redis.new_url()
    node = await join(url, 900)
    events = events_of(node)
    admin.config_set("maxmemory", 1)
    assert await events.get() == DISCONNECT
    assert re.search("gave up every table: .*maxmemory", caplog.text)
    await until(lambda: re.search("yet: .*maxmemory", caplog.text), "a try to join")
    with pytest.raises(Refusal, match="unavailable"):
        await node.claim("t")
    assert re.search(r"unavailable \(redis\): .*maxmemory", caplog.text)
    with pytest.raises(StartError, match="maxmemory"):
        await join(url)
    admin.config_set("maxmemory", 0)
    assert await events.get() == REJOIN


async def test_a_password_that_redis_quotes_is_not_shown(join, route, redis_server):
    way = await route(redis_server.new_url())
    way.intercept = lambda pipe, data: data.replace(b"AUTH", b"HUSH")
    with pytest.raises(StartError, match="unknown command") as error:
        await join(way.url.replace("//", "//:sesame@"))
    assert "sesame" not in str(error.value)


@pytest.mark.parametrize(
    ("first", "second"), [(SQLITE, SQLITE), (SQLITE, "postgresql://"), ("postgresql://", SQLITE)]
)
async def test_a_sqlite_store_shares_redis_with_no_other_node(
    join, redis_server, caplog, first, second
):
    url = redis_server.new_url()
    node = await join(url, database=first)
    assert ("the store is SQLite" in caplog.text) == (first == SQLITE)
    with pytest.raises(StartError, match=f"node {node.node} is using it.* store is SQLite"):
        await join(url, 300, database=second)
    assert await node.claim("t") == node.node and node.nodes == {node.node}


@loses_the_cluster
@pytest.mark.parametrize(("rules", "lease_ms"), [([], 3_600_000), (["-pubsub"], 900)])
async def test_a_sqlite_node_starts_again_at_once_after_it_is_killed(
    join, route, restricted, rules, lease_ms
):
    url = restricted(*rules)
    way = await route(url)
    await join(way.url, lease_ms, database=SQLITE)
    way.cut()
    again = await join(url, database=SQLITE)
    assert again.nodes == {again.node}
