"""A guest who signs in brings along all that was theirs."""

import asyncio

import pytest
from sqlalchemy import insert

from tests.features.moderation.kit import TOKEN, Operator
from tests.features.privacy.kit import (
    DATA,
    finished_match,
    member,
    pass_minutes,
    signed,
    tables_holding,
)
from tests.support.accounts import PASSWORD, registered
from tests.support.wire import mover, start_table
from wyrmhall.features.accounts import carrying
from wyrmhall.features.chat.mutes import MAX_MUTED, mutes
from wyrmhall.features.seating.heirs import Heirs
from wyrmhall.match.verify import BadReplay, read_replay, verify
from wyrmhall_client.fairness import _dealt_entropy
from wyrmhall_protocol.errors import Close


async def carry(heir, guest):
    return await heir.ask("carry_over", token=guest.token)


async def create(host, seats=3, **fields):
    return (await host.ask("create", game="dragons-breath", seats=seats, **fields))["table"]


async def watched(wire, table):
    await wire.ask("watch", table=table)
    return wire.views[table]


async def history(hall, wire):
    page = await hall.get(f"/api/users/{wire.user['id']}/history", headers=signed(wire))
    return {each["table"]["id"]: each["seat"] for each in page.json()["matches"]}


async def verified(hall, table):
    return verify(read_replay((await hall.get(f"/api/tables/{table}/replay")).content))


async def test_a_running_game_goes_on_under_the_account_on_another_node(hall):
    guest, bo = await hall.dial(name="Wren"), await hall.dial()
    ada = await member(hall, "Ada", await hall.start())
    table = await start_table([guest, bo])
    await bo.ask("chat", table=table, text="Good luck")
    hand = guest.views[table].private
    await watched(ada, table)

    assert await carry(ada, guest) == {"tables": [table], "given_up": [], "matches": 0}

    assert await guest.closed() == Close.REVOKED
    view = await ada.view(table, lambda view: view.seat == 0)
    assert (view.private, view.public["creator"]) == (hand, ada.user["id"])
    assert bo.views[table].public["seats"]["0"] == {
        "name": "Ada",
        "user": ada.user["id"],
        "registered": True,
    }
    assert (await ada.ask("chat_history", table=table))["lines"][0]["text"] == "Good luck"
    assert (await hall.dial(token=ada.token)).welcome["tables"] == [table]
    await (await mover([ada, bo], table)).move(table)
    await bo.ask("resign", table=table)
    assert (await verified(hall, table)).seat_of[ada.user["id"]] == 0
    assert await history(hall, ada) == {table: 0}


async def test_it_works_between_real_nodes(nodes, dial):
    guest, bo = await dial(nodes[0]), await dial(nodes[0])
    ada = await registered(dial, nodes[-1])
    await finished_match([guest, bo])
    table = await start_table([guest, bo])
    await guest.ask("block", user=bo.user["id"])
    await bo.ask("mute", user=guest.user["id"])
    replies = await asyncio.gather(
        carry(ada, guest), carry(await dial(nodes[0], token=ada.token), guest)
    )
    assert replies == [{"tables": [table], "given_up": [], "matches": 1}] * 2
    await ada.ask("watch", table=table)
    await ada.view(table, lambda view: view.seat == 0)
    assert (await ada.ask("list_blocks"))["users"] == [bo.user]
    await (await mover([ada, bo], table)).move(table)


async def test_signing_in_alone_changes_nothing(hall):
    guest, _ = await hall.dial(), await member(hall, "Ada")
    table = await create(guest)
    await guest.ask("login", name="Ada", password=PASSWORD)
    assert (await hall.dial(token=guest.token)).welcome["tables"] == [table]


@pytest.mark.parametrize("in_memory", [True, False])
async def test_hosting_and_a_reservation_pass_on(hall, in_memory):
    guest, bo, ada = await hall.dial(), await hall.dial(), await member(hall, "Ada")
    organised = await create(guest, sit=False, private=True)
    invited = await create(bo, private=True, reserved={"2": guest.user["id"]})
    if not in_memory:
        await hall.stop(hall.nodes[0])
        ada = await hall.dial(token=ada.token)
    await carry(ada, guest)
    await ada.ask("add_bot", table=organised)
    assert (await ada.ask("join", table=invited))["seat"] == 2
    await ada.ask("resign", table=organised)
    assert (await verified(hall, organised)).origin.host == ada.user["id"]


async def test_one_person_keeps_one_reservation(hall):
    guest, bo, ada = await hall.dial(), await hall.dial(), await member(hall, "Ada")
    table = await create(bo, reserved={"1": guest.user["id"], "2": "Ada"})
    await carry(ada, guest)
    await hall.settle()
    assert bo.views[table].public["reserved"] == {"2": ada.user}


async def test_where_both_play_the_account_keeps_its_seat_and_sees_no_other_hand(hall):
    guest, bo, ada = await hall.dial(name="Wren"), await hall.dial(), await member(hall, "Ada")
    duel = await start_table([guest, ada])
    three = await start_table([guest, ada, bo], "reign-of-dragoness")
    waiting = await create(guest)
    await ada.ask("join", table=waiting)

    assert await carry(ada, guest) == {
        "tables": [],
        "given_up": [duel, three, waiting],
        "matches": 0,
    }

    await hall.settle()
    assert {each["seat"] for each in ada.pushes("snapshot")} == {1}
    assert ada.views[duel].public["result"]["winners"] == [1]
    assert (
        ada.views[three].public["seats"]["0"].items() >= {"name": "Wren", "resigned": True}.items()
    )
    assert list(ada.views[waiting].public["seats"]) == ["1"]
    assert {ada.views[each].public["creator"] for each in (three, waiting)} == {ada.user["id"]}
    await bo.ask("resign", table=three)
    await pass_minutes(hall, 2)
    assert await history(hall, ada) == {duel: 1, three: 1}
    assert (await verified(hall, three)).seat_of[ada.user["id"]] == 1
    assert not {"seats", "scheduled"} & await tables_holding(hall, guest.user["id"])


async def test_history_follows_through_a_second_guest_and_past_a_delay(hall):
    first, second, bo = [await hall.dial() for _ in range(3)]
    ada = await member(hall, "Ada")
    past = await finished_match([first, bo], private=True)
    delayed = await finished_match([bo, first], delay_ms=30_000)
    assert (await carry(second, first))["matches"] == 1
    assert (await carry(ada, second))["matches"] == 1
    assert await history(hall, ada) == {past: 0}
    await pass_minutes(hall, 3)
    assert await history(hall, ada) == {past: 0, delayed: 1}
    assert (await hall.get(f"/api/users/{first.user['id']}")).json()["user"] == ada.user
    assert (await verified(hall, past)).seat_of[first.user["id"]] == 0


async def test_another_node_finishes_what_a_crash_interrupted(hall, monkeypatch):
    reached, carried = asyncio.Event(), Heirs.carried

    async def hang_once(self, event):
        if not reached.is_set():
            reached.set()
            await asyncio.Event().wait()
        return await carried(self, event)

    monkeypatch.setattr(Heirs, "carried", hang_once)
    guest, bo, ada = await hall.dial(), await hall.dial(), await member(hall, "Ada")
    table, other = await start_table([guest, bo]), await hall.start()
    await ada.send("carry_over", token=guest.token)
    await reached.wait()
    await hall.kill(hall.nodes[0])

    ada = await hall.dial(other, token=ada.token)
    assert (await carry(ada, guest))["tables"] == [table]
    await hall.run_for(30_000)
    assert (await watched(ada, table)).seat == 0


async def test_blocks_and_mutes_hold_both_ways(hall):
    guest, pest, victim = [await hall.dial() for _ in range(3)]
    ada = await member(hall, "Ada", await hall.start())
    for wire, other in ((guest, pest), (ada, pest), (guest, ada), (ada, guest), (victim, guest)):
        await wire.ask("block", user=other.user["id"])
        await wire.ask("mute", user=other.user["id"])
    await carry(ada, guest)

    assert (await ada.ask("list_blocks"))["users"] == [pest.user]
    assert (await hall.dial(token=ada.token)).welcome["muted"] == [pest.user["id"]]
    assert (await ada.refusal("join", table=await create(victim))).code == "forbidden"
    await hall.tick()
    table = await create(pest)
    for wire in (ada, victim):
        await wire.ask("watch", table=table)
    await ada.ask("chat", table=table, text="Still here")
    await hall.settle()
    assert ada.pushes("chat")
    assert not victim.pushes("chat")


async def test_a_moderators_mute_and_reports_follow_and_the_mute_still_ends(hall):
    await hall.start(admin_token=TOKEN)
    guest, bo, ada = await hall.dial(), await hall.dial(), await member(hall, "Ada")
    await bo.ask("report", user=guest.user["id"], reason="abuse")
    await Operator(hall).post("mute-user", target=guest.user["id"], duration="1m")
    await carry(ada, guest)

    assert [each["kind"] for each in (await ada.push("moderation"))["sanctions"]] == ["mute"]
    table = await create(ada)
    assert (await ada.refusal("chat", table=table, text="Hello")).code == "forbidden"
    assert {"reports", "moderation_log"} <= await tables_holding(hall, ada.user["id"])
    await pass_minutes(hall, 2)
    assert "sanctions" not in (await hall.dial(token=ada.token)).welcome


async def test_only_an_unbanned_guest_with_their_own_token_is_carried(hall):
    await hall.start(admin_token=TOKEN)
    guest, banned = await hall.dial(), await hall.dial()
    ada, rated = await member(hall, "Ada"), await member(hall, "Bo")
    bot = await hall.dial(token=(await ada.ask("bot_token", name="Adabot"))["token"])
    await Operator(hall).post("ban-user", target=banned.user["id"])
    for asker, token, code in (
        (ada, guest.user["id"], "not_found"),
        (ada, rated.token, "forbidden"),
        (ada, bot.token, "forbidden"),
        (ada, banned.token, "forbidden"),
        (guest, guest.token, "forbidden"),
        (bot, guest.token, "forbidden"),
    ):
        assert (await asker.refusal("carry_over", token=token)).code == code
    await carry(ada, guest)
    assert (await rated.refusal("carry_over", token=guest.token)).code == "not_found"
    stale = await hall.dial(hello=False)
    assert (await stale.refusal("hello", token=guest.token)).code == "unauthorized"


async def test_the_download_and_the_erasure_cover_the_guest(hall):
    guest, bo, ada = (
        await hall.dial(name="Quillon"),
        await hall.dial(),
        await member(hall, "Adaline"),
    )
    past, running = await finished_match([guest, bo]), await start_table([guest, bo])
    await guest.ask("chat", table=running, text="Good luck")
    await carry(ada, guest)

    data = (await hall.get(DATA, headers=signed(ada))).json()["account"]
    assert [each["table"]["id"] for each in data["matches"]] == [past, running]
    assert data["records"]["chat_lines"][0]["text"] == "Good luck"
    assert data["records"]["former_guests"][0]["guest"] == guest.user["id"]

    await ada.ask("delete_account", password=PASSWORD)
    await pass_minutes(hall, 13)
    assert await tables_holding(hall, "Quillon") == await tables_holding(hall, "Adaline") == set()
    for table in (past, running):
        await verified(hall, table)


async def test_an_account_past_its_limit_of_tables_takes_no_more(hall):
    await hall.start(tables_per_user=1)
    ada, first, second = await member(hall, "Ada"), await hall.dial(), await hall.dial()
    for wire in (ada, first, second):
        await create(wire)
    await carry(ada, first)
    assert (await ada.refusal("carry_over", token=second.token)).code == "rate_limited"
    await second.ask("ping")


async def test_a_guest_who_never_played_is_forgotten_first(hall, monkeypatch):
    monkeypatch.setattr(carrying, "MAX_FORMER_GUESTS", 2)
    ada, guests = await member(hall, "Ada"), [await hall.dial() for _ in range(3)]
    await create(guests[0])
    for guest in guests:
        await carry(ada, guest)
        await hall.advance(1)
    profiles = [await hall.get(f"/api/users/{guest.user['id']}") for guest in guests]
    assert [each.status_code for each in profiles] == [200, 404, 200]


async def test_a_former_guests_id_and_a_name_mute_the_account(hall):
    guest, ada = await hall.dial(), await member(hall, "Ada")
    await carry(ada, guest)
    for target in (guest.user["id"], "Ada"):
        bo = await hall.dial()
        await bo.ask("mute", user=target)
        assert (await hall.dial(token=bo.token)).welcome["muted"] == [ada.user["id"]]


async def test_mutes_come_along_only_up_to_the_limit(hall):
    guest, ada = await hall.dial(), await member(hall, "Ada")
    had = [{"user_id": ada.user["id"], "muted": f"old{n}"} for n in range(MAX_MUTED - 1)]
    await hall.nodes[0].store.execute(insert(mutes).values(had))
    for other in ("first", "second"):
        await guest.ask("mute", user=other)
    await carry(ada, guest)
    muted = (await hall.dial(token=ada.token)).welcome["muted"]
    assert set(muted) == {each["muted"] for each in had} | {"first"}


async def test_the_guests_entropy_moves_with_the_heir_and_only_a_guests_seat_verifies(hall):
    guest, bo, ada = await hall.dial(), await member(hall, "Bo"), await member(hall, "Ada")
    table = await create(bo)
    await guest.ask("join", table=table, entropy="ember")
    await carry(ada, guest)
    await ada.ask("join", table=table, seat=2)
    await bo.ask("add_bot", table=table)
    assert "ember" in _dealt_entropy(await hall.journal(table))

    for wire in (ada, bo):
        await wire.ask("resign", table=table)
    replay = (await hall.get(f"/api/tables/{table}/replay")).content
    verify(read_replay(replay))
    forged = replay.replace(*(f'"guest":"{each.user["id"]}"'.encode() for each in (guest, bo)))
    with pytest.raises(BadReplay, match="only a guest's place"):
        verify(read_replay(forged))
