"""`--embed-origins`: which pages may be framed, and by whom."""

import pytest

from tests.support.web import WEB
from wyrmhall.gateway.http.embedding import embed_origins
from wyrmhall.settings import Settings, StartError

SITES = "https://a.example http://b.example:8080"


async def framing(hall, path):
    """Who may frame the page, and whether the app is told that it is embedded."""
    response = await hall.get(path)
    policy = response.headers["Content-Security-Policy"]
    return policy.rpartition("frame-ancestors ")[2], 'name="embed-origins"' in response.text


async def test_a_page_can_be_framed_only_if_it_runs_embedded(hall):
    await hall.start(web_app=WEB / "app", embed_origins=SITES.replace(" ", ","))
    for path in ("/embed/t/abc", "/embed/t/abc/replay", "/embed/tv/dragonheart", "/%65mbed/t/abc"):
        assert await framing(hall, path) == (SITES, True), path
    for path in ("/", "/t/abc", "/account", "/embedded", "/embed/..%2Faccount", "/api/games"):
        assert await framing(hall, path) == ("'none'", False), path
    assert (await hall.get("/api/server")).json()["embeddable"]


async def test_by_default_nothing_can_be_framed(hall):
    await hall.start(web_app=WEB / "app")
    assert await framing(hall, "/embed/t/abc") == ("'none'", False)
    assert "embeddable" not in (await hall.get("/api/server")).json()


@pytest.mark.parametrize(
    "typed, origins",
    [
        (" HTTPS://Example.org:443/ , https://example.org,", ["https://example.org"]),
        (
            "http://localhost:3000,http://127.0.0.1:80",
            ["http://localhost:3000", "http://127.0.0.1"],
        ),
        ("https://bücher.example", ["https://xn--bcher-kva.example"]),
        ("https://example.org,*", ["*"]),
    ],
)
def test_origins_are_spelt_as_a_browser_spells_them(typed, origins):
    assert embed_origins(Settings(embed_origins=typed)) == origins


@pytest.mark.parametrize(
    "typed",
    [
        "example.org",
        "https://example.org/club",
        "https://*.example.org",
        "https://example.org:99999",
        "https://example..org",
        "https://example.org; script-src *",
    ],
)
def test_what_is_not_an_origin_is_refused(typed):
    with pytest.raises(StartError, match="--embed-origins takes origins such as"):
        embed_origins(Settings(embed_origins=typed))
