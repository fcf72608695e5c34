"""What tables make of a guest who has signed in, besides passing on their running games."""

import pytest

from tests.features.privacy.kit import finished_match, member


async def carry(heir, guest):
    await heir.ask("carry_over", token=guest.token)


async def test_a_guest_who_was_removed_stays_out_after_signing_in(hall):
    host, guest, ada = await hall.dial(), await hall.dial(), await member(hall, "Ada")
    table = (await host.ask("create", game="dragons-breath", seats=3))["table"]
    await host.ask("kick", table=table, seat=(await guest.ask("join", table=table))["seat"])
    await carry(ada, guest)

    for request in ("may_join", "join"):
        assert "removed you" in (await ada.refusal(request, table=table)).message
    await ada.ask("lobby")
    assert (await ada.push("lobby"))["tables"] == []
    await (await hall.dial()).ask("join", table=table)


async def test_an_account_keeps_its_own_place_where_its_guest_was_removed(hall):
    host, guest, ada = await hall.dial(), await hall.dial(), await member(hall, "Ada")
    made = await host.ask("create", game="dragons-breath", seats=3, reserved={"2": "Ada"})
    table = made["table"]
    await host.ask("kick", table=table, seat=(await guest.ask("join", table=table))["seat"])
    await carry(ada, guest)
    assert (await ada.ask("join", table=table))["seat"] == 2


@pytest.mark.parametrize("delay_ms", [0, 30_000])
@pytest.mark.parametrize("in_memory", [True, False])
async def test_a_match_that_has_just_ended_is_the_accounts_own(hall, in_memory, delay_ms):
    bo, guest = await hall.dial(), await hall.dial()
    ada = await member(hall, "Ada", await hall.start())
    table = await finished_match([bo, guest], delay_ms=delay_ms)
    await carry(ada, guest)
    if not in_memory:
        await hall.stop(hall.nodes[0])
        bo = await hall.dial(token=bo.token)
        await bo.ask("watch", table=table)

    assert await ada.ask("watch", table=table) == {"seat": 1}
    assert ada.views[table].status == "finished"
    for speaker, listener in ((ada, bo), (bo, ada)):
        await speaker.ask("chat", table=table, text=speaker.user["id"])
        await listener.push("chat", text=speaker.user["id"])
    following = await ada.ask("rematch", table=table)
    assert following["seat"] == 1
    assert (await bo.ask("rematch", table=table))["table"] == following["table"]
    assert (await (await hall.dial()).refusal("rematch", table=table)).code == "not_seated"
