"""A guest signs in while they are in the queue, or at its ready check."""

from tests.features.privacy.kit import member
from wyrmhall.features.matchmaking.matcher import ROUND_MS

QUEUE = {"game": "dragonheart", "seats": 2}


async def carried_at_a_ready_check(hall):
    """Returns the table, the account that now sits there, and its opponent."""
    guest, bo, ada = await hall.dial(), await hall.dial(), await member(hall, "Ada")
    for wire in (guest, bo):
        await wire.ask("queue", **QUEUE)
    await hall.advance(ROUND_MS)
    (table,) = (await ada.ask("carry_over", token=guest.token))["tables"]
    return table, ada, bo


async def test_the_account_gets_the_guests_place_back_if_the_opponent_leaves(hall):
    table, ada, bo = await carried_at_a_ready_check(hall)
    await bo.ask("resign", table=table)
    await hall.settle()
    assert ada.pushes("requeued", table=table)
    assert "ticket" in await ada.ask("find_ticket")


async def test_the_account_that_leaves_is_kept_from_that_opponent(hall):
    table, ada, bo = await carried_at_a_ready_check(hall)
    await ada.ask("resign", table=table)
    await bo.push("requeued")
    await ada.ask("queue", **QUEUE)
    await hall.tick(2)
    assert not ada.pushes("matched")


async def test_nobody_is_matched_with_their_own_guest_whose_node_has_not_heard(hall):
    ada, guest = await member(hall, "Ada"), await hall.dial(await hall.start())
    await guest.ask("queue", **QUEUE, keep=True)
    hall.network.loses = lambda message: type(message).__struct_config__.tag == "Revoked"
    await ada.ask("carry_over", token=guest.token)
    await ada.ask("queue", **QUEUE)
    await hall.advance(ROUND_MS)
    assert not ada.pushes("matched")
