"""What is shown of a tournament: its document, its feed, and the lists that it is in."""

from sqlalchemy import update

from tests.features.tournaments.kit import (
    create,
    join,
    open_tables,
    page,
    people,
    play,
    play_all,
    start,
    started,
)
from tests.support.accounts import PASSWORD
from wyrmhall.clock import HOUR_MS
from wyrmhall.features.tournaments.pages import cache, followers, sheet
from wyrmhall.features.tournaments.schema import clan_events, players
from wyrmhall_protocol.fields import DAY_MS


def latest(wire):
    return wire.pushes("tournament")[-1]["tournament"]


def order(document):
    return [line["players"][0]["id"] for line in document["standings"]]


async def listed(hall, path="/api/tournaments", **query):
    """Every row, a page of two at a time."""
    rows, query = [], {"limit": 2, **query}
    while True:
        body = (await hall.get(path, params=query)).json()
        rows += body.get("tournaments", body.get("trophies"))
        if "next" not in body:
            return rows
        query["after"] = body["next"]


async def finished(hall, organiser, wires, **fields):
    tournament = await create(organiser, **{"rounds": 1, "break_ms": 0, **fields})
    await join(tournament, *wires)
    await start(hall, organiser, tournament)
    await play_all(hall, wires)
    return tournament


async def test_a_follower_on_another_node_sees_each_change_once(hall):
    for _ in range(2):
        await hall.start(ping_ms=2**40)
    ada, fan, bo = await people(hall, 3)
    tournament = await create(ada, rounds=1, code="open sesame")
    assert await fan.ask("tournament_follow", tournament=tournament) == {}
    assert (await ada.ask("tournament_follow", tournament=tournament))["organiser"]
    await join(tournament, ada, bo, code="open sesame")
    await hall.run_for(cache.STALE_MS + 2000)
    assert [each["tournament"]["players"] for each in fan.pushes("tournament")] == [0, 2]
    assert "sesame" not in repr(fan.received)

    await start(hall, ada, tournament)
    await play_all(hall, [bo, ada])
    await hall.tick()
    assert latest(fan) == await page(hall, tournament)
    assert (latest(fan)["status"], order(latest(fan))[0]) == ("finished", bo.user["id"])


async def test_an_unfollowed_tournament_is_sent_no_more(hall):
    ada, bo = await people(hall, 2)
    tournament = await create(ada)
    await ada.ask("tournament_follow", tournament=tournament)
    await ada.ask("tournament_follow", tournament=tournament, follow=False)
    await join(tournament, bo)
    await hall.tick(2)
    assert len(ada.pushes("tournament")) == 1


async def test_a_socket_follows_only_so_many(hall, monkeypatch):
    monkeypatch.setattr(followers, "MAX_FOLLOWED", 1)
    (ada,) = await people(hall, 1)
    first, second = await create(ada), await create(ada)
    for _ in range(2):
        await ada.ask("tournament_follow", tournament=first)
    assert (await ada.refusal("tournament_follow", tournament=second)).code == "rate_limited"
    assert (await ada.refusal("tournament_follow", tournament="none")).code == "not_found"


async def test_a_player_far_down_still_gets_their_own_line_and_game(hall, monkeypatch):
    monkeypatch.setattr(sheet, "LINES_PUSHED", 2)
    monkeypatch.setattr(sheet, "GAMES_PUSHED", 1)
    tournament, organiser, wires = await started(hall, 6, rounds=2, break_ms=60_000)
    for wire in (organiser, *wires):
        await wire.ask("tournament_follow", tournament=tournament)
    await play_all(hall, wires)
    await hall.tick()
    common, whole = latest(organiser), await page(hall, tournament)
    assert (common["partial"], len(common["standings"]), "partial" in whole) == (True, 2, False)
    for wire in wires:
        line = whole["standings"][order(whole).index(wire.user["id"])]
        (game,) = (await page(hall, tournament, entrant=line["entrant"]))["rounds"][0]["games"]
        assert line in latest(wire)["standings"]
        assert game in latest(wire)["rounds"][0]["games"]


async def test_a_reload_finds_a_check_in_and_what_a_bye_counts(hall):
    organiser, ada, bo = await people(hall, 3)
    tournament = await create(organiser, "league")
    await join(tournament, ada, bo)
    await bo.close()
    await start(hall, organiser, tournament)
    assert await ada.ask("tournament_follow", tournament=tournament) == {}
    await ada.ask("tournament_check_in", tournament=tournament)
    part = await ada.ask("tournament_follow", tournament=tournament)
    assert part == {"checked_in_until": hall.clock.now() + HOUR_MS // 2}
    assert (await page(hall, tournament))["terms"]["bye_points"] == 0
    assert (await page(hall, await create(organiser)))["terms"]["bye_points"] == 1


async def test_standings_wait_for_the_delay(hall):
    tournament, _, wires = await started(hall, 2, rounds=1, delay_ms=60_000)
    ((table, seated),) = open_tables(wires).items()
    await play(hall, table, seated)
    await hall.run_for(50_000)
    hidden = await page(hall, tournament)
    assert hidden["status"] == "running"
    assert hidden["rounds"][0]["games"][0]["status"] == "playing"
    assert [line["points"] for line in hidden["standings"]] == [0, 0]
    await hall.run_for(12_000)
    assert [line["points"] for line in (await page(hall, tournament))["standings"]] == [1, 0]


async def test_names_follow_their_users(hall):
    (organiser, bo), (cy,) = await people(hall, 2), await people(hall, 1, register=True)
    tournament = await finished(hall, organiser, [bo, cy])
    await page(hall, tournament)
    await bo.ask("rename", name="Renamed")
    await cy.ask("delete_account", password=PASSWORD)
    await hall.advance(cache.STALE_MS)
    shown = await page(hall, tournament)
    assert [line["name"] for line in shown["standings"]] == ["Renamed", "Deleted user"]
    assert sorted(shown["rounds"][0]["games"][0]["names"]) == ["Deleted user", "Renamed"]


async def test_the_calendar_has_public_tournaments_soonest_first(hall):
    ada, bo, cy = await people(hall, 3, register=True)
    soon = hall.clock.now() + HOUR_MS
    past = [await finished(hall, ada, [bo, cy]) for _ in range(3)]
    undated = await create(ada)
    late = await create(ada, starts_at=soon + DAY_MS, game="dragons-breath")
    together = sorted([await create(bo, starts_at=soon) for _ in range(3)])
    await create(cy, private=True)
    await cy.ask("tournament_cancel", tournament=await create(cy))

    assert [each["id"] for each in await listed(hall)] == [*together, late, undated]
    assert [each["id"] for each in await listed(hall, status="finished")] == past[::-1]
    assert [each["id"] for each in await listed(hall, game="dragons-breath")] == [late]
    for query in ({"status": "soon"}, {"after": "x"}, {"limit": 0}):
        assert (await hall.get("/api/tournaments", params=query)).status_code == 400


async def test_a_user_finds_their_own_tournaments_and_table(hall):
    tournament, organiser, wires = await started(hall, 2, rounds=1)
    (table,) = open_tables(wires)
    (own,), (made,) = [(await w.ask("my_tournaments"))["entries"] for w in (wires[0], organiser)]
    assert (own["tournament"]["id"], own["state"], own["table"]) == (tournament, "active", table)
    assert made == {"tournament": own["tournament"]}
    await play_all(hall, wires)
    for wire in (organiser, *wires):
        assert await wire.ask("my_tournaments") == {"entries": []}


async def test_trophies_are_for_beating_someone_and_private_ones_are_private(hall):
    ada, bo, cy = await people(hall, 3, register=True)
    public = [await finished(hall, ada, [bo, cy]) for _ in range(3)]
    private = await finished(hall, ada, [bo, cy], private=True)
    path = f"/api/users/{bo.user['id']}/trophies"
    shown = [(each["tournament"]["id"], each["place"]) for each in await listed(hall, path)]
    assert shown == [(each, 1) for each in reversed(public)]
    own = await hall.get(path, headers={"Authorization": f"Bearer {bo.token}"})
    assert own.json()["trophies"][0]["tournament"]["id"] == private
    assert await listed(hall, f"/api/users/{cy.user['id']}/trophies") == []


async def test_a_season_is_made_from_the_clans_events(hall):
    ada, bo, stranger = await people(hall, 3, register=True)
    clan = (await ada.ask("clan_create", name="Ember Club"))["clan"]
    await bo.ask("clan_join", clan=clan)
    old = await finished(hall, ada, [ada, bo], clan=clan)
    await finished(hall, ada, [bo, ada], clan=clan)
    corrected = await finished(hall, ada, [stranger, bo], clan=clan)
    await finished(hall, ada, [ada, bo])
    long_ago = 1_000_000_000_000
    for table in (clan_events, players):
        change = update(table).where(table.c.tournament == old).values(ended_at=long_ago)
        await hall.nodes[0].store.execute(change)

    async def table_of(**query):
        season = (await hall.get(f"/api/clans/{clan}/season", params=query)).json()
        return season["events"], [(row["user"]["id"], row["points"]) for row in season["table"]]

    assert await table_of() == (2, [(bo.user["id"], 18), (ada.user["id"], 8)])
    assert await table_of(season="2001-3") == (1, [(ada.user["id"], 10), (bo.user["id"], 8)])
    (game,) = (await page(hall, corrected))["rounds"][0]["games"]
    places = game["places"][::-1]
    await ada.ask("tournament_correct", tournament=corrected, round=1, board=1, places=places)
    await hall.tick()
    assert (await table_of())[1][0] == (bo.user["id"], 20)
    assert len(await listed(hall, clan=clan, status="finished")) == 3
    assert (await hall.get(f"/api/clans/{clan}/season?season=2027-5")).status_code == 400
    assert (await hall.get("/api/clans/none/season")).status_code == 404
