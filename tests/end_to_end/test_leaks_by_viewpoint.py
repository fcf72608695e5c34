"""One cast match, seen from every viewpoint and through every route, as its delay runs."""

import pytest

from tests.end_to_end.marked import MOVES, Mark, Marked, marks_in
from tests.end_to_end.onlookers import SEATS, Onlookers
from tests.support.local_games import installed
from tests.support.wire import mover
from wyrmhall.gateway.viewers.casts import Casts
from wyrmhall.gateway.viewers.viewer import Broadcast
from wyrmhall.match.delay import DelayedMatch
from wyrmhall.match.match import Match
from wyrmhall.tables.casters import MIN_CAST_DELAY_MS
from wyrmhall_protocol.api import ROUTES

BEFORE_THE_DEAL = -1


@pytest.fixture(scope="module", autouse=True)
def marked(tmp_path_factory):
    with installed(tmp_path_factory.mktemp("games"), Marked):
        yield


@pytest.fixture
async def onlookers(hall):
    onlookers = Onlookers(hall)
    yield onlookers
    await onlookers.leave()


def may_see(onlookers, name, mark, released):
    if name in SEATS:
        return mark.seat in (None, onlookers.wires[name].views[onlookers.table].seat)
    kinds = ("board", "hand") if name == "Caster" else ("board",)
    return mark.kind in kinds and mark.moves <= released


def leaks(onlookers, released, answers):
    """`released` is the number of moves that the delay has let out."""
    texts = answers | onlookers.heard()
    told_the_secret = SEATS if onlookers.players[0].views[onlookers.table].over else ()
    return [
        (name, way)
        for (name, way), text in texts.items()
        if (onlookers.secret in text and name not in told_the_secret)
        or not all(may_see(onlookers, name, mark, released) for mark in marks_in(text))
    ]


async def play(onlookers, moves):
    for _ in range(moves):
        await onlookers.hall.settle()
        await (await mover(onlookers.players, onlookers.table)).move(onlookers.table)
    await onlookers.hall.settle()


async def wait_out_the_delay(hall):
    await hall.advance(MIN_CAST_DELAY_MS - 1_000)
    await hall.tick(2)


@pytest.mark.parametrize("origin", ["host", "tournament"])
async def test_each_viewpoint_gets_only_its_own_part_and_only_in_its_time(hall, onlookers, origin):
    await onlookers.gather(origin)
    await play(onlookers, 2)
    await onlookers.ask_everything()
    assert leaks(onlookers, BEFORE_THE_DEAL, await onlookers.routes()) == []

    await wait_out_the_delay(hall)
    await play(onlookers, MOVES - 3)
    await onlookers.ask_everything()
    before_the_end = await onlookers.routes()
    assert leaks(onlookers, 2, before_the_end) == []
    hands = {Mark("hand", 0, 2), Mark("hand", 1, 2)}
    assert hands <= marks_in(before_the_end["Caster", "/api/tables/{table}/frames?view=open"])
    for way in ("socket", "/api/overlay/stream"):
        assert hands <= marks_in(onlookers.heard()["Caster", way])

    await play(onlookers, 1)
    after = await onlookers.routes()
    changed = {key for key in after if after[key] != before_the_end[key] and key[1] != "/metrics?"}
    assert changed <= {("Ada, by HTTP", "/api/account/data?")}
    await onlookers.ask_everything()
    assert leaks(onlookers, 2, after) == []

    await wait_out_the_delay(hall)
    revealed = await onlookers.routes()
    assert onlookers.secret in revealed["Nobody", "/api/tables/{table}/replay?"]
    for (name, _), text in onlookers.heard().items():
        assert all(may_see(onlookers, name, mark, MOVES) for mark in marks_in(text))
    unserved = {route.path for route in set(ROUTES) - onlookers.served}
    assert unserved == set()


def to_anyone(patch):
    casters = Match.caster_ids
    anyone = type("Anyone", (list,), {"__contains__": lambda *_: True})
    patch.setattr(Match, "caster_ids", lambda match: anyone(casters(match)))


def in_the_spectators_patch(patch):
    def with_hands(self, framing):
        return framing(self.message | {"more": self.hands})

    patch.setattr(Broadcast, "framed", with_hands)


def too_early(patch):
    patch.setattr(DelayedMatch, "_is_due", lambda delayed, now: delayed.next_at is not None)


def in_later_frames(patch):
    released = Casts.released

    async def later(*arguments):
        return await released(*arguments) + 1

    patch.setattr(Casts, "released", later)


@pytest.mark.parametrize(
    ("leak", "found"),
    [
        (to_anyone, ("Stranger", "socket")),
        (in_the_spectators_patch, ("Nobody", "/api/tables/{table}/stream")),
        (too_early, ("Caster", "/api/overlay/stream")),
        (in_later_frames, ("Caster", "/api/tables/{table}/frames?view=open")),
    ],
)
async def test_a_deliberate_leak_is_found(hall, onlookers, monkeypatch, leak, found):
    await onlookers.gather("host")
    leak(monkeypatch)
    await hall.tick()
    await wait_out_the_delay(hall)
    await play(onlookers, 1)
    await hall.advance(MIN_CAST_DELAY_MS // 2)
    await play(onlookers, 1)
    await hall.advance(MIN_CAST_DELAY_MS // 2)
    await onlookers.ask_everything()
    assert found in leaks(onlookers, 1, await onlookers.routes("frames"))
