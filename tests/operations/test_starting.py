"""A server that cannot start says why in one line."""

import socket
import sqlite3
from contextlib import closing

import pytest

from tests.support.servers import Server, wait_until
from wyrmhall.settings import Settings, StartError


def complaint(server):
    try:
        assert server.launch().process.wait(120) == 1, server.log
    finally:
        server.kill()
    assert server.log.startswith("wyrmhall: ") and server.log.count("\n") == 1, server.log
    return server.log


def test_a_busy_port(tmp_path):
    server = Server(tmp_path)
    with socket.create_server(("127.0.0.1", server.port)):
        assert f"port {server.port} on 127.0.0.1 is in use" in complaint(server)
    assert not server.data.exists()


def test_a_data_folder_that_cannot_be_written(tmp_path):
    # Permissions would not stop root, but a file in the folder's way stops anyone.
    (tmp_path / "file").touch()
    folder = tmp_path / "file" / "data"
    assert f"the data folder {folder}" in complaint(Server(tmp_path, "--data", str(folder)))


def test_a_setting_that_is_not_a_number(tmp_path):
    assert "--ping-ms must be a whole number, not '20s'" in complaint(
        Server(tmp_path, ping_ms="20s")
    )


def test_a_store_from_a_newer_release_is_refused_and_left_as_it_was(tmp_path):
    server = Server(tmp_path)
    server.data.mkdir()
    with closing(sqlite3.connect(server.data / "wyrmhall.sqlite")) as store:
        store.executescript(
            "CREATE TABLE alembic_version (version_num TEXT);"
            "INSERT INTO alembic_version VALUES ('9999');"
        )
        before = list(store.iterdump())
    assert "schema 9999, from a newer Wyrmhall" in complaint(server)
    with closing(sqlite3.connect(server.data / "wyrmhall.sqlite")) as store:
        assert list(store.iterdump()) == before


def test_an_emptied_store_does_not_become_a_new_hall(start_server):
    server = start_server()
    server.stop()
    (server.data / "wyrmhall.sqlite").write_bytes(b"")
    again = Server(server.folder / "again", "--data", str(server.data))
    assert "is empty, but there was a hall here" in complaint(again)


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"port": 65_536}, "--port must be at most 65535"),
        ({"max_sockets": 0}, "--max-sockets must be at least 1"),
        ({"max_depth": 5000}, "--max-depth must be at most"),
        ({"max_buffer_bytes": 2**40}, "--max-buffer-bytes must be at most"),
        ({"admin_token": "short"}, "--admin-token must have at least 16"),
        ({"pass_code": "x" * 129}, "--pass-code must have at most 128"),
        ({"public_url": "hall.example"}, "--public-url takes an address"),
        ({"public_url": "*"}, "--public-url takes an address"),
        ({"allowed_origins": "https://a.example/app"}, "--allowed-origins takes an address"),
        ({"trusted_proxies": "10.0.0.1, *"}, "--trusted-proxies: '*' is not a network"),
    ],
)
def test_a_bad_setting_is_named(settings, named):
    with pytest.raises(StartError) as refused:
        Settings(**settings)
    assert named in str(refused.value)


async def test_lan_gives_a_link_and_a_misspelt_variable_gets_a_warning(start_server, http):
    # With 127.0.0.1 as its host, --lan would listen on every interface.
    hall = start_server("--lan", "--host", "localhost", passcode="open sesame")
    link = f"http://localhost:{hall.port}"
    wait_until(lambda: f"Others can join at {link}\n" in hall.log, "the link")
    assert (await http.get(f"{hall.url}/api/server")).json()["url"] == link
    assert "WYRMHALL_PASSCODE is not a setting" in hall.log
    assert "did you mean WYRMHALL_PASS_CODE?" in hall.log and "sesame" not in hall.log
