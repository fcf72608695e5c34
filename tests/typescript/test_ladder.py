import json

import pytest

from tests.typescript.test_packed_sdk import node
from wyrmhall_client import connect


@pytest.mark.long
async def test_a_bot_climbs_hears_its_events_and_exports_its_game(project, start_server):
    server = start_server()
    async with connect(server.url) as owner:
        await owner.account.register("Owner", "long enough")
        token = (await owner.account.bot_token("Climber"))["token"]
    async with node(project / "climber.js", server.url, token) as output:
        seen = json.loads(await output)
    (rung,) = seen["rungs"]
    assert (rung["rating"]["games"], rung["state"]) == (1, "away")
    assert seen["exported"] == [rung["table"]]
    patches = (await owner.api.frames(rung["table"]))["patches"]
    events = [it for patch in patches for it in patch["events"] if "table." not in it["kind"]]
    assert len(seen["told"]) > len(events) / 2
    assert seen["told"] == events[: len(seen["told"])]
