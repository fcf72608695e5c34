import re
from typing import get_args

import pytest

from tests.client.helpers import PASSWORD, dealt, play_out, unique
from tests.compatibility import tour
from tests.support import tours
from wyrmhall_client import Api, errors, login, redeem
from wyrmhall_protocol.api import ROUTES
from wyrmhall_protocol.pushes import PUSHES
from wyrmhall_protocol.requests import REQUESTS


async def test_a_guest_moves_to_another_device_registers_and_logs_out(user, server):
    guest, name = await user("Ann"), unique("Ann")
    await guest.account.rename("Anna")
    assert guest.user["name"] == "Anna"
    code = (await guest.account.transfer_code())["code"]
    assert (await redeem(server.url, code))["user"] == guest.user
    assert (await guest.account.register(name, PASSWORD))["registered"]
    await guest.account.change_password(PASSWORD, PASSWORD * 2)
    with pytest.raises(errors.Unauthorized):
        await login(server.url, name, PASSWORD)
    other = await user(token=(await login(server.url, name, PASSWORD * 2))["token"])
    pushes = guest.pushes("notice")
    await other.account.logout(everywhere=True)
    with pytest.raises(errors.Revoked):
        await anext(pushes)


async def test_bot_accounts_come_and_go_with_their_owner(user):
    owner, name = await user(), unique("Bot")
    await owner.account.register(unique("Owner"), PASSWORD)
    bot = await user(token=(await owner.account.bot_token(name))["token"])
    assert await owner.account.bots() == [bot.user]
    await owner.account.revoke_bot(name)
    assert await owner.account.bots() == []
    await owner.account.delete(PASSWORD)
    with pytest.raises(errors.Unauthorized):
        await user(token=owner.token)


async def test_the_routes_about_the_server(server, user):
    api = Api(server.ws_url)
    assert (await api.health())["ok"] and (await api.readiness())["ok"]
    assert "# TYPE" in await api.metrics()
    client = await user()
    assert await api.server() == client.server
    assert abs(await client.ping() - client.server_time()) < 60_000
    assert "dragonheart" in [game["id"] for game in await api.games()]
    assert await api.game_schema("dragonheart")
    assert "asyncapi" in await api.asyncapi() and "openapi" in await api.openapi()
    with pytest.raises(errors.NotFound):
        await api.table("no such table?")


async def test_the_routes_about_a_match_and_its_players(user):
    ann, bo = await user(), await user()
    for client in (ann, bo):
        await client.account.register(unique("Åsa "), PASSWORD)
    tables, api = await dealt(ann, bo, rated=True), ann.api
    table = tables[0].id
    assert (await api.table(table))["status"] == "playing"
    assert len((await api.tables(game="dragonheart", status="playing", limit=1))["tables"]) == 1
    stream = api.stream(table)
    assert (await anext(stream))["type"] == "snapshot"
    result, _ = await play_out(*tables)
    assert [message async for message in stream][-1]["public"]["result"] == result
    assert (await api.replay(table))["result"] == result
    assert (await api.frames(table, 1))["snapshot"]["seat"] == 1
    while not (await api.profile(ann.user["name"]))["ratings"]:
        pass
    assert [each["table"]["id"] for each in (await api.history(bo.user["id"]))["matches"]] == [
        table
    ]
    assert isinstance(await api.leaderboard("dragonheart", limit=5), list)
    assert await api.leaderboard("dragonheart", bots=True) == []


async def test_tv_names_a_live_match_by_socket_and_by_stream(user):
    owl = await user()
    await dealt(await user(), await user(), "dragonlance")
    channel = await owl.tv("dragonlance")
    while (featured := (await anext(channel))["table"]) is None:
        pass
    assert (await owl.watch(featured)).public["game"] == "dragonlance"
    await owl.leave_tv("dragonlance")
    assert all([each["type"] == "tv" async for each in channel])
    stream = owl.api.tv_stream("dragonlance")
    while (message := await anext(stream))["type"] != "snapshot":
        pass
    await stream.aclose()
    assert message["public"]["game"] == "dragonlance"


async def test_the_sdk_makes_every_request_calls_every_route_and_gets_every_push(start_server):
    with tours.services() as settings:
        server = start_server(**tour.SETTINGS | settings)
        steps = await tour.record(server.port, "msgpack", tours.parts("use_the_sdk"))
    accepted = [step["request"] for step in steps if step.get("reply", {}).get("type") == "ok"]
    assert {request["type"] for request in accepted} == set(REQUESTS)
    paths = [step["http"][1].partition("?")[0] for step in steps if step.get("status") == 200]
    for route in ROUTES:
        pattern = re.sub(r"{\w+}", "[^/]+", route.path)
        assert any(re.fullmatch(pattern, path) for path in paths), route.path
    tags = {get_args(push.__annotations__["type"])[0] for push in PUSHES}
    assert {step["push"]["type"] for step in steps if "push" in step} == tags
