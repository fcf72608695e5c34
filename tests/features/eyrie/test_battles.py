import msgspec
import pytest

from tests.features.eyrie.kit import bag, fight, hatched
from tests.features.moderation.kit import TOKEN, Operator, register
from tests.support.wire import start_table
from wyrmhall.features.eyrie.rewards import is_rewarded
from wyrmhall.match.origin import Origin
from wyrmhall.tables.events import Player, TableClosed
from wyrmhall_protocol.fields import DAY_MS

WON = Player("ada", 0, 1, moves=6)


def closed(*players, **fields):
    event = TableClosed("t", "dragon-arena", Origin("queue"), False, True, "knockout", [*players])
    return msgspec.structs.replace(event, **fields)


async def publish(hall, event):
    node = hall.nodes[0]
    await node.store.write(lambda connection: node.events.emit(connection, event))
    await hall.settle()


async def brought(hall, players):
    table = await start_table(players, "dragon-arena")
    joins = [entry for entry in await hall.journal(table) if "user" in entry]
    return [entry.get("loadout") for entry in joins]


async def test_a_battle_earns_the_arenas_shards_and_leaves_the_first_egg_free(hall):
    ada, bo = await hall.dial(), await hall.dial()
    table = await fight(ada, bo, {"arena": "volcano"})
    await hall.settle()
    assert (await bag(ada), await bag(bo)) == ({"flame-shard": 2}, {"flame-shard": 1})
    eyrie = await ada.ask("hatch", egg="flame", name="Pip")
    assert (eyrie["care"], eyrie["rewards_left"], eyrie["last_reward"]["table"]) == (6, 4, table)
    assert eyrie["mastery"]["parts"][-1] == {"id": "wins", "count": 1, "points": 2}
    assert await bag(ada) == {"flame-shard": 2}

    table = await start_table([ada, bo], "dragon-arena")
    for player in (ada, bo) * 4:
        await player.move(table)
        await hall.settle()
    await bo.ask("resign", table=table)
    await hall.settle()
    assert (await bag(ada), await bag(bo)) == ({"flame-shard": 2}, {"flame-shard": 1})


@pytest.mark.parametrize(
    "event",
    [
        closed(WON, game="dragonheart"),
        closed(WON, finished=False),
        closed(WON, options={"format": "duel", "strength": "true"}),
        closed(Player("ada", 0, 1, moves=0)),
    ],
    ids=["another game", "aborted", "a wild fight", "left to the clock"],
)
def test_some_matches_earn_nothing(event):
    assert is_rewarded(closed(WON))
    assert not is_rewarded(event)


async def test_rewards_stop_at_the_daily_cap_and_a_draw_is_no_win(hall):
    await hall.start(ping_ms=2**40)
    ada = await hall.dial()
    won = msgspec.structs.replace(WON, user=ada.user["id"])
    for reason in ("draw", *["knockout"] * 6):
        await publish(hall, closed(won, reason=reason))
    eyrie = await ada.ask("eyrie")
    assert (eyrie["rewards_left"], eyrie["mastery"]["parts"][-1]["count"]) == (0, 4)
    assert await bag(ada) == {"frost-shard": 9}
    await hall.advance(DAY_MS)
    await publish(hall, closed(won))
    assert await bag(ada) == {"frost-shard": 11}


async def test_a_late_reward_follows_a_guest_who_has_signed_in_and_skips_the_deleted(hall):
    ada, guest = await hall.dial(), await hall.dial()
    await ada.ask("carry_over", token=guest.token)
    await publish(hall, closed(Player(guest.user["id"], 0, 1, moves=6), Player("x", 1, 2, moves=6)))
    assert await bag(ada) == {"frost-shard": 2}


async def test_a_seat_brings_the_team_which_goes_unnamed_while_its_master_is_muted(hall):
    await hall.start(admin_token=TOKEN)
    ada, bo, operator = await register(hall, "Ada"), await hall.dial(), Operator(hall)
    eyrie = await ada.ask(
        "set_team", dragons=[await hatched(ada, name="Rude")], artifact="tin-crown"
    )
    team, none = await brought(hall, [ada, bo])
    assert (team["dragons"][0]["name"], team["borrowed"], none) == ("Rude", True, None)

    user, species = ada.user["id"], eyrie["dragons"][0]["species_name"]
    await operator.post("mute-user", user, duration="1 day")
    assert (await brought(hall, [ada, bo]))[0]["dragons"][0]["name"] == species
    for path in ("/api/masters", f"/api/users/{user}/master"):
        text = (await hall.get(path)).text
        assert species in text
        assert "Rude" not in text
    assert (await operator.get("user", target=user))["dragons"] == ["Rude"]
    await operator.post("rename", user)
    assert (await ada.ask("eyrie"))["dragons"][0]["name"] == species


async def test_masters_are_listed_by_mastery_with_their_ranks_and_without_guests_or_the_banned(
    hall,
):
    await hall.start(admin_token=TOKEN)
    ada, bo, cy = [await register(hall, name) for name in ("Ada", "Bo", "Cy")]
    newcomer = (await hall.get("/api/users/Cy/master")).json()
    assert newcomer == {"user": cy.user, "mastery": 0, "title": "Egg Warmer", "dragons": 0}
    for wire in (ada, bo, cy, await hall.dial()):
        await hatched(wire)
    await fight(bo, ada, rated=True, clock={"turn_ms": 60_000, "bank_ms": 60_000})
    await Operator(hall).post("ban-user", "Cy")
    cards = (await hall.get("/api/masters")).json()["masters"]
    listed = [(card["user"]["name"], card["mastery"], card["rank"]) for card in cards]
    assert listed == [("Bo", 22, "Kindler"), ("Ada", 20, "Ember")]
