"""Players know of a table's casters before they sit, and no caster ever plays there."""

import pytest

from tests.features.casting.kit import DELAY_MS, carry, cast_table
from tests.features.moderation.kit import bot_of
from tests.features.play.kit import change_user
from tests.features.privacy.kit import member, pass_minutes, tables_holding
from tests.support.accounts import PASSWORD
from tests.support.wire import start_table
from wyrmhall.match.answers import Setup
from wyrmhall.match.origin import QUEUE
from wyrmhall.match.verify import read_replay, verify
from wyrmhall.tables.opener import TableOpener
from wyrmhall.users.events import UserRenamed
from wyrmhall_protocol.entries import Joined
from wyrmhall_protocol.topics.privacy import DELETED_NAME

DUEL = {"game": "dragonheart", "seats": 2}
NOTICE = "A caster will see every hand"


async def listing(hall, table):
    return (await hall.get(f"/api/tables/{table}")).json()


async def inbox_text(wire):
    return (await wire.push("inbox_item"))["item"]["text"]


@pytest.mark.parametrize(
    ("asked", "delay_ms"), [(0, DELAY_MS), (5_000, DELAY_MS), (90_000, 90_000)]
)
async def test_a_table_shows_its_casters_and_is_at_least_a_minute_behind(hall, asked, delay_ms):
    host, cass = await hall.dial(), await member(hall, "Cass")
    typed = ["  cass ", cass.user["id"]]
    table = (await host.ask("create", **DUEL, casters=typed, delay_ms=asked))["table"]
    (listed,) = (await hall.get("/api/tables")).json()["tables"]
    for shown in (host.views[table].public, listed):
        assert (shown["casters"], shown["delay_ms"]) == ([cass.user], delay_ms)


async def test_an_empty_list_of_casters_makes_a_plain_table(hall):
    host = await hall.dial()
    table = (await host.ask("create", **DUEL, casters=[]))["table"]
    assert not {"casters", "delay_ms"} & host.views[table].public.keys()


async def test_every_invitation_says_that_hands_will_be_seen(hall):
    host, bo, cy, cass = [await member(hall, name) for name in ("Ada", "Bo", "Cy", "Cass")]
    await host.ask("create", **DUEL, casters=["Cass"], reserved={"1": "Bo"})
    await host.ask("challenge", **DUEL, casters=["Cass"], user="Cy")
    assert NOTICE in await inbox_text(bo)
    assert NOTICE in await inbox_text(cy)
    (challenge,) = (await cy.ask("list_challenges"))["challenges"]
    assert challenge["listing"]["casters"] == [cass.user]


async def test_a_rematch_keeps_the_casters_and_its_offer_says_so(hall):
    (ada, bo), table, cass = await cast_table(hall)
    await ada.ask("resign", table=table)
    again = (await ada.ask("rematch", table=table))["table"]
    assert (await bo.push("rematch_offer"))["offer"]["casters"] == [cass.user]
    assert NOTICE in await inbox_text(bo)
    await cass.ask("watch", table=again, view="open")


async def test_a_table_is_not_made_with_a_caster_among_its_players(hall):
    host, cass = await member(hall, "Ada"), await member(hall, "Cass")
    await bot_of(hall, cass, "Cassbot")
    for request, fields, cause in [
        ("create", {"casters": ["Ada"]}, "send `sit: false`"),
        ("create", {"casters": ["Cass"], "reserved": {"1": "Cass"}}, "'Cass' cannot play"),
        ("create", {"casters": ["Cassbot"], "reserved": {"1": "Cass"}}, "'Cass' cannot play"),
        ("challenge", {"casters": ["Cass"], "user": "Cass"}, "'Cass' cannot play"),
        ("challenge", {"casters": ["Cass"], "user": "Cassbot"}, "'Cassbot' cannot play"),
        ("create", {"casters": ["Nobody"]}, "there is no user 'Nobody'"),
    ]:
        assert cause in (await host.refusal(request, **DUEL, **fields)).message
    await change_user(hall, cass, banned=True)
    assert "is banned" in (await host.refusal("create", **DUEL, casters=["Cass"])).message
    assert (await host.ask("my_tables"))["tables"] == []


@pytest.mark.parametrize("named", ["Cass", "Cassbot"])
async def test_a_caster_their_bots_and_their_owner_cannot_join(hall, named):
    host, cass = await hall.dial(), await member(hall, "Cass")
    bots = [await bot_of(hall, cass, name) for name in ("Cassbot", "Otherbot")]
    table = (await host.ask("create", **DUEL, casters=[named]))["table"]
    for wire in (cass, *bots):
        for request in ("may_join", "join"):
            assert (await wire.refusal(request, table=table)).code == "forbidden"
    await (await hall.dial()).ask("join", table=table)


async def test_a_server_made_table_leaves_out_a_caster_who_plays_or_is_gone(hall):
    ada, bo, cass = [await member(hall, name) for name in ("Ada", "Bo", "Cass")]
    node, gone = hall.nodes[0], {"id": "gone", "name": "Gone"}
    setup = Setup("dragonheart", 2, {}, casters=(ada.user, gone, cass.user))
    seating = [Joined(0, ada.user), Joined(1, bo.user)]
    table = await TableOpener(node.tables, node.router).open(setup, QUEUE, seating)
    shown = await listing(hall, table.id)
    assert (shown["casters"], shown["delay_ms"]) == ([cass.user], DELAY_MS)


async def test_a_guest_who_signs_in_as_a_caster_loses_their_seat_and_reservation(hall):
    host, guest, cass = await hall.dial(), await hall.dial(), await member(hall, "Cass")
    fields = {"casters": ["Cass"], "reserved": {"1": guest.user["id"]}}
    table = (await host.ask("create", game="dragons-breath", seats=3, **fields))["table"]
    await guest.ask("join", table=table)
    await carry(hall, cass, guest)
    assert list(host.views[table].public["seats"]) == ["0"]
    assert "reserved" not in host.views[table].public
    assert (await cass.refusal("join", table=table)).code == "forbidden"


@pytest.mark.parametrize("guest_is", ["player", "caster"])
async def test_a_player_who_turns_out_to_be_a_caster_resigns(hall, guest_is):
    guest, heir = await hall.dial(), await member(hall, "Cass")
    player, caster = (guest, heir) if guest_is == "player" else (heir, guest)
    others = [await hall.dial(), await hall.dial()]
    table = await start_table([player, *others], "dragons-breath", casters=[caster.user["id"]])
    await carry(hall, heir, guest)
    assert others[0].views[table].public["seats"]["0"]["resigned"]
    if guest_is == "player":
        assert await heir.ask("watch", table=table) == {"seat": None}
    else:
        assert (await heir.refusal("watch", table=table, view="open")).code == "forbidden"

    await others[0].ask("resign", table=table)
    await hall.advance(DELAY_MS)
    verify(read_replay((await hall.get(f"/api/tables/{table}/replay")).content))


async def test_a_casters_name_changes_only_until_the_deal_and_is_erased_with_them(hall):
    ada, bo, cass = await hall.dial(), await hall.dial(), await member(hall, "Cass")
    table = (await ada.ask("create", **DUEL, casters=["Cass"]))["table"]
    await change_user(hall, cass, UserRenamed, name="Quill")
    await bo.ask("join", table=table)
    await change_user(hall, cass, UserRenamed, name="Bo has a troll")
    assert ada.views[table].public["casters"][0]["name"] == "Quill"
    await ada.ask("resign", table=table)
    await hall.advance(DELAY_MS)
    assert (await listing(hall, table))["casters"][0]["name"] == "Quill"

    await cass.ask("delete_account", password=PASSWORD)
    assert "casters" not in ada.views[(await ada.ask("rematch", table=table))["table"]].public
    await pass_minutes(hall, 12)
    assert (await listing(hall, table))["casters"][0]["name"] == DELETED_NAME
    assert await tables_holding(hall, "Quill") == set()
    verify(read_replay((await hall.get(f"/api/tables/{table}/replay")).content))


async def test_a_tournament_cannot_name_a_caster_who_has_blocked_its_maker(hall):
    maker, cass = await member(hall, "Ada"), await member(hall, "Cass")
    await cass.ask("block", user=maker.user["id"])
    fields = {"name": "Cup", "format": "swiss", "casters": ["Cass"], **DUEL}
    assert (await maker.refusal("tournament_create", **fields)).code == "forbidden"
