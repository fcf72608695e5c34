"""Making a tournament, its defaults, and its weekly repeat."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from tests.features.tournaments.kit import (
    DUEL,
    FOUR,
    HYDRA,
    create,
    join,
    page,
    people,
    record,
    start,
)
from wyrmhall.clock import HOUR_MS, MINUTE_MS
from wyrmhall.dates import weeks_later
from wyrmhall.engine import installed_games
from wyrmhall.features.tournaments.organising.choices import terms_of
from wyrmhall.features.tournaments.organising.limits import MAX_UNFINISHED
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.fields import DAY_MS, Clock
from wyrmhall_protocol.topics.organising import TournamentCreate

WEEK_MS = 7 * DAY_MS


def terms(format="swiss", **fields):
    return terms_of(TournamentCreate(1, name="Cup", format=format, **DUEL | fields), 5000)


@pytest.mark.parametrize("format", ["swiss", "arena", "knockout", "league"])
def test_every_preset_has_defaults_that_leave_time_to_finish_a_game(format):
    for game in installed_games().values():
        for preset in game.presets:
            for seats in preset.seats:
                setup = {"game": game.id, "seats": seats, "options": dict(preset.options)}
                made = terms(format, rounds=3, break_ms=0, **setup)
                assert made.round_ms >= 2 * preset.minutes * MINUTE_MS
                assert made.rules.sizes[0] * made.team_size == seats
                assert (made.break_ms, made.clock) == (0, Clock(*game.clock))
                assert made.window_days == (7 if format == "league" else 0)
                assert made.duration_ms == (HOUR_MS if format == "arena" else 0)


def test_table_sizes_are_those_that_the_options_allow():
    assert terms(**FOUR).rules.sizes == (4, 3, 2)
    assert terms(**FOUR, least_seats=3).rules.sizes == (4, 3)
    assert terms(**HYDRA | {"options": {"format": "hunter-first-blood"}}).rules.sizes == (4, 3)
    assert (terms(**HYDRA).rules.sizes, terms(**HYDRA).team_size) == ((2,), 2)


def test_a_league_over_days_has_windows_as_long_as_its_games():
    made = terms("league", clock=Clock(DAY_MS, 0))
    assert made.window_days * DAY_MS == made.round_ms >= 30 * DAY_MS


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"best_of": 3}, "`best_of` is only for the format knockout"),
        ({"duration_ms": HOUR_MS}, "`duration_ms` is only"),
        ({"format": "clan_match"}, "two or more `clans`"),
        ({"format": "arena", "clans": ["a", "a"]}, "two or more `clans`"),
        ({"format": "arena", "clock": Clock(DAY_MS, 0)}, "slow clock"),
        ({"members_only": True}, "needs a `clan`"),
        ({"min_rating": 1600, "max_rating": 1500}, "lowest rating"),
        (HYDRA | {"least_seats": 2}, "`least_seats` must be 4"),
        (HYDRA | {"max_players": 3}, "too few"),
        ({"time_zone": "Paris", "weekly": True}, "`time_zone`"),
    ],
)
def test_a_choice_that_would_mislead_is_refused(fields, cause):
    with pytest.raises(Refusal, match=cause):
        terms(**fields)


async def test_typed_text_is_tidied_and_a_resend_makes_no_second_tournament(hall):
    (ada,) = await people(hall, 1)
    typed = {
        "name": " Club\u00a0 night\u200b\n",
        "description": "One\r\n\r\n\r\n\tTwo ",
        "key": "k",
    }
    tournament = await create(ada, starts_at=hall.clock.now() + HOUR_MS, **typed)
    shown = await page(hall, tournament)
    assert (shown["name"], shown["description"]) == ("Club night", "One\n\nTwo")
    assert shown["private"], "a guest's tournament is not listed"
    await hall.advance(2 * HOUR_MS)
    assert await create(ada, starts_at=shown["starts_at"], **typed) == tournament
    for start_ms in (shown["starts_at"], hall.clock.now() + 400 * DAY_MS):
        fields = {"name": "Cup", "format": "swiss", "starts_at": start_ms, **DUEL}
        assert "a year from now" in (await ada.refusal("tournament_create", **fields)).message


async def test_tournaments_that_never_start_fill_the_limit_until_they_lapse(hall):
    (ada,) = await people(hall, 1, register=True)
    made = [await create(ada) for _ in range(MAX_UNFINISHED)]
    refusal = await ada.refusal("tournament_create", name="Cup", format="swiss", **DUEL)
    assert "unfinished" in refusal.message
    await ada.ask("tournament_edit", tournament=made[0], starts_at=hall.clock.now() + 40 * DAY_MS)
    await hall.advance(30 * DAY_MS)
    await hall.tick(2)
    assert [(await page(hall, each))["status"] for each in made[:2]] == ["waiting", "cancelled"]
    await create(ada)


@pytest.mark.parametrize("first", [(2027, 3, 21, 19), (2027, 10, 24, 19), (2027, 3, 21, 2)])
def test_a_weekly_hour_survives_daylight_saving(first):
    zone = ZoneInfo("Europe/Paris")
    later = weeks_later(int(datetime(*first, 30, tzinfo=zone).timestamp()) * 1000, 2, zone.key)
    assert (
        datetime.fromtimestamp(later / 1000, zone).strftime("%a %H:%M") == f"Sun {first[3]:02}:30"
    )


async def test_a_weekly_tournament_keeps_its_hour_and_stops_when_nobody_comes(hall):
    ada, *players = await people(hall, 3, register=True)
    due = hall.clock.now() + DAY_MS
    tournament = await create(ada, starts_at=due, weekly=True, code="owl")
    await join(tournament, *players, code="owl")
    await start(hall, ada, tournament)
    refusal = await ada.refusal("tournament_edit", tournament=tournament, weekly=False)
    assert "next week's" in refusal.message
    await ada.ask("tournament_cancel", tournament=tournament)
    for week in (1, 2, 3):
        tournament = (await record(hall, tournament)).head.next
        head = (await record(hall, tournament)).head
        assert (head.starts_at, head.code, head.status) == (due + week * WEEK_MS, "owl", "waiting")
        await hall.advance(head.starts_at - hall.clock.now())
        await hall.tick()
    head = (await record(hall, tournament)).head
    assert (head.status, head.next) == ("cancelled", None)
