"""A guest who signs in reaches rows in another order than a party or a challenge does."""

import asyncio
from functools import partial

from sqlalchemy import insert, text, update

from wyrmhall.features.challenges import rows as challenge_rows
from wyrmhall.features.parties.invitations import Invitations
from wyrmhall.features.parties.membership import Membership
from wyrmhall.store.carrying import carry_rows
from wyrmhall.users.directory import users
from wyrmhall.users.inbox import Inbox, items
from wyrmhall.users.locks import lock_users

WAITED_FOR = text(
    "SELECT 1 FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
)


async def meet_carrying(rows, reached, rival):
    """Start the rival once the guest's rows in the table `reached` are locked. Neither may fail."""
    loop, halfway = asyncio.get_running_loop(), asyncio.Event()

    def carry(connection):
        lock_users(connection, users.c.id.in_(["guest", "heir"]))
        connection.execute(update(reached).filter_by(user_id="guest").values(user_id="heir"))
        loop.call_soon_threadsafe(halfway.set)
        while connection.dialect.name == "postgresql" and not connection.scalar(WAITED_FOR):
            pass
        carry_rows(connection, "guest", "heir")

    carrying = asyncio.ensure_future(rows.store.write(carry))
    await halfway.wait()
    await asyncio.gather(carrying, rows.store.write(rival))


async def test_a_leader_may_leave_while_an_invited_guest_signs_in(rows):
    inbox = Inbox(rows.clock, rows.store, rows.events)
    membership = Membership(rows.clock, rows.events, Invitations(rows.clock, inbox))
    await rows.add_users(["ada", "guest", "heir"])
    await rows.store.write(partial(membership.invite, user="ada", other="guest"))
    await meet_carrying(rows, items, partial(membership.leave, user="ada"))
    assert await inbox.of("heir") == []


async def test_a_challenge_may_end_while_its_challenger_signs_in(rows):
    challenges, readies = challenge_rows.challenges, challenge_rows.readies
    await rows.add_users(["guest", "heir"])
    made = insert(challenges).values(id="c", user_id="guest", live=True, expires_at=0)
    await rows.store.execute(made)
    await rows.store.execute(insert(readies).values(challenge="c", user_id="guest"))

    def end(connection):
        assert challenge_rows.lock(connection, "c")
        challenge_rows.forget(connection, "c")

    await meet_carrying(rows, readies, end)
    assert await rows.store.fetch_rows(readies.select()) == []
