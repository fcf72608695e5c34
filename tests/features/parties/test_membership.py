"""Who is in a party, and how that changes."""

import asyncio
from functools import partial

import pytest

from tests.features.parties.kit import form_party, ids, invite, items, members, party_of, people
from wyrmhall.clock import MINUTE_MS
from wyrmhall.features.parties.feature import INVITATIONS_TO_ONE_PER_HOUR
from wyrmhall.features.parties.invitations import Invitations
from wyrmhall.features.parties.membership import Membership
from wyrmhall.users.events import UserBanned
from wyrmhall.users.inbox import Inbox
from wyrmhall.users.parties import IDLE_MS, find_roster
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.parties import MAX_PARTY


async def test_only_the_invited_join_and_the_party_outlives_its_nodes(hall):
    ada, bo, cy = await people(hall, 3)
    party = await invite(ada, bo)
    (item,) = await items(bo, "party_invite")
    assert (item["party"], item["user"]) == (party, ada.user)
    assert (await cy.refusal("party_join", party=party)).code == "forbidden"
    await bo.ask("party_join", party=party)
    assert await items(bo, "party_invite") == []
    await hall.settle()
    assert [len(wire.pushes("party_changed")) for wire in (ada, bo, cy)] == [2, 1, 0]

    for node in list(hall.nodes):
        await hall.kill(node)
    assert await members(await hall.dial(token=bo.token)) == ids(ada, bo)


async def test_an_invitation_ends_when_it_is_declined_or_withdrawn(hall):
    ada, bo, cy = await people(hall, 3)
    party = await invite(ada, bo)
    await invite(ada, cy)
    await bo.ask("party_decline", party=party)
    assert (await ada.ask("party"))["party"]["invited"] == [cy.user]
    await ada.ask("party_remove", user=cy.user["id"])
    assert await members(ada) is None
    for wire in (bo, cy):
        assert await items(wire, "party_invite") == []
        assert (await wire.refusal("party_join", party=party)).code == "forbidden"


async def test_the_longest_member_leads_when_the_leader_goes(hall):
    ada, bo, cy = await party_of(hall, 3)
    di = await hall.dial()
    await invite(ada, di)
    for request, other in (("party_invite", await hall.dial()), ("party_remove", cy)):
        assert "leader" in (await bo.refusal(request, user=other.user["id"])).message
    await ada.ask("party_leave")
    party = (await cy.ask("party"))["party"]
    assert (party["leader"], party["invited"]) == (bo.user["id"], [])
    assert await items(di, "party_invite") == []
    await bo.ask("party_remove", user=cy.user["id"])
    assert [await members(wire) for wire in (ada, bo, cy)] == [None] * 3


async def test_joining_one_party_leaves_another_and_a_late_leave_does_not_undo_it(hall):
    ada, bo, cy, di = await people(hall, 4)
    first = await form_party(ada, bo, cy)
    await form_party(di, cy)
    await cy.ask("party_leave", party=first)
    assert (await members(ada), await members(cy)) == (ids(ada, bo), ids(di, cy))


async def test_its_size_counts_the_invited(hall):
    leader, *others, last = await people(hall, MAX_PARTY + 1)
    for other in others:
        await invite(leader, other)
    assert str(MAX_PARTY) in (await leader.refusal("party_invite", user=last.user["id"])).message


async def test_nobody_is_pestered_with_invitations(hall):
    ada, bo = await people(hall, 2)
    assert (await ada.refusal("party_invite", user=ada.user["id"])).code == "bad_request"
    await bo.ask("party_leave", party=await form_party(ada, bo))
    for _ in range(INVITATIONS_TO_ONE_PER_HOUR):
        await invite(ada, bo)
        await bo.ask("party_decline", party=await invite(ada, bo))
    assert (await ada.refusal("party_invite", user=bo.user["id"])).code == "rate_limited"


async def test_an_idle_party_and_its_invitations_expire(hall):
    ada, bo, cy = await people(hall, 3)
    party = await invite(ada, cy)
    await hall.advance(IDLE_MS // 2)
    await form_party(ada, bo)
    await hall.advance(IDLE_MS // 2)
    assert (await cy.refusal("party_join", party=party)).code == "forbidden"
    assert await members(bo) == ids(ada, bo)
    await hall.advance(IDLE_MS // 2 + MINUTE_MS)
    assert await members(bo) is None


async def test_a_block_with_any_member_keeps_someone_out(hall):
    ada, bo, cy, di = await people(hall, 4)
    await bo.ask("block", user=cy.user["id"])
    party = await invite(ada, cy)
    await form_party(ada, bo)
    assert (await cy.refusal("party_join", party=party)).code == "forbidden"
    await di.ask("block", user=bo.user["id"])
    assert (await ada.refusal("party_invite", user=di.user["id"])).code == "forbidden"


async def test_a_later_block_parts_two_members(hall):
    ada, bo, cy, di = await party_of(hall, 4)
    await bo.ask("block", user=cy.user["id"])
    await hall.settle()
    assert await members(ada) == ids(ada, cy, di)
    await ada.ask("block", user=di.user["id"])
    await hall.settle()
    assert await members(ada) == ids(ada, cy)


async def test_the_others_go_on_without_a_leader_who_is_deleted_or_banned(hall):
    ada, bo, cy, di = await party_of(hall, 4)
    await hall.settle()
    heard = len(di.pushes("party_changed"))
    await ada.send("delete_account")
    await ada.closed()
    await hall.settle()
    assert len(di.pushes("party_changed")) == heard + 1
    node = hall.nodes[0]
    await node.store.write(partial(node.events.emit, event=UserBanned(bo.user["id"])))
    await hall.settle()
    assert await members(di) == ids(cy, di)


async def test_a_guest_who_signs_in_keeps_their_place(hall):
    ada, bo = await party_of(hall, 2)
    (heir,) = await people(hall, 1, register=True)
    await invite(ada, heir)
    await heir.ask("carry_over", token=ada.token)
    await hall.settle()
    party = (await bo.ask("party"))["party"]
    assert (party["members"], party["invited"]) == ([heir.user, bo.user], [])
    assert heir.pushes("party_changed")


@pytest.mark.parametrize("size", [2, 3])
async def test_a_guest_whose_account_has_a_party_leaves_their_own(hall, size):
    guest, *others = await party_of(hall, size)
    heir, _ = await party_of(hall, 2)
    (invited,) = await people(hall, 1)
    await invite(guest, invited)
    await hall.settle()
    heard = len(others[0].pushes("party_changed"))
    await heir.ask("carry_over", token=guest.token)
    await hall.settle()
    assert len(others[0].pushes("party_changed")) > heard
    assert await members(others[0]) == (ids(*others) if size > 2 else None)
    assert await items(invited, "party_invite") == []


async def test_a_party_ends_when_a_deleted_account_leaves_one_member(hall):
    ada, bo = await party_of(hall, 2)
    await ada.send("delete_account")
    await ada.closed()
    await hall.settle()
    assert await members(bo) is None


async def test_racing_changes_keep_the_limit_and_one_party_for_each(rows):
    inbox = Inbox(rows.clock, rows.store, rows.events)
    membership = Membership(rows.clock, rows.events, Invitations(rows.clock, inbox))
    others = [f"u{number}" for number in range(MAX_PARTY + 2)]
    await rows.add_users(["a", "b", *others])

    def change(method, *arguments):
        return rows.store.write(lambda connection: method(connection, *arguments))

    parties = [await change(membership.invite, leader, "u0") for leader in "ab"]
    invitations = [change(membership.invite, "a", other) for other in others[1:]]
    answers = await asyncio.gather(*invitations, return_exceptions=True)
    assert sum(isinstance(each, Refusal) for each in answers) == 3
    await asyncio.gather(*(change(membership.join, "u0", party) for party in parties))
    rosters = [await rows.store.read(partial(find_roster, party=party)) for party in parties]
    assert sum("u0" in roster.ids for roster in rosters if roster) == 1
