import asyncio
import dataclasses

import pytest
from sqlalchemy import delete

from tests.features.privacy.kit import DATA, finished_match, signed
from tests.support.occasions import dated_tournament, new_clan
from tests.support.wire import start_table
from wyrmhall.features.accounts.tokens import tokens
from wyrmhall.settings import Settings, StartError
from wyrmhall_client import Api, connect, errors
from wyrmhall_protocol.api import ROUTES
from wyrmhall_protocol.messages import EVENT_STREAM, Route

CODE, ADMIN_TOKEN = "open sesame", "the operator's own token"
CLOSED = {"pass_code": CODE, "closed_api": True, "admin_token": ADMIN_TOKEN}
OPEN_ROUTES = {
    "/healthz",
    "/readyz",
    "/metrics",
    "/api/server",
    "/api/games",
    "/api/games/{game}/schema",
    "/api/spec/asyncapi.json",
    "/api/spec/openapi.json",
    "/api/spec/schema.json",
}


@pytest.fixture
async def players(hall):
    hall.settings = dataclasses.replace(hall.settings, **CLOSED)
    return [await hall.dial(pass_code=CODE) for _ in range(2)]


async def ban(hall, wire):
    headers = {"Authorization": f"Bearer {ADMIN_TOKEN}"}
    body = {"target": wire.user["id"]}
    (
        await hall.request("POST", "/api/admin/ban-user", json=body, headers=headers)
    ).raise_for_status()


def test_the_flag_needs_a_pass_code():
    with pytest.raises(StartError, match="--closed-api needs --pass-code"):
        Settings(closed_api=True)


def test_a_new_route_is_closed_unless_it_says_otherwise():
    assert Route("/api/new", "New").access == "hall"
    assert {route.path for route in ROUTES if route.access == "open"} == OPEN_ROUTES


async def test_only_the_open_routes_answer_without_a_members_token(hall, players):
    ada, bo = players
    names = {"table": await finished_match(players), "user": ada.user["id"], "game": "dragonheart"}
    names |= await ada.ask("clan_create", **new_clan())
    names |= await ada.ask("tournament_create", **dated_tournament(hall.clock.now()))
    await ban(hall, bo)
    for route in ROUTES:
        await hall.advance(100)
        path, is_open = route.path.format(**names), route.path in OPEN_ROUTES
        for headers, refusal in (({}, 401), ({"Authorization": f"Bearer {CODE}"}, 401)):
            assert (await hall.get(path, headers=headers)).status_code == (is_open * 200 or refusal)
        if route.access == "hall":
            assert (await hall.request("HEAD", path)).status_code == 401
            assert (await hall.get(path, headers=signed(bo))).status_code == 403
        if route.access == "hall" and route.media_type != EVENT_STREAM:
            response = await hall.get(path, headers=signed(ada))
            assert (response.status_code, response.headers["Cache-Control"]) == (200, "no-store")
    assert (await hall.get("/api/users/nobody")).status_code == 401
    assert (await hall.get("/t/any")).status_code == 200
    assert (await hall.get(DATA, headers=signed(bo))).status_code == 200


async def test_the_server_says_that_it_is_closed(hall, players):
    assert (await hall.get("/api/server")).json()["closed_api"] is True
    paths = (await hall.get("/api/spec/openapi.json")).json()["paths"]
    unsecured = {path for path in paths for it in paths[path].values() if "security" not in it}
    assert unsecured == {*OPEN_ROUTES, "/mail/unsubscribe"}


async def test_a_pass_code_alone_leaves_the_api_open(hall):
    await hall.start(pass_code=CODE)
    assert (await hall.get("/api/tables")).status_code == 200
    assert "closed_api" not in (await hall.get("/api/server")).json()


@pytest.mark.parametrize("cause", ["logout", "delete_account", "ban", "lost news"])
async def test_a_stream_ends_with_its_token(cause, hall, players):
    table = await start_table(players)
    owl = await hall.dial(await hall.start(), pass_code=CODE)
    paths = (f"/api/tables/{table}/stream", "/api/tv/dragonheart/stream")
    streams = [asyncio.create_task(hall.get(path, headers=signed(owl))) for path in paths]
    innocent = asyncio.create_task(hall.get(paths[0], headers=signed(players[0])))
    await hall.tick()
    assert not any(stream.done() for stream in streams)

    if cause == "ban":
        await ban(hall, owl)
    elif cause == "lost news":
        await hall.nodes[0].store.execute(delete(tokens).where(tokens.c.user_id == owl.user["id"]))
        await hall.advance(hall.settings.cleanup_ms)
    else:
        await owl.ask(cause)
    await hall.tick()
    assert all("snapshot" in stream.result().text for stream in streams)
    assert not innocent.done()
    await players[0].ask("resign", table=table)
    await innocent


async def test_the_sdk_plays_checks_and_streams_there(start_server):
    server = start_server(**CLOSED)
    with pytest.raises(errors.Unauthorized):
        await Api(server.url).tables()
    async with connect(server.url, pass_code=CODE) as ada:
        table = await ada.create("dragonheart", 2)
        await table.add_bot()
        await table.resign()
        assert (await table.fair_deal()).verdict == "verified"
        assert [each["type"] async for each in ada.api.stream(table.id)] == ["snapshot"]
