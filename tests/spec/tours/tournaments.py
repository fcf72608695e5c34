import asyncio
import csv
import io
import secrets
import time
import zipfile

from tests.support.servers import wait_until
from wyrmhall_protocol.fields import DAY_MS

DUEL = {"name": "Club night", "game": "dragonheart", "seats": 2}
LEAGUE = {**DUEL, "format": "league", "window_days": 7, "rounds": 2}
CHALLENGE = {**DUEL, "format": "clan_match", "challenge": True}
PASSWORD = "a long enough password"


def unique():
    return f"u{secrets.token_hex(6)}"


def use(server, dial):
    ada, bo, cy = wires = dial(), dial(), dial()
    _, second, third = (wire.ask("hello")["user"]["id"] for wire in wires)
    own = {"tournament": ada.ask("tournament_create", **LEAGUE, code="ember")["tournament"]}
    ada.ask("tournament_follow", **own)
    ada.ask("tournament_edit", **own, description="Bring snacks")
    for wire in (ada, bo):
        wire.ask("tournament_join", **own, code="ember")
    ada.ask("tournament_start", **own)
    for wire in (ada, bo):
        wait_until(
            lambda wire=wire: wire.attempt("tournament_check_in", **own)["type"] == "ok", "a round"
        )
    for kind in ("matched", "tournament", "tournaments_changed"):
        ada.hear(kind)
    table = ada.ask("my_tournaments")["entries"][0]["table"]
    for wire in (ada, bo):
        wire.ask("ready", table=table)
    ada.ask("tournament_pause", **own)
    ada.ask("tournament_announce", **own, text="Back in five minutes")
    ada.ask("tournament_replace", **own, user=second, substitute=third)
    cy.ask("tournament_withdraw", **own)
    ada.ask("tournament_remove", **own, user=third)
    bo.ask("resign", table=table)
    correction = {**own, "round": 1, "board": 1, "places": [1, 1]}
    wait_until(lambda: ada.attempt("tournament_correct", **correction)["type"] == "ok", "a result")

    clans = []
    for wire in (ada, bo):
        wire.ask("register", name=unique(), password=PASSWORD)
        clans.append(wire.ask("clan_create", name=unique())["clan"])
    made = ada.ask("tournament_create", **DUEL, format="clan_match", clans=clans, boards=1)
    own = {"tournament": made["tournament"]}
    ada.ask("tournament_lineup", **own, entrants=[ada.ask("tournament_join", **own)["entrant"]])
    ada.ask("tournament_cancel", **own, text="Snowed in")

    own = {"tournament": ada.ask("tournament_create", **CHALLENGE, clans=clans)["tournament"]}
    bo.ask("clan_battles")
    bo.ask("tournament_answer", **own, accept=False)

    own = {"tournament": ada.ask("tournament_create", **LEAGUE)["tournament"]}
    for wire in (ada, cy):
        wire.ask("tournament_join", **own)
    ada.ask("tournament_start", **own)
    tomorrow = {**own, "at": _tomorrow()}
    wait_until(lambda: cy.attempt("tournament_suggest", **tomorrow)["type"] == "ok", "a round")
    ada.ask("tournament_cancel", **own)


def _tomorrow():
    return int(time.time() * 1000) + DAY_MS


async def use_the_sdk(connect):
    ada, bo, cy = await connect(), await connect(), await connect()
    clans = []
    for client in (ada, bo):
        await client.account.register(unique(), PASSWORD)
        clans.append(await client.clans.create(unique()))
    own, changes = ada.tournaments, bo.tournaments.changes()
    league = await own.create(**LEAGUE | {"rounds": 1}, code="ember", clan=clans[0])
    await own.edit(league, description="Bring snacks")
    assert (await own.own_part(league))["code"] == "ember"
    for client in (ada, cy):
        await client.tournaments.join(league, code="ember")
    await own.replace(league, cy.user["id"], bo.user["id"])
    await anext(changes)
    await own.start(league)
    await own.pause(league)
    await own.announce(league, "Back in five minutes")
    await own.resume(league)
    await _play_to_the_end(league, ada, bo)
    await own.correct(league, 1, 1, [1, 1], text="Agreed drawn")
    await _read(ada.api, league, ada.user["id"], clans[0])

    battle = await own.create(**DUEL, format="clan_match", clans=clans, boards=1)
    await own.line_up(battle, [await own.join(battle)])
    await bo.tournaments.join(battle)
    await own.remove(battle, bo.user["id"])
    await own.withdraw(battle)
    await own.cancel(battle, "Snowed in")

    challenge = await own.create(**CHALLENGE, clans=clans)
    assert [each["id"] for each in await bo.tournaments.clan_battles()] == [challenge]
    await bo.tournaments.answer(challenge, accept=False)

    league = await own.create(**LEAGUE)
    for client in (ada, cy):
        await client.tournaments.join(league)
    await own.start(league)
    async for each in own.follow(league):
        if each["rounds"]:
            await own.suggest(league, _tomorrow())
            break
    await own.cancel(league)


async def _play_to_the_end(league, *clients):
    async def resign(client):
        async for table in client.tournaments.play(league):
            if table.seat == 1:
                await table.resign()

    async def follow():
        return [each["status"] async for each in clients[0].tournaments.follow(league)]

    statuses, *_ = await asyncio.gather(follow(), *map(resign, clients))
    assert statuses[-1] == "finished"


async def _read(api, league, user, clan):
    assert (await api.tournament(league, round=1))["rounds"][0]["games"][0]["places"] == [1, 1]
    listed = await api.tournaments(clan=clan, status="finished")
    assert [each["id"] for each in listed["tournaments"]] == [league]
    for calendar in (await api.calendar(game="dragonheart"), await api.tournament_date(league)):
        assert calendar.startswith("BEGIN:VCALENDAR")
    for text in (await api.standings_csv(league), await api.games_csv(league)):
        headings, *rows = csv.reader(io.StringIO(text))
        assert (headings[0].isascii(), len(rows)) == (True, 2)
    await api.download_replays(league, archive := io.BytesIO())
    assert zipfile.is_zipfile(archive)
    assert "trophies" in await api.trophies(user)
    assert (await api.season(clan))["events"] == 1


async def repeat(twice, dial):
    ada, bo, cy = await dial(), await dial(), await dial()
    own = await twice.same(ada, "tournament_create", **LEAGUE, key="once")
    await twice.same(ada, "tournament_follow", **own)
    await twice.same(ada, "tournament_edit", **own, description="Bring snacks")
    for wire in (ada, bo):
        await twice.same(wire, "tournament_join", **own)
    await twice.same(bo, "my_tournaments")
    # While one of them is away, the table cannot open between a request and its repeat.
    await bo.close()
    await twice.same(ada, "tournament_start", **own)
    closes_at = (await _seen(ada, lambda it: it["rounds"]))["ends_at"]
    await twice.same(ada, "tournament_suggest", **own, at=closes_at - DAY_MS)
    await twice.same(ada, "tournament_check_in", **own)
    bo = await dial(token=bo.token)
    await bo.ask("tournament_check_in", **own)
    table = (await bo.push("matched"))["table"]
    for wire in (ada, bo):
        await wire.ask("ready", table=table)
    await ada.view(table, lambda view: view.status == "playing")
    await twice.same(ada, "tournament_pause", **own)
    await bo.ask("resign", table=table)
    await _seen(ada, lambda it: any("places" in game for r in it["rounds"] for game in r["games"]))
    await ada.view(table, lambda view: view.over)
    await twice.same(ada, "tournament_announce", **own, text="Back in five minutes", key="once")
    await twice.same(ada, "tournament_correct", **own, round=1, board=1, places=[1, 1])
    await twice.same(ada, "tournament_replace", **own, user=bo.user["id"], substitute=cy.user["id"])
    await twice.same(cy, "tournament_withdraw", **own)
    await twice.same(ada, "tournament_remove", **own, user=cy.user["id"])
    await twice.same(ada, "tournament_cancel", **own)
    ended = await _seen(ada, lambda it: it["status"] == "cancelled")
    kinds = ["cancelled", "removed", "replaced", "corrected", "announced", "paused"]
    assert [note["kind"] for note in ended["notes"]] == kinds

    clans = []
    for wire in (ada, bo):
        await wire.ask("register", name=unique(), password=PASSWORD)
        clans.append((await wire.ask("clan_create", name=unique()))["clan"])
    own = await ada.ask("tournament_create", **DUEL, format="clan_match", clans=clans, boards=1)
    entrant = (await ada.ask("tournament_join", **own))["entrant"]
    await twice.same(ada, "tournament_lineup", **own, entrants=[entrant])
    own = await ada.ask("tournament_create", **CHALLENGE, clans=clans)
    await twice.same(bo, "clan_battles")
    for accept in (True, False):
        await twice.same(bo, "tournament_answer", **own, accept=accept)


async def _seen(wire, condition):
    def documents():
        return [
            push["tournament"]
            for push in wire.pushes("tournament")
            if condition(push["tournament"])
        ]

    return (await wire.until(documents))[0]
