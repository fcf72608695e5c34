"""What the players and spectators of a tournament see."""

import re
import secrets
import time
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.browser.crowd import Crowd
from tests.browser.kit import ADMIN_TOKEN
from tests.browser.profiles import NARROW_PHONE
from tests.support.accounts import PASSWORD, fresh_name
from wyrmhall_protocol.fields import DAY_MS

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_two_people_play_an_evening_on_phones(hall):
    ada, bo = [await hall.visitor(name, phone=True) for name in ("Ada", "Bo")]
    async with Crowd.open(hall.server, 0) as crowd:
        soon = int(time.time() * 1000) + 9 * 60_000
        event = await crowd.create("swiss", rounds=3, starts_at=soon)
        for each in (ada, bo):
            await each.ask("tournament_join", tournament=event)
        await ada.page.goto(f"/tournaments/{event}")
        await expect(ada.region("Now")).to_contain_text("Starts in")
        await bo.page.goto("/")
        await expect(bo.region("Your tournament")).to_contain_text("Club night starts in")
        await expect(bo.region("Tournaments for you")).to_contain_text("Entered")

        # Both are taken to the table, and an untouched tab makes neither ready.
        await crowd.organise("start")
        await ada.arrives()
        await bo.arrives()
        await ada.page.reload()
        await ada.sees(ada.button("I am ready"))
        await ada.check("tournament-ready")
        seats = (await ada.state())["public"]["seats"]
        assert not any(seat.get("ready") for seat in seats.values())

        # Ada looks at the standings while she waits, and is brought back for the start.
        await ada.tap(ada.button("I am ready"))
        await expect(ada.status).to_contain_text("Waiting until everyone is ready")
        await ada.tap(ada.link("Club night"))
        await expect(ada.region("Your tournament game")).to_contain_text("about to begin")
        await bo.tap(bo.button("I am ready"))
        await expect(ada.table).to_be_visible()

        await crowd.organise("announce", text="Soup is served <b>upstairs</b>")
        news = bo.region("Tournament news")
        await expect(news).to_contain_text("Soup is served <b>upstairs</b>")
        await bo.screenshots("tournament-news")
        await bo.tap(news.get_by_role("button", name="Dismiss"))
        await expect(news).to_be_hidden()

        await crowd.organise("pause")
        await bo.ask("resign", table=bo.table_id)
        await expect(ada.region("Result")).to_contain_text("You are 1st of 2, with 1 point.")
        await expect(ada.button("Rematch")).to_have_count(0)
        await ada.sees(ada.link("Back to the tournament"))
        await ada.screenshots("tournament-result")

        # The next round takes Ada from the result to her table.
        await bo.page.goto("about:blank")
        await crowd.organise("pause", paused=False)
        await ada.arrives()
        await ada.ask("ready", table=ada.table_id)

        # Bo misses it. Giving the seat up does at once what the end of the wait would do.
        await crowd.organise("pause")
        await bo.ask("resign", table=ada.table_id)
        await expect(ada.page.get_by_text("You are 1st of 2, with 2 points.")).to_be_visible()
        await expect(ada.page.get_by_text(re.compile("^.Bo. lost by not coming"))).to_be_visible()
        await ada.screenshots("tournament-walkover")
        await ada.tap(ada.link("Back to the tournament"))
        await bo.page.goto("/")
        await expect(bo.region("Missed game")).to_contain_text("were withdrawn")
        await bo.screenshots("tournament-missed")
        await bo.tap(bo.button("Come back"))
        await expect(bo.region("Missed game")).to_be_hidden()

        # The last table opens while Bo is away, and he finds it when he is back. TV only calls
        # him, and the tap with which he answers shows that he is there.
        await bo.page.goto("about:blank")
        await crowd.organise("pause", paused=False)
        await ada.arrives()
        await ada.ask("ready", table=ada.table_id)
        await bo.page.goto("/tv")
        await expect(bo.region("Your tournament game")).to_contain_text("Club night is ready")
        await bo.screenshots("tournament-called")
        await bo.tap(bo.link("Play"))
        await expect(ada.table).to_be_visible()
        await ada.ask("resign", table=ada.table_id)
        await expect(bo.region("Result")).to_contain_text("You finished 2nd of 2, with 1 point.")
        await bo.tap(bo.link("Back to the tournament"))
        await expect(bo.region("Podium").get_by_role("listitem")).to_contain_text(["Ada", "Bo"])
        await bo.check("tournament-finished")

    async with ada.remote() as remote:
        await ada.page.goto(f"/u/{remote.welcome['user']['id']}")
    await expect(ada.region("Trophies").get_by_role("img", name="1st place")).to_be_visible()
    await ada.screenshots("tournament-trophies")


async def test_a_new_guest_follows_a_clans_link_into_an_arena_with_a_delay(hall):
    bo = await hall.visitor()
    async with Crowd.open(hall.server, 1) as crowd:
        (aldo,) = crowd.players.values()
        clan = (await crowd.organiser.ask("clan_create", name=fresh_name()))["clan"]
        await aldo.ask("clan_join", clan=clan)
        event = await crowd.create("arena", clan=clan, members_only=True, delay_ms=600_000)
        await bo.page.goto(f"/tournaments/{event}")
        await expect(bo.button("Join the clan")).to_be_visible()
        await bo.field("Your name").fill("Bo")
        await bo.button("Join the clan").click()
        await bo.button("Enter").click()
        await expect(bo.region("Players").get_by_role("row")).to_contain_text(["Aldo", "Bo"])

        await crowd.organise("start")
        await bo.arrives()
        await aldo.ask("ready", table=bo.table_id)
        # Bo is asked only if his last click was a while ago.
        await bo.button("I am ready").evaluate_all("(all) => all.forEach((each) => each.click())")
        await expect(bo.button("Resign")).to_be_visible()
        await expect(bo.button("Hint").or_(bo.button("Pause"))).to_have_count(0)

        await aldo.ask("resign", table=bo.table_id)
        await bo.button("Take a break").click()
        await expect(bo.region("Result")).to_contain_text("You are on a break.")
        await bo.link("Back to the tournament").click()
        await bo.button("Come back").click()
        await expect(bo.region("Now")).to_contain_text("will count once spectators have seen")
        await bo.page.reload()
        await expect(bo.region("Now")).to_contain_text("will count once spectators have seen")
        await expect(bo.link("Go to your game")).to_have_count(0)
        await crowd.organise("cancel")


@pytest.mark.long
async def test_each_format_is_shown_to_a_spectator(hall):
    sam = await hall.visitor("Sam")
    async with Crowd.open(hall.server, 13) as crowd:

        async def look_at(format, **fields):
            await sam.page.goto(f"/tournaments/{await crowd.create(format, **fields)}")
            await expect(sam.region("Players").get_by_role("row")).to_have_count(14)
            await crowd.organise("start")

        await look_at("swiss", rounds=4, description="Bring a snack.\nThe winner washes up.")
        await crowd.play(1)
        await crowd.begin(2)
        await crowd.organise("correct", round=1, board=1, places=[1, 1], text="It was agreed drawn")
        await crowd.organise("announce", text="Round 3 is after supper")
        await expect(sam.region("From the organisers")).to_contain_text(
            re.compile("Now: .*1st, .*1st")
        )
        await expect(sam.region("Top board").locator("#table")).to_be_visible()
        await sam.check("tournament-swiss")
        await sam.button("Aldo").click()
        await expect(
            sam.dialog.get_by_role("link", name=re.compile("^(Result|Watch)"))
        ).to_have_count(2)
        await sam.screenshots("tournament-player")
        await sam.button("Close").click()
        async with sam.page.expect_download() as download:
            await sam.button("Standings (CSV)").click()
        assert "Kasimir" in Path(await (await download.value).path()).read_text()
        await crowd.organise("cancel")

        await look_at("knockout")
        await crowd.play(1)
        await crowd.begin(2)
        await expect(sam.region("Bracket").get_by_role("listitem")).to_have_count(15)
        await expect(sam.region("Bracket").get_by_role("link", name="Watch")).to_have_count(4)
        await sam.check("tournament-knockout")
        await crowd.organise("cancel")

        await look_at("knockout", game="reign-of-dragoness", seats=4)
        await crowd.play(1)
        await crowd.begin(2)
        await expect(sam.region("Bracket").get_by_role("link", name="Watch")).to_have_count(2)
        await sam.screenshots("tournament-knockout-tables")
        await crowd.organise("cancel")

        await look_at("arena", break_ms=60_000)
        await crowd.play(1)
        await expect(sam.region("Games").get_by_role("link", name="Replay")).to_have_count(6)
        await sam.check("tournament-arena")
        await crowd.organise("cancel")

        await look_at("league")
        await expect(sam.region("Cross-table").get_by_role("row")).to_have_count(14)
        await sam.check("tournament-league")
        await crowd.organise("cancel")

        clans = []
        for number, player in enumerate(crowd.players.values()):
            if number < 2:
                name = f"{('Embers', 'Frost')[number]} {secrets.token_hex(2)}"
                clans.append((await player.ask("clan_create", name=name))["clan"])
            else:
                await player.ask("clan_join", clan=clans[number % 2])
        crowd.organiser = next(iter(crowd.players.values()))
        await crowd.organiser.ask("register", name=fresh_name(), password=PASSWORD)
        await look_at("clan_match", clans=clans, boards=6, clan=clans[0])
        await crowd.play(1)
        await expect(sam.region("Podium")).to_contain_text("Embers")
        await sam.check("tournament-clans")
        await sam.page.goto(f"/clans/{clans[0]}")
        await expect(sam.region("Events")).to_contain_text("Club night")
        await expect(sam.region("Season").get_by_role("row")).to_have_count(7)
        await sam.screenshots("tournament-clan-page")


async def test_the_calendar_has_the_week_and_the_header_fits_a_moderators_phone(hall):
    ada = await hall.visitor("Ada", phone=True)
    async with Crowd.open(hall.server, 0) as crowd:
        for days, game in ((2, "dragonheart"), (4, "dragons-breath"), (20, "dragons-breath")):
            starts_at = int(time.time() * 1000) + days * DAY_MS
            await crowd.create("arena", name=f"In {days} days", game=game, starts_at=starts_at)
    await ada.ask("tournament_join", tournament=crowd.tournament)
    async with ada.remote() as remote:
        target = (await remote.ask("register", name=fresh_name(), password=PASSWORD))["user"]["id"]
    headers = {"Authorization": f"Bearer {ADMIN_TOKEN}"}
    await ada.page.request.post(
        "/api/admin/add-moderator", data={"target": target}, headers=headers
    )

    await ada.page.goto("/")
    await ada.tap(ada.link("Tournaments"))
    week = ada.region("The next seven days")
    await expect(week).to_contain_text("In 2 days")
    await expect(ada.region("Later")).to_contain_text("In 20 days")
    await expect(ada.region("Your tournaments")).to_contain_text("In 20 days")
    await ada.check("tournament-calendar")
    await ada.look(NARROW_PHONE, "light")
    links = await ada.page.get_by_role("navigation", name="Hall").get_by_role("link").all()
    assert len(links) == 9
    await ada.sees(*links)
    assert min([(await link.bounding_box())["width"] for link in links]) >= 36

    await ada.field("Game").select_option("Dragonheart")
    await expect(week).not_to_contain_text("In 4 days")
    await expect(week).to_contain_text("In 2 days")
    await ada.tap(ada.button("Add to your calendar"))
    address = await ada.field("The iCalendar address").input_value()
    assert "In 2 days" in await (await ada.page.request.get(address)).text()
