"""The route that HTTP requests take, and how their failures are reported."""

import asyncio
import logging
import os
import socket
import ssl
import subprocess
import sys
from contextlib import closing, suppress

import pytest

from tests.client.proxy import Proxy
from wyrmhall_client import Api, api, connect, errors

# A spelling of 127.0.0.1 that the SDK takes for another machine. No request can leave this one.
REMOTE = "127.1"
HEALTHY = b'HTTP/1.1 200 OK\r\nContent-Length: 11\r\n\r\n{"ok":true}'


@pytest.fixture(autouse=True)
def no_inherited_proxy(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


@pytest.fixture
async def proxy(server, stack):
    return await stack.enter_async_context(Proxy(server.port))


@pytest.fixture
def answering(stack):
    """Start a server that gives these bytes to every request, and return its port."""

    async def start(answer, tls=None):
        async def serve(reader, writer):
            with closing(writer), suppress(ConnectionError):
                await reader.readuntil(b"\r\n\r\n")
                if answer is None:
                    await reader.read()
                else:
                    writer.write(answer)

        listener = await asyncio.start_server(serve, "127.0.0.1", 0, ssl=tls)
        stack.callback(listener.close)
        return listener.sockets[0].getsockname()[1]

    return start


async def use_socket_route_and_stream(address):
    async with connect(address) as client:
        table = await client.create("dragonheart")
        assert (await client.api.table(table.id))["status"] == "waiting"
        stream = client.api.stream(table.id)
        assert (await anext(stream))["type"] == "snapshot"
        await table.resign()
        assert [message async for message in stream][-1]["public"]["status"] == "aborted"
    return table.id


@pytest.mark.parametrize("variable", ["HTTP_PROXY", "https_proxy", "ws_proxy"])
async def test_the_socket_and_http_use_the_same_proxy(server, proxy, monkeypatch, variable):
    monkeypatch.setenv(variable, proxy.url)
    address = f"{REMOTE}:{server.port}"
    table = await use_socket_route_and_stream(address)
    assert proxy.asked[:3] == [
        ("CONNECT", address),
        ("GET", f"http://{address}/api/tables/{table}"),
        ("GET", f"http://{address}/api/tables/{table}/stream"),
    ]


@pytest.mark.parametrize(
    ("host", "no_proxy"), [("localhost", ""), ("127.0.0.1", ""), (REMOTE, REMOTE)]
)
async def test_a_local_or_exempt_server_is_reached_directly(
    server, proxy, monkeypatch, host, no_proxy
):
    monkeypatch.setenv("HTTP_PROXY", proxy.url)
    monkeypatch.setenv("NO_PROXY", no_proxy)
    await use_socket_route_and_stream(f"{host}:{server.port}")
    assert proxy.asked == []


async def test_a_malformed_proxy_makes_the_server_unreachable(server, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", "gopher://127.0.0.1")
    for attempt in (connect, lambda address: Api(address).health()):
        with pytest.raises(errors.Unreachable, match="gopher"):
            await attempt(f"{REMOTE}:{server.port}")


async def test_https_is_tunnelled_and_needs_a_trusted_certificate(
    answering, stack, monkeypatch, tmp_path
):
    certificate, key = tmp_path / "certificate.pem", tmp_path / "key.pem"
    command = ["openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/CN=test"]
    command += ["-addext", "subjectAltName=IP:127.0.0.1,DNS:hall.test"]
    subprocess.run([*command, "-out", certificate, "-keyout", key], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    port = await answering(HEALTHY, tls)
    proxy = await stack.enter_async_context(Proxy(port))
    monkeypatch.setenv("HTTPS_PROXY", proxy.url)

    with pytest.raises(errors.Unreachable, match=r"TLS failed \(self.signed certificate\)"):
        await Api(f"https://127.0.0.1:{port}").health()
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    for address in (f"https://127.0.0.1:{port}", "https://hall.test"):
        assert await Api(address).health() == {"ok": True}
    assert proxy.asked == [("CONNECT", "hall.test:443")]


async def test_a_closed_port_is_reported_in_one_line():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{unused.getsockname()[1]}"
        with pytest.raises(errors.Unreachable, match=f"at {address}: connection refused$"):
            await Api(address).health()


@pytest.mark.parametrize(
    ("answer", "error", "words"),
    [
        (b"", errors.Unreachable, "cannot reach"),
        (b"SSH-2.0\r\n\r\n", errors.Unreachable, "cannot reach"),
        (HEALTHY[:-3], errors.Unreachable, "cannot reach"),
        (b"HTTP/1.1 200 OK\r\n\r\n<html>", errors.Unreachable, "not a JSON object"),
        (b"HTTP/1.1 200 OK\r\n\r\n" + b" " * 101, errors.Unreachable, "too large"),
        (b"HTTP/1.1 502 Bad Gateway\r\n\r\n<html>", errors.Unavailable, "HTTP 502 for /healthz"),
        (b"HTTP/1.1 302 Found\r\nLocation: /\r\n\r\n", errors.BadRequest, "HTTP 302"),
    ],
)
async def test_a_wrong_answer_raises_the_sdks_error(answering, monkeypatch, answer, error, words):
    monkeypatch.setattr(api, "MAX_BODY", 100)
    with pytest.raises(error, match=words):
        await Api(f"127.0.0.1:{await answering(answer)}").health()


async def test_a_silent_server_times_out(answering, monkeypatch):
    monkeypatch.setattr(api, "READ_TIMEOUT", 0.01)
    with pytest.raises(errors.Unreachable, match=r"no answer in time$"):
        await Api(f"127.0.0.1:{await answering(None)}").health()


async def test_a_refused_stream_raises_the_refusal(server):
    with pytest.raises(errors.NotFound):
        await anext(Api(server.url).stream("nowhere"))


async def test_a_name_of_dots_is_not_taken_for_a_relative_path(server):
    with pytest.raises(errors.NotFound, match=r"no user '\.\.'"):
        await Api(server.url).profile("..")


async def test_a_request_adds_nothing_to_the_programs_log(server, caplog):
    caplog.set_level(logging.INFO)
    await Api(server.url).health()
    assert caplog.messages == []


def run_python(program):
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.strip()


async def test_a_program_may_end_with_a_stream_open(server, user):
    table = await (await user()).create("dragonheart")
    program = f"""
import asyncio, wyrmhall_client
stream = wyrmhall_client.Api({server.url!r}).stream({table.id!r})
async def main():
    print((await anext(stream))["type"])
asyncio.run(main())
"""
    assert run_python(program) == "snapshot"


def test_the_terminal_client_starts_without_loading_httpx():
    program = "import sys, wyrmhall_client.terminal.commands; print('httpx' in sys.modules)"
    assert run_python(program) == "False"
