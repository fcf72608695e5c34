"""What `wyrmhall admin` does with a wrong answer or a wrong token."""

import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest


@pytest.fixture
def fails(tmp_path):
    """Run the command against a server with one answer. Returns its error and the paths asked."""

    def run(answer, *arguments, token="the admin token"):
        asked = []

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                asked.append(self.path)
                self.wfile.write(answer)

        (tmp_path / "admin.token").write_text(token)
        with HTTPServer(("127.0.0.1", 0), Handler) as server:
            threading.Thread(target=server.serve_forever, args=[0.01]).start()
            command = [sys.executable, "-m", "wyrmhall", "admin"]
            command += ["--server", f"127.0.0.1:{server.server_port}"]
            command += ["--token-file", tmp_path / "admin.token", *arguments]
            try:
                done = subprocess.run(command, capture_output=True, text=True)
            finally:
                server.shutdown()
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1), done.stderr
        return done.stderr, asked

    return run


def test_a_redirect_is_not_followed(fails):
    error, asked = fails(b"HTTP/1.1 302 Found\r\nLocation: /elsewhere\r\n\r\n", "tables")
    assert "answered 302 Found" in error
    assert asked == ["/api/admin/tables?limit=100"]


def test_a_backup_that_is_cut_short_leaves_no_file(fails, tmp_path):
    file = tmp_path / "backup.sqlite"
    error, _ = fails(b"HTTP/1.1 200 OK\r\nContent-Length: 100\r\n\r\nSQLite", "backup", file)
    assert "the server stopped before the backup was whole" in error
    assert not file.exists()


def test_a_servers_words_cannot_drive_the_terminal_and_a_search_stays_in_its_parameter(fails):
    answer = b'HTTP/1.1 404 Not Found\r\n\r\n{"message": "no\\u001b[2J\\nbody"}'
    error, asked = fails(answer, "search", "a&b #c")
    assert error == "wyrmhall: no\ufffd[2J\ufffdbody\n"
    assert asked == ["/api/admin/search?target=a%26b+%23c"]


def test_a_malformed_token_is_neither_sent_nor_printed(fails):
    error, asked = fails(b"", "tables", token="secret\nlines")
    assert "the token is malformed" in error and "secret" not in error
    assert asked == []
