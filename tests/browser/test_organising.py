import pytest
from playwright.async_api import expect

from tests.browser.remote import Remote
from tests.support.accounts import PASSWORD, fresh_name

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def member(hall, **how):
    """A registered visitor, and their name."""
    visitor, name = await hall.visitor("Guest", **how), fresh_name()
    await visitor.ask("register", name=name, password=PASSWORD)
    return visitor, name


async def bystander(hall, *requests):
    """Register a user who has no browser and makes these requests. Returns their name."""
    async with Remote.open(hall.server) as remote:
        name = fresh_name()
        await remote.ask("register", name=name, password=PASSWORD)
        for kind, fields in requests:
            await remote.ask(kind, **fields)
    return name


async def concede(hall, loser, winner):
    """Two bystanders begin their game, and the first gives it up."""
    for name in (winner, loser):
        async with Remote.open(hall.server) as guest:
            token = (await guest.ask("login", name=name, password=PASSWORD))["token"]
        async with Remote.open(hall.server, token=token) as remote:
            table = (await remote.ask("my_tables"))["tables"][0]["id"]
            await remote.ask("ready", table=table)
            if name == loser:
                await remote.ask("resign", table=table)


def in_dialog(visitor, name):
    return visitor.dialog.last.get_by_role("button", name=name, exact=True)


async def made(visitor):
    await expect(visitor.region("Organise")).to_be_visible()
    return visitor.page.url.rsplit("/", 1)[1]


async def test_an_organiser_holds_an_evening_from_a_phone(hall):
    (ada, _), bo = await member(hall, phone=True), await hall.visitor("Bo")
    await ada.page.goto("/tournaments/new")
    await ada.field("Name").fill("Thursday night")
    await ada.field("Rounds").fill("3")
    await ada.field("Game to play").select_option("Dragonheart")
    await ada.field("Clock").select_option("Custom")
    await ada.field("Seconds a turn").fill("45")
    await ada.page.get_by_role("radio", name="At a set time").check()
    await ada.field("Start").fill("2001-01-01T19:30")
    await ada.page.get_by_role("checkbox", name="Repeat every week").check()
    await ada.tap(ada.page.get_by_text("Who can enter"))
    await ada.field("Entry code").fill("owl & fox")
    await ada.tap(ada.page.get_by_text("Ratings and timing"))
    await ada.field("Seconds between rounds").fill("600")
    await ada.tap(ada.button("Create tournament"))
    await expect(ada.page.get_by_role("alert")).to_contain_text("between now and a year from now")
    await ada.page.reload()
    await expect(ada.field("Entry code")).to_have_value("owl & fox")
    await expect(ada.field("Seconds a turn")).to_have_value("45")
    await ada.check("tournament-form")
    tomorrow = await ada.page.evaluate("new Date(Date.now() + 864e5).toISOString().slice(0, 16)")
    await ada.field("Start").fill(tomorrow)
    await ada.tap(ada.button("Create tournament"))
    entry = ("tournament_join", {"tournament": await made(ada), "code": "owl & fox"})

    await bo.page.goto(await ada.field("Link for players").input_value())
    await bo.button("Enter").click()
    await expect(bo.button("Withdraw")).to_be_visible()
    await ada.tap(ada.button("Start now"))
    await ada.tap(in_dialog(ada, "Start"))
    await expect(ada.dialog).to_contain_text("It needs 2 players to start, and has 1.")
    await bo.button("Withdraw").click()
    cy, di = await bystander(hall, entry), await bystander(hall, entry)
    await expect(ada.dialog).to_contain_text("2 players have entered")
    await ada.tap(in_dialog(ada, "Start"))
    await expect(ada.region("Games").get_by_role("link", name="Watch")).to_be_visible()
    await ada.tap(ada.button("Pause"))
    await expect(ada.button("Resume")).to_be_visible()
    await bo.button("Enter").click()
    await ada.check("organiser-tools")
    await concede(hall, cy, di)

    await ada.tap(ada.button("Announce"))
    await ada.field("Message").fill("Pizza is here")
    await ada.tap(in_dialog(ada, "Close"))
    await ada.tap(ada.button("Announce"))
    await ada.tap(in_dialog(ada, "Send"))
    await expect(bo.page.get_by_text("Pizza is here").first).to_be_visible()

    await ada.tap(ada.page.get_by_role("button", name="Correct the result of"))
    await ada.page.get_by_role("radio", name=f"{cy} won").check()
    await ada.field("Reason (optional)").fill("Played on paper")
    await ada.screenshots("correcting")
    await ada.tap(in_dialog(ada, "Correct the result"))
    await expect(bo.page.get_by_text("Played on paper")).to_be_visible()

    substitute = await bystander(hall)
    await ada.tap(ada.region("Standings").get_by_role("button", name=cy))
    await ada.tap(ada.button(f"Replace {cy}"))
    await ada.field("Find the substitute by name").fill(substitute)
    await expect(ada.button(f"Bring in {substitute}")).to_be_visible()
    await ada.screenshots("replacing")
    await ada.tap(ada.button(f"Bring in {substitute}"))
    await expect(ada.dialog).to_have_count(1)
    await ada.tap(in_dialog(ada, "Close"))
    await expect(bo.region("Standings")).to_contain_text(substitute)
    await ada.tap(ada.region("Standings").get_by_role("button", name=di))
    await ada.tap(ada.button(f"Remove {di}"))
    await ada.tap(in_dialog(ada, "Remove"))
    await expect(ada.button(f"Remove {di}")).to_be_hidden()
    await ada.tap(in_dialog(ada, "Close"))

    await bo.button("Withdraw").click()
    await in_dialog(bo, "Withdraw").click()
    await bo.region("Now").get_by_role("button", name="Come back").click()
    await ada.tap(ada.button("Resume"))
    await ada.tap(ada.button("Cancel"))
    await expect(ada.dialog).to_contain_text("will still be held")
    await ada.tap(in_dialog(ada, "Cancel the tournament"))
    await expect(bo.page.get_by_role("heading", level=1)).to_contain_text("Cancelled")

    await ada.tap(ada.region("Organise").get_by_role("link", name="next week"))
    await expect(ada.button("Start now")).to_be_visible()
    await ada.tap(ada.button("Edit"))
    await ada.field("Name").fill("The last night")
    await ada.page.get_by_role("checkbox", name="Repeat every week").uncheck()
    await ada.screenshots("editing")
    await ada.tap(in_dialog(ada, "Save"))
    await expect(ada.page.get_by_role("heading", level=1)).to_contain_text("The last night")
    await expect(ada.page.get_by_text("· Weekly")).to_be_hidden()
    await ada.tap(ada.button("Cancel"))
    await ada.tap(in_dialog(ada, "Cancel the tournament"))
    await expect(ada.dialog).to_be_hidden()


@pytest.mark.long
async def test_an_officer_makes_a_cast_battle_of_teams_and_names_the_line_up(hall):
    (ada, _), (bo, bo_name) = await member(hall, phone=True), await member(hall)
    rival = f"Foxes {fresh_name()[-6:]}"
    caster = await bystander(hall, ("clan_create", {"name": rival}))
    clan = (await ada.ask("clan_create", name=rival.replace("Foxes", "Owls"), open=True))["clan"]
    await bo.ask("clan_join", clan=clan)
    await ada.page.goto(f"/tournaments/new?clan={clan}&battle")
    await ada.field("Name").fill("Owls against Foxes")
    await ada.page.get_by_role("radio", name="Board against board").check()
    await ada.field("Game to play").select_option("Hero Realms")
    await ada.page.get_by_role("radio", name="Hydra").check()
    await ada.tap(ada.page.get_by_text("Who can enter"))
    await ada.page.get_by_role("checkbox", name="Private").check()
    await ada.tap(ada.page.get_by_text("Casting", exact=True))
    await ada.field("Find a caster by name").fill(caster)
    await ada.tap(ada.button(f"Add {caster} as a caster"))
    await ada.tap(ada.button("Create battle"))
    await expect(ada.page.get_by_role("alert")).to_contain_text("Choose at least one other clan")
    await ada.field("Find a clan by name").fill(rival)
    await ada.tap(ada.button(f"Add {rival}"))
    await ada.screenshots("battle-form")
    await ada.tap(ada.button("Create battle"))
    await bo.page.goto(f"/tournaments/{await made(ada)}")

    await ada.field("Team").fill("Barn Owls")
    await ada.tap(ada.button("Agree and enter"))
    await expect(bo.region("Now")).to_contain_text("sees every hand, 1 min behind")
    await bo.page.get_by_role("radio", name="Barn Owls").check()
    await bo.screenshots("entering-a-team")
    await bo.button("Agree and enter").click()
    await ada.tap(ada.button(f"Take out {bo_name}"))
    await bo.button("Choose a team").click()
    await bo.dialog.get_by_role("radio", name="Barn Owls").check()
    await in_dialog(bo, "Join this team").click()
    await expect(ada.region("Now")).to_contain_text(bo_name)
    await ada.tap(ada.button("Name the line-up"))
    await ada.field("Board 1").select_option("Barn Owls")
    await ada.screenshots("line-up")
    await ada.tap(in_dialog(ada, "Save the line-up"))
    await expect(ada.button("Change the line-up")).to_be_visible()
    await ada.check("own-team")
