"""What a feed costs a node, however many follow it."""

import asyncio

import pytest

from wyrmhall.gateway.viewers.feed import BYTES_PER_TICK, Feed
from wyrmhall.gateway.viewers.viewer import Viewer

PER_TICK = 64
SIZE = BYTES_PER_TICK // PER_TICK


class Follower(Viewer):
    def __init__(self):
        self.got = []
        super().__init__(lambda number: bytes([number]) * SIZE, lambda f: self.got.append(f[0]))


class Source:
    def __init__(self):
        self.message = self.reads = 0
        self.feed = Feed(self._read)

    async def _read(self, shown):
        self.reads += 1
        await asyncio.sleep(0)
        return self.message

    async def followers(self, count):
        crowd = [Follower() for _ in range(count)]
        await asyncio.gather(*map(self.feed.follow, crowd))
        return crowd

    async def change(self):
        self.message += 1
        await self.feed.tick()


@pytest.fixture
def source():
    return Source()


async def test_a_crowd_of_newcomers_shares_one_read_and_is_served_over_several_ticks(source):
    crowd = await source.followers(2 * PER_TICK)
    assert (source.reads, sum(len(each.got) for each in crowd)) == (1, PER_TICK)
    await source.feed.tick()
    assert all(each.got == [0] for each in crowd)


async def test_too_many_followers_take_turns_and_all_end_with_the_latest(source):
    crowd = await source.followers(3 * PER_TICK)
    for _ in range(2):
        await source.feed.tick()
    for _ in range(4):
        await source.change()
    assert [each.got for each in crowd[::PER_TICK]] == [[0, 1, 4], [0, 2], [0, 3]]
    for _ in range(3):
        await source.feed.tick()
    assert [each.got for each in crowd[::PER_TICK]] == [[0, 1, 4], [0, 2, 4], [0, 3, 4]]
    assert {each.got[-1] for each in crowd} == {4}


async def test_the_event_loop_runs_while_followers_are_served(source):
    crowd = await source.followers(PER_TICK)
    change = asyncio.create_task(source.change())
    while crowd[0].got != [0, 1]:
        await asyncio.sleep(0)
    assert crowd[-1].got == [0]
    await change


async def test_a_follower_who_is_behind_is_skipped_until_they_catch_up(source):
    slow, quick = await source.followers(2)
    slow.behind = True
    for _ in range(2):
        await source.change()
    slow.behind = False
    await source.feed.tick()
    assert (slow.got, quick.got) == ([0, 2], [0, 1, 2])
