"""Voiding a match or a cheat's results, on both databases."""

import asyncio

import pytest
from sqlalchemy import update

from tests.features.ratings.kit import Ratings
from tests.support.rows import Rows
from wyrmhall.features.ratings import voiding
from wyrmhall.store.scheduler import RETRY_MS
from wyrmhall.tables.schema import seats
from wyrmhall_protocol.errors import Refusal


@pytest.fixture
async def ratings(rows, monkeypatch):
    monkeypatch.setattr(voiding, "MATCHES_PER_COMMIT", 2)
    await rows.add_users("abcx")
    return Ratings(rows)


@pytest.fixture
def other_node(rows):
    return Ratings(Rows(rows.store, rows.clock))


async def test_a_void_refunds_once_though_two_nodes_repeat_it(ratings, other_node):
    await ratings.play("ab")
    before = [await ratings.skill(user) for user in "ab"]
    table = await ratings.play("bac")

    voids = [node.feature.void_match(table) for node in (ratings, other_node) * 3]

    assert sorted(await asyncio.gather(*voids)) == [0, 0, 0, 0, 0, 3]
    for user, earlier in zip("ab", before, strict=True):
        assert (await ratings.skill(user)).shown() == earlier.shown()
    assert await ratings.outcomes("a") == ["voided", 158]
    assert await ratings.leaders() == ["a", "b"]


async def test_later_matches_keep_their_changes(ratings):
    table = await ratings.play("ab")
    await ratings.play("ca")
    await ratings.feature.void_match(table)
    later, _ = await ratings.outcomes("a")
    assert (await ratings.skill("a")).rating == 1500 + later


async def test_a_match_rated_by_the_first_release_is_refunded(rows, ratings):
    tables = [await ratings.play(order) for order in ("ab", "ca", "xa")]
    await rows.store.execute(update(seats).values(sigma_change=None, ended_at=None))

    assert await ratings.feature.void_match(tables[1]) == 2
    assert await ratings.feature.void_results_of("x") == 1

    skill = await ratings.skill("a")
    assert (skill.rating, skill.games) == (1658, 1)


@pytest.mark.parametrize("by_user", [False, True])
async def test_a_match_that_is_voided_before_its_rating_is_never_rated(
    rows, ratings, by_user, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setattr(rows.events, "deliver", lambda pending: asyncio.sleep(0))
        table = await ratings.play("xa")
    feature = ratings.feature
    await (feature.void_results_of("x") if by_user else feature.void_match(table))

    rows.clock.advance(RETRY_MS)
    await rows.run_due()

    assert (await ratings.leaders(), await ratings.outcomes("a")) == ([], ["voided"])


async def test_only_a_finished_rated_match_can_be_voided(rows, ratings):
    await rows.add_table("running", users="ab", rated=True)
    await rows.add_table("aborted", users="ab", rated=True, status="aborted")
    for table, code, words in [
        ("nowhere", "not_found", "nowhere"),
        ("running", "bad_request", "has not finished"),
        ("aborted", "bad_request", "was not rated"),
        (await ratings.play("ab", rated=False), "bad_request", "was not rated"),
        (await ratings.play("ab", moves=0), "bad_request", "was not rated"),
    ]:
        with pytest.raises(Refusal, match=words) as refused:
            await ratings.feature.void_match(table)
        assert refused.value.code == code
    with pytest.raises(Refusal, match="no user 'nobody'"):
        await ratings.feature.void_results_of("nobody")


async def test_a_cheats_wins_are_refunded_once_and_their_losses_stand(ratings, other_node):
    for order in ("xa", "xb", "cx", "xab", "xa", "xb"):
        await ratings.play(order)
    await ratings.play("xa", rated=False)
    honest_winner = await ratings.skill("c")

    counts = await asyncio.gather(*(n.feature.void_results_of("x") for n in (ratings, other_node)))

    assert (sum(counts), await ratings.feature.void_results_of("x")) == (5, 0)
    assert await ratings.outcomes("a") == [None, "voided", "voided", "voided"]
    assert (await ratings.leaders(), await ratings.skill("c")) == (["c", "x"], honest_winner)
    assert (await ratings.skill("x")).rating == 1500 + (await ratings.outcomes("x"))[4]


async def test_a_win_that_gave_the_cheat_nothing_is_refunded_too(ratings):
    for order in ("xa", "xb", "xa", "xc"):
        await ratings.play(order)
    assert (await ratings.outcomes("x"))[0] == "new_opponent"
    assert (await ratings.skill("c")).rating < 1500

    assert await ratings.feature.void_results_of("x") == 4
    assert await ratings.leaders() == []


async def test_a_win_that_a_delay_still_hid_is_void_and_a_later_one_counts(rows, ratings):
    delayed, ended_at = await rows.add_table("delayed", users="xa"), rows.clock.now()
    await ratings.feature.void_results_of("x")
    rows.clock.advance(1000)
    await ratings.close(delayed, "xa", ended_at=ended_at)
    await ratings.play("xa")
    assert await ratings.outcomes("a") == [-158, "voided"]


async def test_refunds_that_were_cut_short_are_finished(rows, ratings, other_node, monkeypatch):
    for order in ("xa", "xb", "xa"):
        await ratings.play(order)
    void_all = voiding.Voiding._void_all

    def fail_on_the_last(self, connection, matches):
        if len(matches) == 1:
            raise Refusal("unavailable", "the node has died")
        return void_all(self, connection, matches)

    with monkeypatch.context() as patch:
        patch.setattr(voiding.Voiding, "_void_all", fail_on_the_last)
        with pytest.raises(Refusal):
            await ratings.feature.void_results_of("x")
    assert await ratings.outcomes("a") == ["voided", -158]
    rows.clock.advance(voiding.RESUME_AFTER_MS)
    await ratings.play("xc")

    await other_node.rows.run_due()

    later, *earlier = await ratings.outcomes("x")
    assert (later > 0, earlier) == (True, ["voided"] * 3)
