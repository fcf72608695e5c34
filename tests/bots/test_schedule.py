from collections import Counter

from wyrmhall.bots.schedule import MAX_STRIKES, MAX_WAITING, Job, Schedule


def add(schedule, kind, game, count=1):
    jobs = [Job(kind, game, "table", None) for _ in range(count)]
    assert all(map(schedule.add, jobs))
    return jobs


def time_shares(schedule, seconds, jobs):
    """Run that many jobs, each replaced as it ends, and return each lane's part of the time."""
    used = Counter()
    for _ in range(jobs):
        job = schedule.start_next()
        add(schedule, job.kind, job.game)
        schedule.finish(job, seconds[job.kind], strike=False)
        used[job.kind, job.game] += seconds[job.kind]
    return {lane: round(time / used.total(), 1) for lane, time in used.items()}


def test_kinds_share_the_time_equally_and_games_share_their_kinds():
    schedule = Schedule(1)
    add(schedule, "bot", "a", 1000)
    for game in "abcde":
        add(schedule, "replay", game, 30)

    shares = time_shares(schedule, {"bot": 0.01, "replay": 0.2}, 4000)

    assert shares == {("bot", "a"): 0.5} | {("replay", game): 0.1 for game in "abcde"}


def test_a_newcomer_goes_next_but_has_saved_nothing_up():
    schedule, seconds = Schedule(1), {"bot": 1, "hint": 1}
    add(schedule, "bot", "a", 100)
    time_shares(schedule, seconds, 100)
    add(schedule, "hint", "a", 10)

    assert time_shares(schedule, seconds, 1) == {("hint", "a"): 1}
    assert set(time_shares(schedule, seconds, 40).values()) == {0.5}


def test_a_slow_lane_holds_no_place_and_few_processes():
    schedule = Schedule(1)
    hanging = add(schedule, "bot", "sick", 10)
    assert schedule.start_next() is hanging[0]
    healthy = add(schedule, "bot", "well", 2)
    assert schedule.start_next() is None

    schedule.mark_slow(hanging[0], 1)

    assert set(iter(schedule.start_next, None)) == {healthy[0], hanging[1]}
    assert schedule.thinking == len(healthy)


def test_a_lane_that_keeps_failing_tries_one_job_at_a_time_until_one_ends():
    schedule = Schedule(1)
    jobs = add(schedule, "bot", "sick", MAX_STRIKES + 3)
    for _ in range(MAX_STRIKES):
        assert schedule.take_hopeless() == []
        schedule.finish(schedule.start_next(), 1, strike=True)

    (trial,) = iter(schedule.start_next, None)
    assert (schedule.take_hopeless(), schedule.free_places) == (jobs[-2:], 1)

    schedule.finish(trial, 1, strike=False)
    add(schedule, "bot", "sick", 2)
    assert schedule.has_place(schedule.start_next())
    assert schedule.take_hopeless() == []


def test_the_waiting_jobs_are_bounded_for_each_lane():
    schedule = Schedule(1)
    first, *_ = add(schedule, "replay", "a", MAX_WAITING["replay"])

    assert not schedule.add(Job("replay", "a", "table", None))
    add(schedule, "replay", "b")
    schedule.withdraw(first)
    add(schedule, "replay", "a")
