"""The admin token of a node on PostgreSQL, which has no store file."""

import pytest

from wyrmhall.gateway.http.admin import admin_token
from wyrmhall.settings import Settings


def test_none_is_made(tmp_path, caplog):
    assert admin_token(Settings(data=tmp_path), None) is None
    assert list(tmp_path.iterdir()) == caplog.records == []


def test_one_that_is_left_is_used_unless_one_is_given(tmp_path, caplog):
    caplog.set_level("INFO")
    (tmp_path / "admin.token").write_text("left\n")
    assert admin_token(Settings(data=tmp_path, admin_token="g" * 16), None) == "g" * 16
    assert admin_token(Settings(data=tmp_path), None) == "left"
    assert caplog.messages == [f"the admin token is the one in {tmp_path / 'admin.token'}"]


@pytest.mark.parametrize(
    "spoil",
    [lambda path: path.mkdir(), lambda path: path.touch(), lambda path: path.write_bytes(b"\xff")],
    ids=["unreadable", "empty", "not text"],
)
def test_an_unusable_file_does_not_stop_the_node(tmp_path, caplog, spoil):
    spoil(tmp_path / "admin.token")
    assert admin_token(Settings(data=tmp_path), None) is None
    assert "takes no admin commands" in caplog.text
