import json
from contextlib import aclosing

import httpx
import pytest

from wyrmhall_client import errors
from wyrmhall_client.desk import overlay_stream


def use(server, dial):
    ada = dial()
    ada.ask("hello")
    table = ada.ask("create", game="dragonheart", seats=2)["table"]
    ada.ask("add_bot", table=table)
    key = ada.ask("desk_revoke", old=ada.ask("desk")["key"])["key"]
    ada.ask("desk_show", table=table)
    ada.ask("desk_seek", table=table, seq=1)
    ada.ask("desk_set", standings=False)
    ada.hear("desk_changed")
    url, headers = f"{server.url}/api/overlay/stream", {"Authorization": f"Bearer {key}"}
    with httpx.stream("GET", url, headers=headers, timeout=120, trust_env=False) as response:
        data = next(line for line in response.iter_lines() if line.startswith("data:"))
    ada.checker.received(json.loads(data.removeprefix("data:")))
    ada.ask("resign", table=table)


async def use_the_sdk(connect):
    ada = await connect()
    table = await ada.create("dragonheart", 2)
    await table.add_bot()
    await table.resign()
    changes = ada.pushes("desk_changed")
    desk = await ada.desk.get()
    assert (await anext(changes))["version"] == desk["version"]
    await ada.desk.show(table.id)
    await ada.desk.seek(table.id, 1)
    await ada.desk.set(names=False)
    async with aclosing(overlay_stream(ada.address, desk["key"])) as overlay:
        scene, snapshot = await anext(overlay), await anext(overlay)
        assert (scene["names"], snapshot["seq"]) == (False, scene["held"]["first"])
        await ada.desk.revoke()
        with pytest.raises(errors.Unauthorized):
            await anext(overlay)


async def repeat(twice, dial):
    ada = await dial()
    table = (await ada.ask("create", game="dragonheart", seats=2))["table"]
    await (await dial()).ask("join", table=table)
    await ada.view(table, lambda view: view.status == "playing")
    await twice.same(ada, "desk")
    await twice.same(ada, "desk_show", table=table)
    await twice.same(ada, "desk_seek", table=table, seq=1)
    await twice.same(ada, "desk_set", hands=False)
    await twice.same(ada, "desk_revoke", old=(await ada.ask("desk"))["key"])
