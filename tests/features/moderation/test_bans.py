"""Bans: what the user is told, when one ends, and that it holds on every node."""

from tests.features.moderation.kit import act, bot_of, refusal_of_hello, register
from tests.support.accounts import PASSWORD
from tests.support.wire import start_table
from wyrmhall.clock import HOUR_MS
from wyrmhall.store.events import EventHandler
from wyrmhall.users.events import UserBanned
from wyrmhall_protocol.errors import Close
from wyrmhall_protocol.sanctions import utc


async def test_a_banned_user_is_told_why_and_until_when_wherever_they_try(hall, mod):
    troll = await register(hall, "Troll", await hall.start())
    bot = await bot_of(hall, troll, "Trollbot")
    until = (await act(mod, "ban", troll, duration_ms=HOUR_MS))["until"]
    assert until == hall.clock.now() + HOUR_MS
    told = f"you are banned until {utc(until)}. The reason: Rude"

    for wire in (troll, bot):
        assert await wire.closed() == Close.BANNED
        (ban,) = wire.pushes("moderation")[-1]["sanctions"]
        assert (ban["kind"], ban["reason"], ban["until"]) == ("ban", "Rude", until)
        assert "Warden" not in str(wire.received)
        assert (await refusal_of_hello(hall, wire)).message == told
    again = await hall.dial(hello=False)
    assert (await again.refusal("login", name="Troll", password=PASSWORD)).message == told
    assert "banned" not in (await again.refusal("login", name="Troll", password="wrong")).message

    await hall.advance(HOUR_MS)
    for wire in (troll, bot):
        assert "sanctions" not in (await hall.dial(token=wire.token)).welcome


async def test_an_earlier_bans_timer_does_not_lift_a_later_one(hall, operator):
    longer, endless, shorter = [await hall.dial() for _ in range(3)]
    for wire, durations in (
        (longer, ["1h", "3h"]),
        (endless, ["1h", None]),
        (shorter, [None, "1h"]),
    ):
        for duration in durations:
            await operator.post("ban-user", wire.user["id"], duration=duration)
    await hall.advance(2 * HOUR_MS)
    await hall.dial(token=shorter.token)
    assert "banned until" in (await refusal_of_hello(hall, longer)).message
    await hall.advance(HOUR_MS)
    await hall.dial(token=longer.token)
    assert (await refusal_of_hello(hall, endless)).message == "you are banned permanently"


async def test_a_bot_stays_out_until_its_own_ban_and_its_owners_have_both_ended(hall, operator):
    owner = await register(hall, "Owner")
    brief, lasting = await bot_of(hall, owner, "Brief"), await bot_of(hall, owner, "Lasting")
    for name, duration in (("Brief", "1h"), ("Lasting", "3h"), ("Owner", "2h")):
        await operator.post("ban-user", name, duration=duration)
    await hall.advance(HOUR_MS)
    assert (await refusal_of_hello(hall, brief)).code == "forbidden"
    await hall.advance(HOUR_MS)
    await hall.dial(token=brief.token)
    assert (await refusal_of_hello(hall, lasting)).code == "forbidden"


async def test_a_timed_ban_ends_though_the_node_that_made_it_has_died(hall, operator):
    wire = await hall.dial()
    await operator.post("ban-user", wire.user["id"], duration="1 hour")
    await hall.kill(hall.nodes[0])
    await hall.start()
    await hall.advance(HOUR_MS)
    await hall.dial(token=wire.token)


async def test_a_ban_is_published_for_the_user_and_each_bot(hall, operator):
    heard = []

    async def hear(event):
        heard.append(event.user)

    hall.nodes[0].events.subscribe(EventHandler("test", UserBanned, hear, when=lambda _: True))
    owner = await register(hall, "Owner")
    bot = await bot_of(hall, owner, "Ownbot")
    await operator.post("ban-user", "Owner")
    assert sorted(heard) == sorted([owner.user["id"], bot.user["id"]])


async def test_a_ban_ends_the_users_match_and_closes_their_open_table(hall, mod):
    troll, other = await hall.dial(), await hall.dial()
    running = await start_table([troll, other])
    waiting = (await troll.ask("create", game="dragonheart", seats=2))["table"]
    await act(mod, "ban", troll)
    await hall.tick(2)
    assert other.views[running].over
    assert (await hall.get(f"/api/tables/{waiting}")).json()["status"] == "aborted"


async def test_a_node_that_missed_a_users_ban_matches_them_no_more_and_closes_their_socket(
    hall, operator
):
    wire = await hall.dial(await hall.start())
    await wire.ask("queue", game="dragonheart", seats=2)
    hall.network.loses = lambda message: True
    await operator.post("ban-user", wire.user["id"])
    hall.network.loses = lambda message: False
    other = await hall.dial()
    await other.ask("queue", game="dragonheart", seats=2)
    await hall.tick(4)
    assert wire.socket.close_code is None and not other.pushes("matched")
    await hall.advance(hall.settings.cleanup_ms)
    assert wire.socket.close_code == Close.BANNED


async def test_banning_a_network_twice_is_undone_by_one_pardon(operator):
    twice, once = "10.1.0.0/16", "10.2.0.0/16"
    for network, lift in ((twice, False), (twice, False), (once, False), (twice, True)):
        await operator.post("ban-address", network, lift=lift)
    again = await operator.attempt("ban-address", twice, lift=True)
    assert again.json()["message"].endswith(f"the bans are: {once}")


async def test_a_banned_users_right_password_is_no_wrong_guess(hall, operator):
    node = await hall.start(logins_per_hour=1)
    await register(hall, "Troll")
    neighbour = await register(hall, "Neighbour")
    await operator.post("ban-user", "Troll")
    wire = await hall.dial(node, hello=False)
    assert "banned" in (await wire.refusal("login", name="Troll", password=PASSWORD)).message
    assert (await wire.ask("login", name="Neighbour", password=PASSWORD))["user"] == neighbour.user


async def test_only_the_operator_deletes_a_banned_account_and_no_other(hall, operator):
    troll = await register(hall, "Troll", await hall.start())
    assert "is not banned" in (await operator.attempt("delete-user", "Troll")).json()["message"]
    hall.network.loses = lambda message: True
    await operator.post("ban-user", "Troll")
    hall.network.loses = lambda message: False
    assert (await troll.refusal("delete_account", password=PASSWORD)).code == "forbidden"

    await operator.post("delete-user", "Troll")
    assert (await refusal_of_hello(hall, troll)).code == "unauthorized"
    entry = (await operator.get("log"))["entries"][0]
    assert (entry["action"], entry["user"]["id"]) == ("delete_user", troll.user["id"])
