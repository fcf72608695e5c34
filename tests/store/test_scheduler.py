"""Stored events and timers, on both databases."""

import asyncio
from functools import partial

import pytest
from msgspec import Struct

from tests.support.rows import Rows
from wyrmhall.features.moderation.address_bans import address_bans
from wyrmhall.settings import StartError
from wyrmhall.store.events import EventHandler
from wyrmhall.store.scheduler import MAX_RETRY_MS, RETRY_MS, scheduled
from wyrmhall.store.timers import RepeatingTimer, Timer


class Happened(Struct):
    what: str


class Recorder:
    """A handler. It raises for as long as `failures` lasts, and its effect is one more row."""

    def __init__(self, rows, failures=0):
        self.rows, self.failures, self.calls = rows, failures, []
        self.gate = asyncio.Event()
        self.gate.set()

    async def __call__(self, given):
        self.calls.append(given)
        await self.gate.wait()
        if len(self.calls) <= self.failures:
            raise RuntimeError("the handler broke")
        row = address_bans.insert().values(network=f"{id(self)} {len(self.calls)}")
        return lambda connection: connection.execute(row).close()

    def subscribe(self, name="record", when=lambda _: True):
        self.rows.events.subscribe(EventHandler(name, Happened, self, when))
        return self


async def note(calls, key=None):
    calls.append(key)


async def effects(rows):
    return len(await rows.store.fetch_rows(address_bans.select()))


async def waiting(rows):
    return await rows.store.fetch_column(scheduled.select())


async def publish(rows, what="it"):
    return await rows.store.write(
        lambda connection: rows.events.publish(connection, Happened(what))
    )


async def deliver(rows, pending):
    await rows.events.deliver(pending)
    await rows.run_due()


async def set_timer(rows, key, after_ms):
    at = rows.clock.now() + after_ms
    await rows.store.write(lambda connection: rows.timers.set(connection, "ring", key, at))


async def advance(ms, *nodes):
    nodes[0].clock.advance(ms)
    await asyncio.gather(*(node.run_due() for node in nodes))


@pytest.fixture
def other(rows):
    return Rows(rows.store, rows.clock)


async def test_an_event_reaches_the_handlers_that_want_it_and_leaves_no_row(rows):
    wants, ignores = Recorder(rows).subscribe(), Recorder(rows).subscribe("no", lambda _: False)
    await deliver(rows, await publish(rows))
    assert (wants.calls, ignores.calls) == ([Happened("it")], [])
    assert (await effects(rows), await waiting(rows)) == (1, [])


async def test_an_event_goes_with_a_transaction_that_is_rolled_back(rows):
    Recorder(rows).subscribe()

    def job(connection):
        rows.events.publish(connection, Happened("it"))
        raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        await rows.store.write(job)
    assert await waiting(rows) == []


async def test_another_node_delivers_the_event_of_one_that_died(rows, other):
    Recorder(rows).subscribe()
    survivor = Recorder(other).subscribe()
    await publish(rows)
    await advance(RETRY_MS - 1, other)
    assert survivor.calls == []
    await advance(1, other)
    assert (survivor.calls, await effects(rows)) == ([Happened("it")], 1)


async def test_a_slow_handler_and_its_retry_have_one_effect_between_them(rows, other):
    slow, retry = Recorder(rows).subscribe(), Recorder(other).subscribe()
    slow.gate.clear()
    (work,) = await publish(rows)
    running = asyncio.create_task(rows.scheduler.run(work))
    await advance(RETRY_MS, other)
    slow.gate.set()
    await running
    assert (len(slow.calls), len(retry.calls), await effects(rows)) == (1, 1, 1)


@pytest.mark.expect_errors("broken failed on attempt")
async def test_a_failing_handler_is_retried_ever_later_and_holds_up_no_other(rows, caplog):
    broken, sound = Recorder(rows, failures=2).subscribe("broken"), Recorder(rows).subscribe()
    await deliver(rows, await publish(rows))
    assert (await effects(rows), await waiting(rows)) == (1, ["broken"])
    assert "broken failed on attempt 1" in caplog.text

    for ms, calls in ((RETRY_MS, 2), (4 * RETRY_MS - 1, 2), (1, 3)):
        await advance(ms, rows)
        assert len(broken.calls) == calls
    assert (len(sound.calls), await effects(rows), await waiting(rows)) == (1, 2, [])


@pytest.mark.expect_errors("record failed on attempt")
async def test_the_wait_between_tries_has_a_limit(rows):
    broken = Recorder(rows, failures=20).subscribe()
    await publish(rows)
    for _ in range(20):
        await advance(MAX_RETRY_MS, rows)
    assert len(broken.calls) == 20


async def test_work_for_a_handler_that_a_node_lacks_is_left_for_another(rows, other):
    Recorder(rows).subscribe()
    await publish(rows)
    await advance(RETRY_MS, other)
    await rows.run_due()
    assert await effects(rows) == 1


async def test_each_of_many_timers_rings_on_one_node(rows, other):
    rung = []
    for node in (rows, other):
        node.timers.register(Timer("ring", partial(note, rung)))
    keys = sorted(map(str, range(50)))
    for key in keys:
        await set_timer(rows, key, 1000)
    await advance(1000, rows, other)
    assert sorted(rung) == keys


async def test_setting_a_timer_again_moves_it(rows):
    handler = Recorder(rows)
    rows.timers.register(Timer("ring", handler))
    for after_ms in (1000, 5000):
        await set_timer(rows, "key", after_ms)
    await advance(4999, rows)
    assert handler.calls == []
    await advance(1, rows)
    assert (handler.calls, await waiting(rows)) == (["key"], [])


async def test_a_repeating_timer_runs_once_in_each_interval_over_all_nodes(rows, other):
    calls = []
    for node in (rows, other):
        node.timers.register(RepeatingTimer("tidy", 1000, partial(note, calls)))
        await node.run_due()
    calls.clear()
    for ms, runs in ((999, 0), (1, 1), (999, 1), (1, 2)):
        await advance(ms, rows, other)
        assert len(calls) == runs


async def test_two_handlers_cannot_share_a_name(rows):
    Recorder(rows).subscribe("ring")
    with pytest.raises(StartError, match="named 'ring'"):
        rows.timers.register(Timer("ring", Recorder(rows)))
