"""A tournament as files: spreadsheets, calendars and replays."""

import csv
import io
import json
import zipfile
from datetime import UTC, datetime

import icalendar
import pytest

from tests.features.tournaments.kit import (
    create,
    join,
    open_tables,
    people,
    play,
    play_all,
    start,
    started,
)
from wyrmhall.clock import HOUR_MS
from wyrmhall.dates import Quarter

NAMES = {
    "=1+1": "'=1+1",
    "@SUM(A1)": "'@SUM(A1)",
    "-Ada": "'-Ada",
    "007": "'007",
    "a;=1+1": "a;'=1+1",
    'Zoë, "the Bold"': 'Zoë, "the Bold"',
    "龍": "龍",
}


async def rows_of(hall, tournament, name):
    response = await hall.get(f"/api/tournaments/{tournament}/{name}.csv")
    assert response.content.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))


async def events_of(hall, path):
    response = await hall.get(path)
    assert response.headers["Content-Type"].startswith("text/calendar")
    return icalendar.Calendar.from_ical(response.content).walk("VEVENT")


async def test_names_stay_text_in_a_spreadsheet(hall):
    (organiser,) = await people(hall, 1)
    wires = [await hall.dial(name=name) for name in NAMES]
    tournament = await create(organiser, rounds=1, break_ms=0)
    await join(tournament, *wires)
    await start(hall, organiser, tournament)
    await play_all(hall, wires)
    standings, games = [await rows_of(hall, tournament, name) for name in ("standings", "games")]
    for rows in (standings, games):
        assert sorted(row["Name"] for row in rows) == sorted(NAMES.values())
        assert sorted(float(row["Points"]) for row in rows) == [0] * 3 + [1] * 4
        assert all(None not in row and None not in row.values() for row in rows)
    assert [row["Remark"] for row in games].count("bye") == 1


async def test_a_calendar_keeps_text_as_text_and_tells_of_a_cancellation(hall):
    (ada,) = await people(hall, 1, register=True)
    at = hall.clock.now() // 1000 * 1000 + HOUR_MS
    name, about = "Cups; saucers, and \\ more", "Bring tea\nEND:VEVENT\nBEGIN:VEVENT"
    tournament = await create(ada, "arena", name=name, description=about, starts_at=at)
    undated = await create(ada)
    (event,) = await events_of(hall, "/api/tournaments.ics")
    assert (event["summary"], event["status"]) == (name, "CONFIRMED")
    assert about in event["description"]
    assert event.start == datetime.fromtimestamp(at / 1000, UTC)
    assert event.duration.total_seconds() == 3600
    assert event["url"].endswith(f"/tournaments/{tournament}")

    await ada.ask("tournament_cancel", tournament=tournament)
    for path in ("/api/tournaments.ics", f"/api/tournaments/{tournament}/event.ics"):
        (later,) = await events_of(hall, path)
        assert (later["uid"], later["status"]) == (event["uid"], "CANCELLED")
        assert later["sequence"] > event["sequence"]
    assert (await hall.get(f"/api/tournaments/{undated}/event.ics")).status_code == 404


async def test_the_archive_has_the_replay_of_each_game_that_spectators_saw_end(hall):
    tournament, _, wires = await started(hall, 4, rounds=1, delay_ms=10_000)
    (shown, first), (hidden, second) = open_tables(wires).items()
    await play(hall, shown, first)
    await hall.run_for(11_000)
    await play(hall, hidden, second)
    response = await hall.get(f"/api/tournaments/{tournament}/replays.zip")
    with zipfile.ZipFile(io.BytesIO(response.content)) as archive:
        (file,) = map(archive.read, archive.namelist())
    assert json.loads(file) == (await hall.get(f"/api/tables/{shown}/replay")).json()


@pytest.mark.parametrize(
    ("date", "name"),
    [("2026-12-31T23:59:59", "2026-4"), ("2027-01-01", "2027-1"), ("2027-04-01", "2027-2")],
)
def test_a_season_is_a_quarter(date, name):
    ms = int(datetime.fromisoformat(date).replace(tzinfo=UTC).timestamp()) * 1000
    quarter = Quarter.at(ms)
    assert (str(quarter), Quarter.named(name)) == (name, quarter)
    assert quarter.start <= ms < quarter.shifted(1).start
