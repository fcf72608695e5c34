import pytest
from sqlalchemy import select

from tests.features.play.kit import change_user, member
from tests.support.wire import start_table
from tests.tables.kit import table_of_two
from wyrmhall.match.verify import read_replay, verify
from wyrmhall.tables.schema import tables
from wyrmhall.users.events import UserBanned, UserRenamed
from wyrmhall_protocol.limits import MAX_NAME


def names(document, part="seats"):
    return [each["name"] for _, each in sorted(document[part].items())]


async def listing(hall, table):
    return (await hall.get(f"/api/tables/{table}")).json()


async def create(host, seats=2, **fields):
    return (await host.ask("create", game="dragons-breath", seats=seats, **fields))["table"]


async def test_a_ban_ends_hands_over_frees_and_closes_at_once(hall):
    cheat, ada, bo = await hall.dial(), await hall.dial(await hall.start()), await hall.dial()
    duel = await start_table([ada, cheat])
    three = await start_table([cheat, ada, bo], "dragons-breath")
    hosted, joined = await create(cheat), await create(ada, 3)
    await cheat.ask("join", table=joined)
    organised = await create(cheat, sit=False)
    for player in (ada, bo):
        await player.ask("join", table=organised)

    await change_user(hall, cheat, UserBanned, banned=True)

    assert ada.views[duel].public["result"]["winners"] == [0]
    assert ada.views[three].public["seats"]["0"].keys() >= {"bot", "resigned"}
    assert (await listing(hall, hosted))["result"]["reason"] == "cancelled"
    assert list(ada.views[joined].public["seats"]) == ["0"]
    assert ada.views[organised].status == "playing"


async def test_a_ban_that_has_been_lifted_ends_nothing(hall):
    player, _, table = await table_of_two(hall)
    await change_user(hall, player, UserBanned, banned=False)
    assert player.views[table].status == "playing"


async def test_a_new_name_holds_at_the_table_in_lists_in_the_replay_and_at_the_rematch(hall):
    ada, bo = await hall.dial(name="Ada"), await hall.dial(name="Bo")
    table = await start_table([ada, bo])
    await change_user(hall, bo, UserRenamed, name="Bodil")
    assert names(ada.views[table].public) == names(await listing(hall, table)) == ["Ada", "Bodil"]

    await ada.ask("resign", table=table)
    replay = await hall.get(f"/api/tables/{table}/replay")
    assert verify(read_replay(replay.content)).seats[1].user["name"] == "Bodil"
    await change_user(hall, bo, UserRenamed, name="Bodwin")
    again = (await ada.ask("rematch", table=table))["table"]
    assert names(ada.views[again].public, "reserved") == ["Ada", "Bodwin"]


@pytest.mark.parametrize("in_memory", [True, False])
async def test_a_reservation_follows_a_new_name(hall, in_memory):
    ada, bo = await hall.dial(name="Ada"), await hall.dial(name="Bo")
    table = await create(ada, reserved={"1": bo.user["id"]})
    if not in_memory:
        await hall.stop(hall.nodes[0])
        ada = await hall.dial(token=ada.token)
    await change_user(hall, bo, UserRenamed, name="Bodil")
    await ada.ask("watch", table=table)
    assert names(ada.views[table].public, "reserved") == ["Bodil"]


async def test_the_queue_seats_an_old_ticket_under_the_new_name(hall):
    ada, bo = await hall.dial(name="Ada"), await hall.dial(name="Bo")
    await ada.ask("queue", game="dragonheart", seats=2)
    await change_user(hall, ada, name="Bo")
    await bo.ask("queue", game="dragonheart", seats=2)
    await hall.tick(2)
    table = (await ada.push("matched"))["table"]
    assert names(await listing(hall, table)) == ["Bo", "Bo (2)"]


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        (["Wren", "wren", "Wr\u0435n"], ["Wren", "wren (2)", "Wr\u0435n (3)"]),
        (["Wren (2)", "Wren", "Wren"], ["Wren (2)", "Wren", "Wren (3)"]),
        (["w" * MAX_NAME] * 2, ["w" * MAX_NAME, "w" * (MAX_NAME - 4) + " (2)"]),
    ],
)
async def test_namesakes_are_told_apart(hall, given, shown):
    players = [await hall.dial(name=name) for name in given]
    table = await start_table(players, "dragons-breath")
    assert names(players[0].views[table].public) == shown


async def test_taking_a_neighbours_name_gets_the_number(hall):
    ada, bo = await hall.dial(name="Ada"), await hall.dial(name="Bo")
    table = await start_table([ada, bo])
    await change_user(hall, ada, UserRenamed, name="Bo")
    assert names(ada.views[table].public) == ["Bo (2)", "Bo"]
    await change_user(hall, bo, UserRenamed, name="Cy")
    assert names(ada.views[table].public) == ["Bo", "Cy"]


async def test_the_owner_of_a_name_keeps_it(hall):
    guest, owner = await hall.dial(name="Ada"), await member(hall, "Bo")
    table = await start_table([guest, owner])
    await change_user(hall, owner, UserRenamed, name="Ada")
    assert names(guest.views[table].public) == ["Ada (2)", "Ada"]


async def test_only_a_table_that_the_release_cannot_read_is_barred_to_it_and_still_loads(hall):
    player, _, table = await table_of_two(hall)
    rules = select(tables.c.rules).where(tables.c.id == table)
    await change_user(hall, player, UserRenamed, name=player.user["name"])
    assert await hall.nodes[0].store.fetch_value(rules) == 1
    await change_user(hall, player, UserRenamed, name="Ada")
    assert await hall.nodes[0].store.fetch_value(rules) == -1

    await hall.kill(hall.nodes[0])
    back = await hall.dial(token=player.token)
    await back.ask("watch", table=table)
    await back.move(table)
