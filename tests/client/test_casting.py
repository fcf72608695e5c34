import sys

import pytest

from tests.client.helpers import dealt
from tests.support import short_cast
from tests.support.servers import Server
from wyrmhall_client import errors


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    command = [sys.executable, "-c", short_cast.SCRIPT]
    with Server(tmp_path_factory.mktemp("cast"), command=command) as server:
        yield server


async def test_a_caster_has_every_hand_across_a_reconnect_and_can_step_back(user, relay):
    caster = await user(at=relay)
    tables = await dealt(await user(), await user(), casters=[caster.user["id"]])
    shown = await caster.watch(tables[0].id, view="open")
    relay.once("up", lambda message: message["type"] == "ping", relay.cut)
    await caster.ping()
    seq = await tables[0].move(tables[0].prompt["moves"][0])
    for table in (shown, *tables):
        await table.until(lambda table: table.seq == seq)
    assert shown.hands == tables[0].hands | tables[1].hands
    assert shown.hands.keys() == {0, 1}

    direct = await user(token=caster.token)
    frames = await direct.api.frames(shown.id, "open", since=seq - 1)
    assert [frame["seq"] for frame in (frames["snapshot"], *frames["patches"])] == [seq - 1, seq]


async def test_a_player_who_asks_for_open_hands_is_refused_and_plays_on(user):
    ada, bo, caster = await user(), await user(), await user()
    made = await ada.challenges.send(bo.user["id"], "dragonheart", casters=[caster.user["id"]])
    assert made.public["casters"] == [caster.user]
    with pytest.raises(errors.Forbidden):
        await ada.watch(made.id, view="open")
    await bo.challenges.accept(made.id)
    await made.until(lambda table: len(table.public["seats"]) == 2)
