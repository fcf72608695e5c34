"""`--hall-name` and `--hall-logo`, in the files that a node serves."""

import base64
import json
import shutil

import pytest

from tests.support.web import WEB
from wyrmhall.features.mail.letters import Letters
from wyrmhall.features.mail.smtp_settings import parse_sender
from wyrmhall.gateway.http.logo import MAX_BYTES, Picture, read_logo
from wyrmhall.settings import Settings, StartError

NAME = 'Zoë\'s <b>"Inn" & \\1'
PNG = (WEB / "app/public/icons/192.png").read_bytes()
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 20"><title>Zoë</title></svg>'


def logo_of(folder, content):
    (folder / "logo").write_bytes(content)
    return read_logo(str(folder / "logo"))


async def test_the_page_manifest_worker_and_icons_are_the_halls(hall, tmp_path):
    app = shutil.copytree(WEB / "app/public", tmp_path / "app")
    shutil.copy(WEB / "app/index.html", app)
    (app / "sw.js").write_text("// the worker")
    (tmp_path / "logo.png").write_bytes(PNG)
    await hall.start(web_app=app, hall_name=f" {NAME}\n", hall_logo=str(tmp_path / "logo.png"))

    page = (await hall.get("/t/abc")).text
    assert "<title>Zoë&#x27;s &lt;b&gt;&quot;Inn&quot; &amp; \\1</title>" in page
    assert "Wyrmhall" not in page
    assert '<link rel="icon" href="/icons/logo.svg"' in page
    assert '<link rel="apple-touch-icon" href="/icons/logo"' in page
    assert (await hall.get("/api/server")).json()["name"] == NAME
    worker = (await hall.get("/sw.js")).text.partition("self.hall = ")[2]
    inline = f"data:image/png;base64,{base64.b64encode(PNG).decode()}"
    assert json.loads(worker.rstrip(";\n")) == {"name": NAME, "logo": inline}
    manifest = (await hall.get("/manifest.webmanifest")).json()
    assert manifest["name"] == manifest["short_name"] == NAME
    (icon,) = manifest["icons"]
    square, given = await hall.get(icon["src"]), await hall.get("/icons/logo")
    assert square.headers["Content-Type"] == icon["type"]
    assert inline in square.text
    assert (given.headers["Content-Type"], given.content) == ("image/png", PNG)


def test_every_letter_names_the_hall():
    letters = Letters(lambda: "https://example.org", NAME)
    item = {"id": "a", "kind": "friend_request", "text": "Bob asks"}
    for letter in (
        letters.confirmation("a@example.org", "Ada", "t", 1),
        letters.reset("a@example.org", "Ada", "t", 1),
        letters.notice("a@example.org", "Ada"),
        letters.digest("a@example.org", "Ada", "t", [item], 0),
    ):
        assert NAME in letter.subject
        assert NAME in letter.text
        assert "Wyrmhall" not in letter.subject + letter.text
    assert parse_sender("", "example.org", NAME).display_name == NAME


@pytest.mark.parametrize("name", ["", "  ", "x" * 41, "Inn\x1b[2J", "Inn\udcff"])
def test_a_bad_name_is_refused(name):
    with pytest.raises(StartError, match="--hall-name must"):
        Settings(hall_name=name)


@pytest.mark.parametrize(
    "content, kind",
    [
        (PNG, "png"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF\0\xff\xd9", "jpeg"),
        (b"RIFF\n\0\0\0WEBPVP8L", "webp"),
        (b"GIF89a\1\0\1\0", "gif"),
        *((SVG.encode(each), "svg+xml") for each in ("utf-8", "utf-8-sig", "utf-16")),
        (b'\r\n<?xml version="1.0"?>\r\n' + SVG.encode(), "svg+xml"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_logo_is_known_by_its_content_and_not_its_name(tmp_path, content, kind):
    assert logo_of(tmp_path, content) == Picture(content.lstrip(), f"image/{kind}")


@pytest.mark.parametrize(
    "content, cause",
    [
        (b"", "not a whole PNG, JPEG, WebP, GIF or SVG file$"),
        (b"<html>Not found</html>", "not a whole PNG"),
        (PNG[:200], "not a whole PNG"),
        (b"<svg>\n<g></svg>", "mismatched tag: line 2"),
        (b"<svg/>", "lacks xmlns="),
        (b'<?xml version="1.0" encoding="ANSI"?><svg/>', "unknown encoding"),
        (PNG + bytes(MAX_BYTES), "larger than 512 KiB"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_bad_logo_is_refused_with_its_cause(tmp_path, content, cause):
    with pytest.raises(StartError, match=f"--hall-logo: .*{cause}"):
        logo_of(tmp_path, content)


async def test_a_missing_logo_stops_the_start(hall, tmp_path):
    with pytest.raises(StartError, match=r"--hall-logo: cannot use .*gone\.png: No such file"):
        await hall.start(hall_logo=str(tmp_path / "gone.png"))
