"""Two nodes: the operator's reach over both, and the shipped proxies in front of them."""

import asyncio
import contextlib
import json
import os
import shutil
import signal
import socket
import ssl
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import quote

import httpx
import pytest

from tests.limits.kit import coming_from, forwarded, turned_away
from tests.support.accounts import PASSWORD, fresh_name
from tests.support.metrics import metric, wait_for_metric
from tests.support.servers import Server, free_port, wait_until
from tests.support.services import program
from tests.support.wire import Wire, play_out, start_table

DEPLOY = Path(__file__).parents[2] / "deploy"
TOKEN = "an-admin-token-for-tests"
AS_ADMIN = {"Authorization": f"Bearer {TOKEN}"}


@pytest.fixture(scope="module")
def cluster(tmp_path_factory, redis_server, postgres_server):
    settings = {"redis": redis_server.new_url(), "database": postgres_server.new_url()}
    settings |= {"lease_ms": 30_000, "store_timeout_ms": 30_000, "cleanup_ms": 600_000}
    settings |= {"admin_token": TOKEN, "trusted_proxies": "127.0.0.1"}
    nodes = [Server(tmp_path_factory.mktemp("node"), **settings).launch() for _ in range(2)]
    try:
        yield [node.wait_ready() for node in nodes]
    finally:
        for node in nodes:
            node.kill()


@pytest.fixture
def order(cluster, http):
    async def order(action, target, **fields):
        url = f"{cluster[0].url}/api/admin/{action}"
        response = await http.post(url, json={"target": target, **fields}, headers=AS_ADMIN)
        assert response.is_success, response.text

    return order


async def test_a_users_ban_closes_their_sockets_on_every_node(cluster, dial, order):
    first = await dial(cluster[0])
    second, bystander = await dial(cluster[1], token=first.token), await dial(cluster[1])
    await order("ban-user", first.user["id"])
    assert [await first.closed(), await second.closed()] == [4003, 4003]
    await bystander.ask("ping")


async def test_an_address_ban_ends_its_sockets_and_streams_on_every_node(
    cluster, dial, http, order
):
    address = "198.51.100.7"
    wires = [
        await dial(node, hello=hello, **coming_from(address))
        for node in cluster
        for hello in (True, False)
    ]
    bystander = await dial(cluster[1], **coming_from("198.51.100.8"))
    url = f"{cluster[1].url}/api/tv/dragonheart/stream"
    async with http.stream("GET", url, headers=forwarded(address)) as stream:
        await order("ban-address", f"::ffff:{address}")
        await stream.aread()
    assert [await wire.closed() for wire in wires] == [4003] * 4
    for node in cluster:
        assert (await turned_away(dial(node, **coming_from(address))))[0] == 403
    await bystander.ask("ping")


async def test_a_notice_and_an_end_reach_the_other_node(cluster, dial, http, order):
    players = [await dial(cluster[1]), await dial(cluster[1])]
    table = await start_table(players)
    await order("announce", "Closing soon")
    await order("end", table)
    await players[0].push("notice", text="Closing soon")
    await players[0].view(table, lambda view: view.status == "aborted")
    backup = await http.get(f"{cluster[0].url}/api/admin/backup", headers=AS_ADMIN)
    assert backup.status_code == 403 and "pg_dump" in backup.text


@contextlib.contextmanager
def running(command, port, **options):
    def listening():
        assert process.poll() is None, "the proxy exited"
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen(command, **options) as process:
        try:
            wait_until(listening, "the proxy")
            yield
        finally:
            process.terminate()


@contextlib.contextmanager
def nginx(folder, cluster):
    """The shipped file, with only its addresses, folders and worker count changed."""
    port, text = free_port(), (DEPLOY / "cluster" / "nginx.conf").read_text()
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    for shipped, here in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "listen 80": f"listen 127.0.0.1:{free_port()}",
        "listen [::]:443 ssl;": "",
        "listen [::]:80;": "",
        "node1:8000": f"127.0.0.1:{cluster[0].port}",
        "node2:8000": f"127.0.0.1:{cluster[1].port}",
        "/dev/stdout": "access.log",
        "worker_processes auto;": "worker_processes 1; daemon off; pid nginx.pid;",
        "http {": "http {" + "".join(f"{kind}_temp_path {kind};" for kind in kinds),
    }.items():
        assert shipped in text
        text = text.replace(shipped, here)
    (folder / "nginx.conf").write_text(text)
    (folder / "tls").mkdir()
    certify = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=hall"
    certify += " -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
    subprocess.run(
        [program("openssl", "openssl"), *certify.split()], cwd=folder / "tls", check=True
    )
    command = [program("nginx", "nginx-light"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    with running(command, port):
        trust = ssl.create_default_context(cafile=folder / "tls" / "fullchain.pem")
        yield f"https://127.0.0.1:{port}", trust


@contextlib.contextmanager
def caddy(folder, cluster):
    """The shipped file, over plain HTTP, since a certificate needs a public name."""
    if shutil.which("caddy") is None:
        pytest.skip("needs caddy")
    port, text = free_port(), (DEPLOY / "caddy" / "Caddyfile").read_text()
    options = "{\n\tadmin off\n\tauto_https off\n\tdefault_bind 127.0.0.1\n}\n"
    (folder / "Caddyfile").write_text(options + text)
    url = f"http://127.0.0.1:{port}"
    env = {"HALL_DOMAIN": url, "HALL_NODE": f"127.0.0.1:{cluster[0].port}", "HOME": str(folder)}
    with running(["caddy", "run"], port, cwd=folder, env=env | {"PATH": os.environ["PATH"]}):
        yield url, None


@contextlib.asynccontextmanager
async def through(proxy, folder, nodes):
    """An HTTP client and a way to open sockets, both through a proxy."""
    with proxy(folder, nodes) as (url, trust):
        async with contextlib.AsyncExitStack() as stack:

            async def connect(origin=url, **options):
                options |= {"ssl": trust} if trust else {}
                wire = await Wire.open(f"ws{url[4:]}/ws", origin=origin, **options)
                stack.push_async_callback(wire.close)
                return await wire.hello()

            http = httpx.AsyncClient(
                base_url=url, verify=trust or True, timeout=60, trust_env=False
            )
            yield await stack.enter_async_context(http), connect


@pytest.fixture(params=[nginx, caddy])
async def front(request, tmp_path, cluster):
    async with through(request.param, tmp_path, cluster) as clients:
        yield clients


async def test_a_name_that_is_like_a_path_has_a_profile_through_the_proxy(front):
    http, connect = front
    owner = await connect()
    await owner.ask("register", name=fresh_name(), password=PASSWORD)
    for start in ("Orsa (she/they)?#%", "../../../", "../admin/"):
        name = f"{start}{fresh_name()[-4:]}/history"
        user = (await owner.ask("bot_token", name=name))["user"]
        path = f"/api/users/{quote(name.replace('..', '.. '), safe='')}"
        assert (await http.get(path)).json()["user"] == user
        assert (await http.get(f"{path}/history")).json() == {"matches": []}


async def test_a_game_is_played_and_streamed_through_the_proxy(front):
    http, connect = front
    players = [await connect(), await connect()]
    table = await start_table(players)
    async with http.stream("GET", f"/api/tables/{table}/stream") as stream:
        events = (json.loads(x[6:]) async for x in stream.aiter_lines() if x.startswith("data: "))
        # Before any move, so a proxy that buffered the stream would hang here.
        snapshot = await anext(events)
        result, rest = await asyncio.gather(play_out(players, table), collect(events))
    patches = [each for each in rest if each["type"] == "patch"]
    last = players[0].views[table].seq
    assert [each["seq"] for each in patches] == list(range(snapshot["seq"] + 1, last + 1))
    assert patches[-1]["public"]["result"] == result


async def collect(events):
    return [each async for each in events]


async def test_the_proxy_hides_the_operators_routes_and_forged_addresses(front, order):
    http, connect = front
    assert (await http.get("/readyz")).json() == {"ok": True}
    for path in ("/metrics", "/metrics?x", "/%6detrics", "/metrics%0a", "/api/admin/tables"):
        assert (await http.get(path, headers=AS_ADMIN)).status_code == 404
    assert (await turned_away(connect(origin="https://evil.example")))[0] == 403
    await order("ban-address", "192.0.2.66")
    await connect(additional_headers=forwarded("192.0.2.66"))


async def test_other_apps_cookies_pass_the_proxy(front):
    http, connect = front
    cookies = {"Cookie": "other=" + "x" * 30_000}
    assert (await http.get("/api/server", headers=cookies)).is_success
    await connect(additional_headers=cookies)


async def test_nginx_spreads_sockets_over_the_nodes(tmp_path, cluster):
    for node in cluster:
        wait_for_metric(node, "sockets", 0)
    async with through(nginx, tmp_path, cluster) as (_, connect):
        await asyncio.gather(*(connect() for _ in range(40)))
        assert all(metric(node, "sockets") for node in cluster)


async def test_nginx_passes_a_frozen_node_by_and_keeps_quiet_connections(tmp_path, start_server):
    frozen, healthy = start_server(), start_server()
    frozen.process.send_signal(signal.SIGSTOP)
    async with through(nginx, tmp_path, [frozen, healthy]) as (http, connect):
        # A client gives up on a handshake long before nginx's read timeout.
        players = await asyncio.gather(
            *(connect(ping_interval=None, open_timeout=30) for _ in range(18))
        )
        async with http.stream("GET", "/api/tv/dragonheart/stream") as stream:
            lines = stream.aiter_lines()
            assert '"table":null' in await anext(lines)

            # Two probes time out, while the sockets and the stream carry nothing.
            healthy.process.send_signal(signal.SIGSTOP)
            assert (await http.get("/healthz")).status_code == 504
            healthy.process.send_signal(signal.SIGCONT)

            table = await start_table(players[:2])
            while table not in await anext(lines):
                pass


@contextlib.contextmanager
def refusing_node(ready):
    """It is alive, and refuses all that is not a probe. `asked` lists those requests."""

    class Refuser(BaseHTTPRequestHandler):
        def do_GET(self):
            passes = {"/healthz": True, "/readyz": node.ready}
            if self.path not in passes:
                node.asked.append(self.path)
            self.send_response(200 if passes.get(self.path) else 503)
            self.end_headers()
            self.wfile.write(b"from the node")

    with ThreadingHTTPServer(("127.0.0.1", 0), Refuser) as node:
        node.port, node.ready, node.asked = node.server_port, ready, []
        threading.Thread(target=node.serve_forever, args=[0.02]).start()
        try:
            yield node
        finally:
            node.shutdown()


@pytest.mark.parametrize("ready", [False, True], ids=["unready", "full"])
async def test_nginx_takes_a_refused_request_to_another_node(tmp_path, server, ready):
    with refusing_node(ready) as sick:
        async with through(nginx, tmp_path, [sick, server]) as (http, connect):
            # Enough for nginx to pick the sick node first for some of each.
            for _ in range(20):
                await connect()
                assert (await http.get("/api/games")).is_success
    assert bool(sick.asked) == ready


async def test_nginx_gives_up_on_no_node_for_a_503(tmp_path):
    with contextlib.ExitStack() as running_nodes:
        nodes = [running_nodes.enter_context(refusing_node(True)) for _ in range(2)]
        async with through(nginx, tmp_path, nodes) as (http, _):
            for ready in (True, False, True):
                nodes[0].ready = nodes[1].ready = ready
                for _ in range(4):
                    refused = await http.get("/api/games")
                    assert (refused.status_code, refused.text) == (503, "from the node")
                assert (await http.get("/readyz")).status_code == (200 if ready else 503)

            running_nodes.close()
            refused = await http.get("/api/games")
            assert (refused.status_code, refused.json()["code"]) == (503, "unavailable")
