"""`--hall-name` and `--hall-logo`, in the files that a node serves."""

import io
import json
import shutil

import pytest
from PIL import Image

from tests.support.web import WEB
from wyrmhall.features.mail.letters import Letters
from wyrmhall.features.mail.smtp_settings import parse_sender
from wyrmhall.gateway.http.logo import MAX_BYTES, draw_icons
from wyrmhall.settings import Settings, StartError

NAME = 'Zoë\'s <b>"Inn" & \\1'
RED = (200, 0, 0, 255)
SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" {}><rect width="40" height="20" fill="#c80000"/></svg>'
)


def picture(format, size=(400, 200), mode="RGB", colour=RED[:3]):
    Image.new(mode, size, colour).save(data := io.BytesIO(), format)
    return data.getvalue()


def icons_of(folder, data):
    (folder / "logo").write_bytes(data)
    return draw_icons(str(folder / "logo"))


async def test_the_page_manifest_worker_and_icons_are_the_halls(hall, tmp_path):
    app = shutil.copytree(WEB / "app/public", tmp_path / "app")
    shutil.copy(WEB / "app/index.html", app)
    (app / "sw.js").write_text("// the worker")
    (tmp_path / "logo.png").write_bytes(picture("PNG"))
    await hall.start(web_app=app, hall_name=f" {NAME}\n", hall_logo=str(tmp_path / "logo.png"))

    page = (await hall.get("/t/abc")).text
    assert "<title>Zoë&#x27;s &lt;b&gt;&quot;Inn&quot; &amp; \\1</title>" in page
    assert "Wyrmhall" not in page
    assert '<link rel="icon" href="/icons/logo.png"' in page
    assert (await hall.get("/api/server")).json()["name"] == NAME
    worker = (await hall.get("/sw.js")).text.partition("self.hall = ")[2]
    assert json.loads(worker.rstrip(";\n"))["name"] == NAME
    manifest = (await hall.get("/manifest.webmanifest")).json()
    assert manifest["name"] == manifest["short_name"] == NAME
    for own in (app / "icons").iterdir():
        icon = Image.open(io.BytesIO((await hall.get(f"/icons/{own.name}")).content))
        with Image.open(own) as replaced:
            assert icon.size == replaced.size
        assert icon.getpixel((icon.width // 2, icon.height // 2)) == RED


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
    "data",
    [
        *map(picture, ("PNG", "JPEG", "WEBP", "GIF")),
        SVG.format('viewBox="0 0 40 20"').encode(),
        SVG.format('width="4cm" height="2cm" viewBox="0 0 40 20"').encode("utf-8-sig"),
        b'\r\n<?xml version="1.0"?>\r\n' + SVG.format('width="40" height="20"').encode(),
    ],
    ids=["png", "jpeg", "webp", "gif", "svg", "svg in cm", "svg with a prologue"],
)
def test_a_wide_logo_is_fitted_and_not_stretched(tmp_path, data):
    icon = Image.open(io.BytesIO(icons_of(tmp_path, data)["icons/512.png"]))
    assert icon.size == (512, 512)
    assert icon.getbbox() == pytest.approx((0, 128, 512, 384), abs=1)
    assert icon.getpixel((256, 256)) == pytest.approx(RED, abs=3)


@pytest.mark.parametrize(
    "data, cause",
    [
        (b"", "is not a PNG, JPEG, WebP, GIF or SVG file"),
        (b"<!doctype html><p>Not found", "is not a PNG"),
        (picture("PNG")[:200], "truncated"),
        (b"<svg", "cannot use"),
        (picture("PNG", (5000, 1)), "more than 4096 pixels"),
        (picture("PNG", mode="RGBA", colour=0), "nothing is drawn"),
        (bytes(MAX_BYTES + 1), "larger than 5 MiB"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_bad_logo_is_refused_with_its_cause(tmp_path, data, cause):
    with pytest.raises(StartError, match=f"--hall-logo: .*{cause}"):
        icons_of(tmp_path, data)


async def test_a_missing_logo_stops_the_start(hall, tmp_path):
    with pytest.raises(StartError, match=r"--hall-logo: cannot use .*gone\.png: No such file"):
        await hall.start(hall_logo=str(tmp_path / "gone.png"))
