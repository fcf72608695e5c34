"""`--games`: a game that is not offered cannot be begun, and what it has begun goes on."""

import pytest

from tests.features.sites import kit as sites
from tests.features.tournaments import kit as tournaments
from tests.support.wire import play_out, start_table
from wyrmhall.settings import StartError

GAME, OTHERS = "dragonheart", "hero-realms,dragonlance"
REFUSED = ("forbidden", "this hall does not offer Dragonheart")
HOUR_MS = 3_600_000


async def withhold(hall, *people):
    """Restart the hall without the game, and connect the same people again."""
    for node in list(hall.nodes):
        await hall.stop(node)
    await hall.start(games=OTHERS)
    return [await hall.dial(token=each.token) for each in people]


async def refusal(wire, kind, **fields):
    refused = await wire.refusal(kind, **fields)
    return refused.code, refused.message


@pytest.mark.parametrize(
    "typed", [OTHERS, " Hero-Realms, dragonlance, ", "dragonlance hero-realms"]
)
async def test_the_catalogue_has_the_offered_games_apart_from_the_others(hall, typed):
    await hall.start(games=typed)
    catalogue = (await hall.get("/api/games")).json()
    assert [game["id"] for game in catalogue["games"]] == ["dragonlance", "hero-realms"]
    assert GAME in [game["id"] for game in catalogue["withheld"]]


async def test_a_mistyped_game_stops_the_start(hall):
    with pytest.raises(StartError, match=r"--games: .*'dragonhart'.*did you mean dragonheart\?"):
        await hall.start(games="hero-realms,dragonhart")


async def test_no_request_begins_it(hall):
    await hall.start(games=OTHERS)
    ada, bob = await hall.dial(), await hall.dial()
    for kind, fields in {
        "create": {},
        "queue": {},
        "queue_slow": {"days": 1},
        "challenge": {"user": bob.user["id"]},
        "tournament_create": {"name": "Cup", "format": "swiss"},
    }.items():
        assert await refusal(ada, kind, game=GAME, seats=2, **fields) == REFUSED, kind
    await ada.ask("create", game="hero-realms", seats=2)


async def test_a_running_match_finishes_and_opens_but_has_no_rematch(hall):
    people = [await hall.dial(), await hall.dial()]
    table = await start_table(people)
    ada, _ = people = await withhold(hall, *people)
    for each in people:
        await each.ask("watch", table=table)
    await play_out(people, table)
    await hall.tick()
    assert (await hall.get(f"/api/tables/{table}/replay")).status_code == 200
    history = await hall.get(f"/api/users/{ada.user['id']}/history", params={"game": GAME})
    assert table in history.text
    assert table in (await hall.get("/api/matches", params={"game": GAME})).text
    assert await refusal(ada, "rematch", table=table) == REFUSED


async def test_a_waiting_table_does_not_start(hall):
    host, other = await hall.dial(), await hall.dial()
    table = (await host.ask("create", game=GAME, seats=2))["table"]
    host, other = await withhold(hall, host, other)
    assert await refusal(other, "join", table=table) == REFUSED
    assert await refusal(host, "add_bot", table=table, level="easy") == REFUSED
    await host.ask("resign", table=table)


async def test_tickets_from_before_end_and_hold_up_no_other_queue(hall):
    earlier = await hall.start()
    people = [await hall.dial(earlier) for _ in range(4)]
    await hall.start(games=OTHERS)
    for each, game in zip(people, [GAME, GAME, "hero-realms", "hero-realms"], strict=True):
        await each.ask("queue", game=game, seats=2, keep=True)
    await hall.stop(earlier)
    people = [await hall.dial(token=each.token) for each in people]
    await hall.tick(4)
    assert [bool(each.pushes("matched")) for each in people] == [False, False, True, True]
    assert people[0].pushes("ticket_ended")


async def test_tickets_for_a_game_over_days_wait_unmatched(hall):
    await hall.start()
    for each in (people := [await hall.dial(), await hall.dial()]):
        await each.ask("queue_slow", game=GAME, seats=2, days=1)
    ada, _ = await withhold(hall, *people)
    await hall.tick(4)
    assert (await ada.ask("my_tables"))["tables"] == []


async def test_a_running_tournament_opens_no_more_tables(hall):
    people = await tournaments.people(hall, 4)
    cup = await tournaments.create(people[0], rounds=2)
    await tournaments.join(cup, *people)
    await tournaments.start(hall, people[0], cup)
    people = await withhold(hall, *people)
    for _ in range(6):
        await hall.advance(HOUR_MS)
        await hall.tick(4)
    record = await tournaments.record(hall, cup)
    assert record.head.status != "running"
    assert {game.round for game in record.games if game.table_id} == {1}


async def test_a_weekly_tournament_is_called_off_and_not_repeated(hall):
    people = await tournaments.people(hall, 2, register=True)
    starts_at = hall.clock.now() + HOUR_MS
    cup = await tournaments.create(people[0], starts_at=starts_at, weekly=True)
    await tournaments.join(cup, *people)
    await withhold(hall)
    await hall.advance(HOUR_MS)
    await hall.tick(2)
    head = (await tournaments.record(hall, cup)).head
    assert (head.status, head.next) == ("cancelled", None)
    assert "can no longer be played" in str(await tournaments.page(hall, cup))


async def test_without_the_arena_the_eyrie_is_off(hall):
    await hall.start(games=OTHERS)
    ada = await hall.dial()
    assert "eyrie_open" not in (await hall.get("/api/server")).json()["features"]
    master = await hall.get(f"/api/users/{ada.user['id']}/master")
    assert master.json()["message"] == "the Eyrie is switched off in this hall"


async def test_a_site_opens_no_table_of_it_but_still_reads_its_own(hall, tmp_path):
    sites.configure(hall, admin_token=sites.ADMIN_TOKEN, **sites.jwt_settings(tmp_path))
    backend = await sites.Backend.of(hall)
    table = await backend.open(key="first")
    await withhold(hall)
    refused = (await backend.try_open()).json()
    assert (refused["code"], refused["message"]) == REFUSED
    assert (await backend.read(table)).json()["id"] == table["id"]
    assert (await backend.cancel(table)).is_success
    await backend.open(game="hero-realms")
