"""Who is shown as online or playing, and whom the preferences let in."""

import pytest

from tests.features.friends.kit import account, befriend, followed
from tests.support.wire import start_table
from wyrmhall.features.friends import followers
from wyrmhall.users.invitations import require_may_invite
from wyrmhall_protocol.errors import Refusal


@pytest.fixture
async def pair(hall):
    """Ada follows her friend Bo, who is on another node."""
    ada, bo = await hall.dial(name="Ada"), await hall.dial(await hall.start(), name="Bo")
    await befriend(ada, bo)
    await ada.ask("follow_friends")
    return ada, bo


async def test_a_follower_sees_a_friend_play_lose_their_node_and_return(hall, pair):
    ada, bo = pair
    assert await followed(hall, ada) == {"user": bo.user, "online": True}
    assert len(ada.pushes("friends")) == 1
    table = await start_table([await hall.dial(), bo])
    assert (await followed(hall, ada))["playing"]["id"] == table
    await bo.ask("unwatch", table=table)
    assert "playing" not in await followed(hall, ada)

    await hall.kill(hall.nodes[1])
    await hall.run_for(hall.settings.lease_ms)
    assert await followed(hall, ada) == {"user": bo.user, "online": False}
    await ada.ask("follow_friends", follow=False)
    await hall.dial(token=bo.token)
    assert not (await followed(hall, ada))["online"]
    await ada.ask("follow_friends")
    assert ada.pushes("friends")[-1]["friends"][0]["online"]


async def test_a_change_on_another_node_comes_at_the_next_tick(hall, pair):
    ada, bo = pair
    await bo.ask("friend_remove", user=ada.user["id"])
    await hall.tick()
    assert ada.pushes("friends")[-1]["friends"] == []


async def test_many_followers_take_turns(hall, monkeypatch):
    monkeypatch.setattr(followers, "NAMES_PER_TICK", followers.LEAST_NAMES)
    star, *fans = [await hall.dial() for _ in range(7)]
    for fan in fans:
        await befriend(fan, star)
        await fan.ask("follow_friends")
    await star.close()
    await hall.run_for(followers.REFRESH_MS)
    for told in range(1, len(fans) + 1):
        assert sum(len(fan.pushes("friends")) == 2 for fan in fans) == told
        await hall.tick()


async def test_a_private_table_is_not_shown(hall, pair):
    ada, bo = pair
    await start_table([bo, await hall.dial()], private=True)
    assert await followed(hall, ada) == {"user": bo.user, "online": True}
    assert len(ada.pushes("friends")) == 1


async def test_the_end_of_a_delayed_match_is_shown_no_sooner_than_to_spectators(hall, pair):
    ada, bo = pair
    table = await start_table([bo, await hall.dial()], delay_ms=60_000)
    await hall.advance(60_000)
    before = await followed(hall, ada)
    assert before["playing"]["id"] == table
    await bo.ask("resign", table=table)
    await bo.ask("unwatch", table=table)
    assert await followed(hall, ada) == before
    await hall.advance(60_000)
    assert "playing" not in await followed(hall, ada)


async def test_a_user_chooses_who_sees_them_online(hall, pair):
    (ada, bo), stranger = pair, await hall.dial()
    await start_table([bo, stranger])
    for choice, seen in [
        ("friends", [bo, ada]),
        ("nobody", [bo]),
        ("everyone", [bo, ada, stranger]),
    ]:
        assert await bo.ask("preferences", presence=choice) == {
            "challenges": "everyone",
            "presence": choice,
        }
        for wire in (ada, bo, stranger):
            online = (await wire.ask("online", users=[bo.user["id"]]))["online"]
            assert bool(online) == (wire in seen)
        friend = await followed(hall, ada)
        assert friend["online"] == ("playing" in friend) == (ada in seen)
    assert (await bo.refusal("preferences", presence="registered")).code == "bad_request"


async def test_a_user_chooses_who_may_invite_them_and_a_block_reads_the_same(hall, pair):
    friend, bo = pair
    member, guest, foe = await account(hall, "Cy"), await hall.dial(), await account(hall, "Foe")
    await guest.ask("friend_request", user=bo.user["id"])
    await bo.ask("block", user="Foe")
    refusals = set()

    async def may(wire):
        try:
            await require_may_invite(hall.nodes[0].store, wire.user["id"], [bo.user["id"]])
        except Refusal as refusal:
            refusals.add(str(refusal))
            return False
        return True

    for choice, admitted in [(None, 3), ("registered", 2), ("friends", 1), ("nobody", 0)]:
        await bo.ask("preferences", challenges=choice)
        verdicts = [await may(wire) for wire in (friend, member, guest, foe)]
        assert verdicts == [True] * admitted + [False] * (4 - admitted)
    assert len(refusals) == 1
