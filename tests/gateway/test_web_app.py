"""The built browser app, as a node serves it."""

import os

import pytest

PAGE = "<!doctype html>" + "<p>Wyrmhall</p>" * 100


@pytest.fixture
async def get(hall, tmp_path):
    app = tmp_path / "app"
    (app / "assets").mkdir(parents=True)
    (app / "index.html").write_text(PAGE)
    (app / "assets" / "main-1a2b.js").write_text("let a;")
    for secret in (app / ".secret", tmp_path / "secret"):
        secret.write_text("a secret")
    await hall.start(web_app=app)
    return hall.get


@pytest.mark.parametrize("path", ["/", "/index.html", "/t/abc", "/u/Zo%C3%AB", "/" + "a" * 5000])
async def test_every_page_is_the_app_and_is_checked_for_a_newer_one(get, path):
    response = await get(path)
    assert (response.text, response.headers["cache-control"]) == (PAGE, "no-cache")
    assert response.headers["content-encoding"] == "gzip"
    again = await get(path, headers={"If-None-Match": response.headers["etag"]})
    assert (again.status_code, again.content) == (304, b"")


@pytest.mark.parametrize(
    "name, media_type",
    [
        ("index.html", "text/html"),
        ("sw.js", "text/javascript"),
        ("manifest.webmanifest", "application/manifest+json"),
    ],
)
async def test_a_new_build_with_the_same_size_and_time_is_sent_again(
    get, tmp_path, name, media_type
):
    file = tmp_path / "app" / name
    file.write_text(PAGE)
    headers, built = (await get(f"/{name}")).headers, file.stat().st_mtime_ns
    assert headers["content-type"].startswith(media_type)
    assert headers["cache-control"] == "no-cache"
    file.write_text(PAGE.upper())
    os.utime(file, ns=(built, built))
    assert (await get(f"/{name}", headers={"If-None-Match": headers["etag"]})).text == PAGE.upper()


async def test_an_asset_is_kept_for_ever(get):
    response = await get("/assets/main-1a2b.js")
    assert (response.text, "immutable" in response.headers["cache-control"]) == ("let a;", True)
    assert response.headers["content-type"].startswith("text/javascript")
    again = await get("/assets/main-1a2b.js", headers={"If-None-Match": response.headers["etag"]})
    assert again.status_code == 304


@pytest.mark.parametrize("path", ["/assets/old-9z.js", "/assets/", "/api/nothing"])
async def test_a_missing_asset_or_route_is_not_answered_with_the_app(get, path):
    response = await get(path)
    assert (response.status_code, response.json()["code"]) == (404, "not_found")


@pytest.mark.parametrize("path", ["/.secret", "/%2e%2e/secret", "/a/..%2f..%2fsecret"])
async def test_no_file_is_served_that_is_hidden_or_outside_the_app(get, path):
    assert (await get(path)).text == PAGE


async def test_a_node_without_the_app_says_how_to_get_it(hall, tmp_path):
    await hall.start(web_app=tmp_path / "missing")
    assert "without its browser app" in (await hall.get("/t/abc")).text
